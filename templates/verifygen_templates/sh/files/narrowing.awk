# Under --changed or --staged: which files of a survey's selection are left unread. Reads and writes no file.

# A file is left unread only if git says that it has not changed, or it is in an ignored folder under **.
function is_unchanged(s, path) {
	if (is_changed(path)) return 0
	return is_staged || git_knows(path) || is_passed_over(s, folder_of(path))
}

function is_passed_over(s, folder,    above, answer) {
	if ((s, folder) in passed_over) return passed_over[s, folder]
	if (folder != "" && !git_knows(folder)) {
		above = folder_of(without_last_slash(folder))
		answer = above == "" || git_knows(above) ? !names_folder(first_check_of[s], folder) : is_passed_over(s, above)
	}
	return passed_over[s, folder] = answer + 0
}

function leave_unread(s, kind, path) {
	if (kind in is_file_kind && !(has_links && end_key_of(path) in entry_count)) unread_path[s, ++unread_count[s]] = path
}

# For a check that has no changed file to search: whether the change has taken away the last file that counted.
function is_emptied(c, s,    n, paths, path) {
	for (n = 1; n <= unread_count[s]; n++) {
		if (is_own_verifier(project, unread_path[s, n])) continue
		if (!has(c, "skip_binary")) return 0
		paths[1] = project unread_path[s, n]
		peek_at_starts(paths, 1)
		if (!(paths[1] in is_binary)) return 0
	}
	if (!are_changes_read) read_changes()
	for (path in is_change) if (is_among_files(c, path)) return 1
	return 0
}
