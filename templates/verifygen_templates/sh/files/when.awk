# Under --changed or --staged: which checks with `when` the changed paths concern. Reads and writes no file.

# Whether `when` leaves the check out.
function is_out_of_scope(c,    n) {
	if (!reads_changes || is_run_widened()) return 0
	for (n = 1; n <= change_count; n++) if (meets_when(c, change[n])) return 0
	return 1
}

# `when` never hides a change to a file check's own files.
function meets_when(c, path) { return covers(c, "when", path) || (!is_command(c) && is_among_files(c, path)) }

function is_run_widened(    n) {
	if (!is_widening_known)
		for (n = 1; n <= change_count && !is_widened; n++) is_widened = widens(change[n])
	is_widening_known = 1
	return is_widened
}

# Whether the path can affect any check: it is a build file, or `shared` matches it.
function widens(path,    regexes, n) {
	if (build_file_regex == "")
		for (n = values(0, "build_files", regexes); n > 0; n--)
			build_file_regex = build_file_regex regexes[n] (n > 1 ? "|" : "")
	return (is_near_project(path) && name_of(path) ~ ("^(" build_file_regex ")$")) || covers(0, "shared", path)
}

# Outside the project, only the build files of the folders above it are its own.
function is_near_project(path) { return !starts_with(path, "../") || folder_of(path) ~ "^([.][.]/)+$" }
