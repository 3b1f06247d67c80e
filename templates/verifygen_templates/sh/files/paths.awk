# files_exist and files_absent. Reads JOB.survey, if the check has globs. Writes JOB.result.

BEGIN {
	must_exist = type[THIS_CHECK] == "files_exist"
	inspect_paths()
	inspect_globs()
	report_offenders()
	conclude("")
}

function inspect_paths(    paths, count, n, on_disk, places, total, presences) {
	if (is_staged) read_repository_notes()
	count = values(THIS_CHECK, "paths", paths)
	for (n = 1; n <= count; n++) {
		if (is_staged && is_in_repository(paths[n])) {
			judge_path(paths[n], presence_in_index(paths[n]))
		} else {
			on_disk[++total] = paths[n]
			places[total] = absolute(paths[n], "./")
		}
	}
	if (ask("presences", places, total, presences) != total + 0) die("the shell could not look at the paths")
	for (n = 1; n <= total; n++) judge_path(on_disk[n], presences[n])
}

function is_in_repository(path) { return path !~ "^/" && !starts_with(normalised(git_prefix path) "/", "../") }

function presence_in_index(path,    question, lines, n) {
	question = "ls-files --full-name --recurse-submodules -- " literal_pathspec(path)
	for (n = ask_git(project, question, lines, 0); n > 0; n--)
		if (!(unquoted(lines[n]) in is_only_announced)) return "present"
	return "missing"
}

function judge_path(path, presence) {
	if (presence == "unreadable") problem(fill(SAY_CANNOT_READ, path))
	else if ((presence == "missing") == must_exist) is_offender[path] = 1
}

function inspect_globs(    count, globs, n) {
	count = read_survey()
	if (!must_exist) {
		for (n = 1; n <= count; n++) is_offender[substr(surveyed_path[n], 3)] = 1
		return
	}
	for (n = values(THIS_CHECK, "glob", globs); n > 0; n--)
		if (!index(globs_with_files, " " n " ")) problem(fill(SAY_NO_FILE_MATCHES, quoted(globs[n])))
}

function report_offenders(    path) {
	for (path in is_offender) finding(path, 0, 0, "")
}
