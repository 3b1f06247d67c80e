# files_exist and files_absent. Reads JOB.survey, if the check has globs. Writes JOB.result.

BEGIN {
	must_exist = type[THIS_CHECK] == "files_exist"
	inspect_paths()
	inspect_globs()
	report_offenders()
	conclude("")
}

function inspect_paths(    paths, count, n, end, on_disk, places, total, presences) {
	if (is_staged) read_repository_notes()
	if (is_staged) read_links()
	count = values(THIS_CHECK, "paths", paths)
	for (n = 1; n <= count; n++) {
		end = is_staged && paths[n] !~ "^/" ? end_of_path(git_prefix paths[n]) : ".."
		if (is_outside_repository(end)) {
			on_disk[++total] = paths[n]
			places[total] = absolute(paths[n], "./")
		} else {
			judge_path(paths[n], end in link_target ? "missing" : presence_in_index(end, paths[n] ~ "/$"))
		}
	}
	if (ask("presences", places, total, presences) != total + 0) die("the shell could not look at the paths")
	for (n = 1; n <= total; n++) judge_path(on_disk[n], presences[n])
	if (total && !must_exist && !is_staged) find_unseen_paths(on_disk, total)
}

function presence_in_index(from_top, must_be_folder,    pathspec, lines, n) {
	pathspec = shell_word(":(top,literal)" from_top (must_be_folder && from_top != "" ? "/" : ""))
	for (n = ask_git(project, "ls-files --full-name --recurse-submodules -- " pathspec, lines, 0); n > 0; n--)
		if (!(unquoted(lines[n]) in is_only_announced)) return "present"
	return "missing"
}

# A path that is not on the disk may be outside a sparse checkout, or in a submodule that is not checked out.
function find_unseen_paths(paths, count,    lines, last, entry, n, path, state) {
	last = absent_entries(project, ":/", lines, 0)
	if (last > 0) find_prefix()
	for (; last > 0; last--) {
		entry = seen_from(git_prefix, path_in_entry(lines[last]))
		for (n = 1; n <= count; n++) {
			path = normalised(paths[n])
			if (paths[n] in is_offender || paths[n] ~ "^/") continue
			if (starts_with(entry "/", path "/") && starts_with(lines[last], "S")) unseen_path[path] = "sparse"
			if (!starts_with(path, entry "/") || mode_in_entry(lines[last]) != SUBMODULE_MODE) continue
			call_tool("submodule_state " shell_word(project entry), state, 0)
			if (state[1] != "checked-out") unseen_path[entry] = "submodule"
		}
	}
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
	for (n = gap_count ? 0 : values(THIS_CHECK, "glob", globs); n > 0; n--)
		if (!index(globs_with_files, " " n " ")) problem(fill(SAY_NO_FILE_MATCHES, quoted(globs[n])))
}

function report_offenders(    path) {
	for (path in is_offender) finding(path, 0, 0, "")
}
