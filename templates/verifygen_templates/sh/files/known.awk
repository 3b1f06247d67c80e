# Walks the files that git knows, in place of those on the disk. Reads what git prints. Writes no file.

# A key is a path from the top of the repository with a slash in front, or "" for the top. It is a folder's `place`
# for walk.awk. A submodule is listed when it is first entered. A worktree or another repository is left out.

function key_of(path) {
	path = git_prefix path
	if (index(path, "..")) path = normalised(path)
	return path == "" ? "" : "/" without_last_slash(path)
}

# The key of the place that a path leads to, through links.
function end_key_of(path,    folder, end) {
	if (!has_links) return key_of(path)
	folder = folder_of(path)
	if (!(folder in end_of_folder)) end_of_folder[folder] = end_of_path(git_prefix folder)
	end = end_of_folder[folder] (end_of_folder[folder] == "" || path == folder ? "" : "/") name_of(path)
	if (end in link_target || name_of(path) == "..") end = end_of_path(end)
	return end == "" ? "" : "/" end
}

function is_behind_link(path) { return end_key_of(folder_of(path)) != key_of(folder_of(path)) }

# Whether git knows the file or folder that the path leads to. Any path in a submodule counts as known.
function git_knows(path) { return kind_at_key(end_key_of(path), "missing") != "missing" }

function kind_at_key(key, kind_outside,    top) {
	if (key in entry_count) return "folder"
	if (key in is_known_file && !(substr(key, 2) in link_target)) return "file"
	if (is_outside_repository(substr(key, 2))) return kind_outside
	for (top in is_submodule_key) if (starts_with(key, top "/")) return "file"
	return "missing"
}

function folder_on_disk(key,    up) {
	up = git_prefix
	gsub("[^/]+", "..", up)
	return project up "." key
}

# Once, before walk_known. `what` is tracked, untracked for those as well, or absent for those that a checkout may lack.
function list_known(what,    link) {
	listed_files = what
	entry_count[""] = 0
	add_known_folder(key_of(""))
	list_repository("", project, some_glob_goes_up || some_link_leaves_project() ? ":/" : ".")
	if (!is_staged) return
	for (link in link_target) {
		if (!(("/" link) in is_known_link)) continue
		is_link["/" link] = 1
		entry_kind["/" link] = kind_at_key(end_key_of(seen_from(git_prefix, link)), "file")
	}
}

function some_link_leaves_project(    link) {
	for (link in link_target)
		if (starts_with(link, git_prefix) && !starts_with(end_of_path(link), git_prefix)) return 1
	return 0
}

# Adds the files of the repository at the key `top`.
function list_repository(top, folder, pathspec,    others, lines, count, n, line) {
	others = listed_files == "untracked" ? " --others --exclude-standard" : ""
	if (listed_files == "absent") count = absent_entries(folder, pathspec, lines, top != "")
	else count = ask_git(folder, "ls-files -t --stage --full-name" others " -- " pathspec, lines, top != "")
	# "? PATH" is untracked, and the tag S means skip-worktree.
	for (n = 1; n <= count; n++) {
		line = lines[n]
		if (starts_with(line, "?")) add_untracked(top "/" unquoted(substr(line, 3)))
		else add_tracked(top "/" path_in_entry(line), mode_in_entry(line), starts_with(line, "S"))
	}
}

function add_untracked(key) {
	if (key ~ "/$") return # git lists another repository as a folder.
	is_untracked_file[key] = 1
	add_known_entry(key, "file")
}

# `is_sparse` has the files that git leaves out of the working tree, and the folders above them.
function add_tracked(key, mode, is_outside_checkout) {
	if (is_staged && substr(key, 2) in is_only_announced) return
	if (mode == SUBMODULE_MODE) add_submodule(key)
	else if (!(key in entry_kind)) add_known_entry(key, "file")
	if (mode == LINK_MODE) is_known_link[key] = 1
	if (!is_outside_checkout) return
	may_lack_files = 1
	for (; key != "" && !(key in is_sparse); key = without_last_slash(folder_of(key))) is_sparse[key] = 1
}

function add_submodule(key) {
	may_lack_files = 1
	is_submodule_key[key] = 1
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
	if (kind == "file" && scope_flag != "") is_known_file[key] = 1
}

# Until no folder is left that visit() has queued.
function walk_known(    folder, key) {
	while (folders_walked < folders_queued) {
		folder = folder_queue[++folders_walked]
		key = is_staged ? end_key_of(folder) : key_of(folder)
		look_into(folder, key, obstacle_at(key))
	}
}

function obstacle_at(key,    state) {
	if (!(key in entry_count)) return "unreadable" # Only what lies above the repository is not known.
	if (!(key in is_submodule_key) || key in is_entered) return ""
	if (call_tool("submodule_state " shell_word(folder_on_disk(key)), state, 0) != 1) die("the shell failed")
	if (state[1] == "gone" && !is_staged && !(key in is_sparse)) return "missing"
	if (state[1] != "checked-out") return "submodule"
	is_entered[key] = 1
	list_repository(key, folder_on_disk(key), ".")
	return ""
}
