# Walks the files that git knows, in place of those on the disk. Reads what git prints. Writes no file.
#
# A key is a path from the top of the repository with a slash in front, or "" for the top. It is a folder's `place`
# for walk.awk. To git a link is a file, so no walk goes through one. A submodule is listed when it is first entered.

BEGIN {
	LINK_MODE = "120000"
	SUBMODULE_MODE = "160000"
	SPARSE_TAG = "S"
}

function key_of(path) {
	path = git_prefix path
	if (index(path, "..")) path = normalised(path)
	return path == "" ? "" : "/" without_last_slash(path)
}

function folder_on_disk(key,    up) {
	up = git_prefix
	gsub("[^/]+", "..", up)
	return project up "." key
}

# Once, before walk_known. It takes the place of what the walk on the disk has read.
function list_known(with_untracked) {
	split("", entry_kind)
	split("", entry_name)
	split("", is_link)
	untracked_words = with_untracked ? " --others --exclude-standard" : ""
	entry_count[""] = 0
	add_known_folder(key_of(""))
	list_repository("", project, some_glob_goes_up ? ":/" : ".")
}

# Adds the files of the repository at the key `top`.
function list_repository(top, folder, pathspec,    lines, count, n, line, tag) {
	count = ask_git(folder, "ls-files -t --stage --full-name" untracked_words " -- " pathspec, lines, top != "")
	# "? PATH" is untracked. The others are "TAG MODE OBJECT STAGE\tPATH".
	for (n = 1; n <= count; n++) {
		line = lines[n]
		tag = substr(line, 1, 1)
		if (tag == "?") add_untracked(top "/" unquoted(substr(line, 3)))
		else add_tracked(top "/" unquoted(substr(line, index(line, "\t") + 1)), substr(line, 3, 6), tag == SPARSE_TAG)
	}
}

function add_untracked(key) {
	if (key ~ "/$") return add_inner_repository(without_last_slash(key))
	is_untracked_file[key] = 1
	add_known_entry(key, "file")
}

# `is_sparse` has the files that git leaves out of the working tree, and the folders above them.
function add_tracked(key, mode, is_outside_checkout) {
	if (is_staged && substr(key, 2) in is_only_announced) return
	if (mode == SUBMODULE_MODE) add_inner_repository(key)
	else if (!(key in entry_kind)) add_known_entry(key, "file")
	if (mode == LINK_MODE) is_known_link[key] = 1
	if (!is_outside_checkout) return
	may_lack_files = 1
	for (; key != "" && !(key in is_sparse); key = without_last_slash(folder_of(key))) is_sparse[key] = 1
}

function add_inner_repository(key) {
	may_lack_files = 1
	is_inner_repository[key] = 1
	add_known_folder(key)
}

function add_known_folder(key) {
	if (key in entry_count) return
	entry_count[key] = 0
	if (key in is_untracked_file) return # git lists those first. One may have replaced a tracked folder.
	if (key in entry_kind) entry_kind[key] = "folder"
	else add_known_entry(key, "folder")
}

function add_known_entry(key, kind,    above, name) {
	match(key, "^.*/")
	above = substr(key, 1, RLENGTH - 1)
	name = substr(key, RLENGTH + 1)
	if (!(above in entry_count)) add_known_folder(above)
	entry_name[above, ++entry_count[above]] = name
	entry_kind[key] = kind
}

# Until no folder is left that visit() has queued.
function walk_known(    folder, key) {
	while (folders_walked < folders_queued) {
		folder = folder_queue[++folders_walked]
		key = key_of(folder)
		look_into(folder, key, obstacle_at(key))
	}
}

function obstacle_at(key,    state) {
	if (!(key in entry_count)) return "unreadable" # Only what lies above the repository is not known.
	if (!(key in is_inner_repository) || key in is_entered) return ""
	if (call_tool("submodule_state " shell_word(folder_on_disk(key)), state, 0) != 1) die("the shell failed")
	if (state[1] == "gone" && !is_staged && !(key in is_sparse)) return "missing"
	if (state[1] != "checked-out") return "submodule"
	is_entered[key] = 1
	list_repository(key, folder_on_disk(key), ".")
	return ""
}
