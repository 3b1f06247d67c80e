# Under --changed or --staged, marks in `out_of_scope` the checks whose `when` matches no change, unless a change
# widens the run. Reads and writes no file.

# Only a spec in which some check has `when` has a `build_files` row.
BEGIN { if (reads_changes && has(0, "build_files")) follow_when() }

function follow_when(    c) {
	if (has_build_file_changed() || any_change_matches(0, "shared")) return
	for (c = 1; c <= checks; c++)
		if (has(c, "when") && !any_change_matches(c, "when")) out_of_scope[c] = 1
}

function has_build_file_changed(    regexes, n, regex) {
	for (n = values(0, "build_files", regexes); n > 0; n--) regex = regex (regex == "" ? "" : "|") regexes[n]
	for (n = 1; n <= change_count; n++)
		if (is_near_project(change[n]) && name_of(change[n]) ~ ("^(" regex ")$")) return 1
	return 0
}

# Outside the project, only the build files of the folders above it are its own.
function is_near_project(path) { return !starts_with(path, "../") || folder_of(path) ~ "^([.][.]/)+$" }

function any_change_matches(c, key,    progress, n) {
	if (!has(c, key)) return 0
	progress = set_out(c, key)
	for (n = 1; n <= change_count; n++)
		if (covers(progress, change[n])) return 1
	return 0
}

# Whether a glob matches the path or a folder above it; or, if it ends in a slash, may match below it.
function covers(progress, path,    names, count, n) {
	count = split_path(without_last_slash(path), names)
	for (n = 1; n <= count && progress != ""; n++) {
		progress = advance(progress, names[n], 1, names[n] != "..")
		if (has_arrived(progress)) return 1
	}
	return path ~ "/$" && progress != ""
}
