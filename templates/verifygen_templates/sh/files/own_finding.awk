# Before any check runs: works out where in the project the run's own files are. Writes `own`.

BEGIN { find_own_files() }

function find_own_files(    reports, n, callers_folder) {
	callers_folder = setting("--callers-folder")
	for (n = values(0, "--report", reports); n > 0; n--) leave_own_file("report", reports[n])
	if (has(0, "--logs")) leave_own_file("logs", without_links(absolute(setting("--logs"), callers_folder) "/"))
	# The spec's baseline stays one while --baseline names another.
	if (has(0, "baseline")) leave_baseline(absolute(setting("baseline"), project))
	if (has(0, "--baseline")) leave_baseline(baseline_path())
	end_notes(scratch "/own")
}

# Of a link, the file that it leads to is the baseline too.
function leave_baseline(path,    lines, count) {
	leave_own_file("baseline", without_links(path))
	count = call_tool("link_end " shell_word(path), lines, 0)
	if (count > 0) leave_own_file("baseline", without_links(joined_lines(lines, count)))
}

function leave_own_file(role, path) {
	path = seen_from(project, path)
	add_own_file(role, path)
	note(scratch "/own", role, path)
}

# In its folder. Its last name stays as it is.
function without_links(path,    lines, count) {
	if (folder_of(path) == project) return path
	count = call_tool("real_folder " shell_word(folder_of(path)) " 2>/dev/null", lines, 0)
	if (count < 1) return path
	return replace("/" normalised(joined_lines(lines, count)) "/", "//", "/") name_of(path)
}
