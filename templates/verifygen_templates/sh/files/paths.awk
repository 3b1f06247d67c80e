# What stands at each of a check's `paths`, which are literal. Reads and writes no file.

# Sets `presence` by path: present, missing, unreadable, or unseen for one that this checkout cannot show.
function look_at_paths(presence,    paths, count, n, end, on_disk, places, total, answers) {
	if (is_staged) read_repository_notes()
	if (is_staged) read_links()
	count = values(THIS_CHECK, "paths", paths)
	for (n = 1; n <= count; n++) {
		end = is_staged && paths[n] !~ "^/" ? end_of_path(git_prefix paths[n]) : ".."
		if (is_outside_repository(end)) {
			on_disk[++total] = paths[n]
			places[total] = absolute(paths[n], "./")
		} else {
			presence[paths[n]] = end in link_target ? "missing" : presence_in_index(end, paths[n] ~ "/$")
		}
	}
	if (ask("presences", places, total, answers) != total + 0) die("the shell could not look at the paths")
	for (n = 1; n <= total; n++) {
		presence[on_disk[n]] = answers[n]
		if (answers[n] == "unreadable") problem(fill(SAY_CANNOT_READ, on_disk[n]))
	}
	find_unseen_paths(presence)
}

function presence_in_index(from_top, must_be_folder,    pathspec, lines, n) {
	pathspec = shell_word(":(top,literal)" from_top (must_be_folder && from_top != "" ? "/" : ""))
	for (n = ask_git(project, "ls-files --full-name --recurse-submodules -- " pathspec, lines, 0); n > 0; n--)
		if (!(unquoted(lines[n]) in is_only_announced)) return "present"
	return "missing"
}
