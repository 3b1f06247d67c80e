# Tests a single path against a check's globs. A folder's path ends in a slash. Reads and writes no file.

# Whether a glob under `key` matches the path or a folder above it, or may match below it.
function covers(c, key, path,    progress, names, count, n) {
	progress = start_progress(c, key)
	count = split_path(without_last_slash(path), names)
	for (n = 1; n <= count && progress != ""; n++) {
		progress = advance(progress, names[n], 1, names[n] != "..")
		if (has_arrived(progress)) return 1
	}
	return path ~ "/$" && progress != ""
}

# Whether a glob would enter a folder at this path by another step than **.
function names_folder(c, path,    progress, names, count, n) {
	progress = start_progress(c, "glob")
	count = split_path(without_last_slash(path), names)
	for (n = 1; n <= count && progress != ""; n++) progress = advance(progress, names[n], n < count, names[n] != "..")
	return goes_on(progress)
}

# Whether a change to the path can change what the check's globs or `paths` find.
function is_among_files(c, path,    paths, n, own) {
	if (has(c, "for_each")) return 1 # Any path may be a companion.
	if (covers(c, "glob", path) || names_folder(c, path)) return !covers(c, "exclude", without_last_slash(path))
	path = without_last_slash(path) "/"
	for (n = values(c, "paths", paths); n > 0; n--) {
		own = normalised(paths[n]) "/"
		if (starts_with(own, path) || starts_with(path, own)) return 1
	}
	return 0
}
