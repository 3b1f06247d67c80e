# Tells a task which paths have changed, where the run reads only those. Reads `changes`. Writes no file.

# Whether the check reads only the files that changed.
function is_narrowed(c) { return reads_changes && reads_contents(c) && !has(c, "match_any") }

# Whether it changed, or a folder that it is or is in.
function is_changed(path) {
	if (!are_changes_read) read_changes()
	if (index(path, "/../")) path = normalised(path)
	return path in is_change || (has_changed_folders && lies_in_any(path, is_change))
}

# Whether the path, or a folder that it is in, is a key of `paths`, with or without a slash at its end.
function lies_in_any(path, paths) {
	for (; path != ""; path = without_last_slash(folder_of(path)))
		if (path in paths || (path "/") in paths) return 1
	return 0
}

function read_changes(    words, texts, n) {
	are_changes_read = 1
	for (n = read_notes(scratch "/changes", words, texts); n > 0; n--) {
		is_change[texts[n]] = 1
		if (texts[n] ~ "/$") has_changed_folders = 1
	}
}
