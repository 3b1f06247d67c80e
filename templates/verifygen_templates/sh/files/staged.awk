# Under --staged: has git write what is staged of some files. Writes JOB.wanted, and the copies below JOB.staged,
# which stands for the top of the repository.

function want_staged(path,    key) {
	key = key_of(path)
	if (key in is_sparse) return
	is_wanted_staged[key] = 1
	# A link may lead to any other file, and .. through any folder.
	if (key in is_known_link || index(path, "/../") || is_behind_link(path)) needs_all_staged = 1
}

function copy_staged(    top) {
	copy_from_repository("")
	for (top in is_entered) copy_from_repository(top)
}

function copy_from_repository(top,    file, key, count, words, lines) {
	file = job ".wanted"
	for (key in is_wanted_staged) {
		if (repository_of(key) != top) continue
		print c_quoted(substr(key, length(top) + 2)) > file
		count++
	}
	close(file)
	if (!count && !needs_all_staged) return
	# What is staged has not been through this machine's choice of line ends.
	words = "-c core.autocrlf=false -c core.eol=lf checkout-index " shell_word("--prefix=" job ".staged" top "/")
	ask_git(folder_on_disk(top), words (needs_all_staged ? " --all" : " --stdin <" shell_word(file)), lines, top != "")
}

# The key of the innermost repository that holds a file.
function repository_of(key,    top, innermost) {
	for (top in is_entered)
		if (starts_with(key, top "/") && length(top) > length(innermost)) innermost = top
	return innermost ""
}
