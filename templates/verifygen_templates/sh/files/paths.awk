# files_exist and files_absent.

BEGIN {
	must_exist = type[1] == "files_exist"
	count = values(1, "paths", paths)
	for (n = 1; n <= count; n++) places[n] = (paths[n] ~ /^\// ? "" : "./") paths[n]
	if (ask("kinds", places, count, kinds) != count) die("the shell could not look at the paths")
	for (n = 1; n <= count; n++)
		if (kinds[n] == "unreadable") problem("Cannot read " paths[n])
		else if ((kinds[n] == "missing") == must_exist) offending[paths[n]] = 1
	for (n = read_survey(); n > 0 && !must_exist; n--) offending[substr(surveyed_path[n], 3)] = 1
	for (path in offending) finding(path, 0, 0)
	for (n = rows(1, "glob", globs); n > 0 && must_exist; n--)
		if (!index(globs_with_files, " " n " ")) problem("No file matches " quoted(cell[globs[n], 1]))
	conclude()
}
