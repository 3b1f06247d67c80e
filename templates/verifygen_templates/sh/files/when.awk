# Under --changed, leaves out the checks whose `when` matches no change, unless one widens the run.

# Whether a glob matches the path or a folder above it; or, if it ends in a slash, may match below it.
function covers(progress, path,    names, count, n) {
	count = split(path, names, "/")
	for (n = 1; n <= count && progress != "" && names[n] != ""; n++) {
		progress = advance(progress, replace(names[n], "\001", "\n"), 1, names[n] != "..")
		if (arrivals(progress, 1) != "") return 1
	}
	return names[count] == "" && progress != ""
}

function any_change_matches(c, key,    progress, n) {
	progress = set_out(c, key)
	for (n = 1; n <= changes && progress != ""; n++) if (covers(progress, change[n])) return 1
	return 0
}

# Outside the project, only the build files of the folders above it are its own.
function build_file_changed(    list, n, regex, name) {
	for (n = values(0, "build_files", list); n > 0; n--) regex = regex (regex == "" ? "" : "|") list[n]
	for (n = 1; n <= changes; n++) {
		name = change[n]
		if (!sub(/^(\.\.\/)+/, "", name)) sub(/.*\//, "", name)
		if (!index(name, "/") && name ~ ("^(" regex ")$")) return 1
	}
	return 0
}

BEGIN {
	if (has(0, "build_files") && reads_changes && !build_file_changed() && !any_change_matches(0, "shared"))
		for (c = 1; c <= checks; c++) if (has(c, "when") && !any_change_matches(c, "when")) out_of_scope[c] = 1
}
