# Takes selections of files through a project's folders. Folders that no glob can reach, or that are excluded, are
# never opened. Reads and writes no file: disk.awk or known.awk works through `folder_queue` and fills in the entries.
#
# A selection, s, is the number of some globs with their excludes. What they match goes to the program's own
# collect(s, kind, path, globs). A folder is a path with a slash at its end, or "" for the project. Its `place` is
# the name under which entry_count[place], entry_name[place, n] and entry_kind[place "/" name] have its entries.

BEGIN {
	HIDDEN_FROM_WILDCARDS = "^[.]([.]|git|verifygen(-run[.].*)?)$" # of folders
	is_file_kind["file"] = is_file_kind["large"] = is_file_kind["huge"] = is_file_kind["pointer-sized"] = 1
}

# Queues a folder for a selection, with the progress of its globs and of its excludes.
function visit(folder, s, wanted, unwanted) {
	if (!(folder in visitors)) folder_queue[++folders_queued] = folder
	visitors[folder] = visitors[folder] " " s
	wanted_in[folder, s] = wanted
	unwanted_in[folder, s] = unwanted
}

# `obstacle` is why the folder cannot be listed, as a kind, or "".
function look_into(folder, place, obstacle,    selection_list, n) {
	for (n = split(visitors[folder], selection_list, " "); n > 0; n--) {
		if (obstacle == "") consider_entries(folder, place, selection_list[n])
		else collect(selection_list[n], obstacle, folder == "" ? "." : substr(folder, 1, length(folder) - 1), "")
	}
	delete visitors[folder]
}

function consider_entries(folder, place, s,    names, name, n) {
	wanted_end_count = last_steps(wanted_in[folder, s], wanted_ends)
	unwanted_end_count = last_steps(unwanted_in[folder, s], unwanted_ends)
	entry_kind[place "/.."] = "folder"
	split("", names)
	# Without a wildcard, only the named entries matter, however many there are.
	if (has_only_names(wanted_in[folder, s], names)) {
		for (name in names)
			if ((place "/" name) in entry_kind) consider(folder, place, name "", s)
		return
	}
	consider(folder, place, "..", s)
	for (n = 1; n <= entry_count[place]; n++) consider(folder, place, entry_name[place, n], s)
}

function consider(folder, place, name, s,    kind, as_matched, globs) {
	kind = entry_kind[place "/" name]
	if (!(kind in is_file_kind)) return consider_folder(folder, place, name, s, kind)
	as_matched = name ~ /[\200-\377]/ ? shown(name) : name
	globs = globs_ended_by(as_matched, wanted_ends, wanted_end_count)
	if (globs == "") return
	if (unwanted_end_count && globs_ended_by(as_matched, unwanted_ends, unwanted_end_count) != "") return
	if (!is_own_file(folder name)) collect(s, kind, folder name, globs)
}

# Also for a link that cannot be followed, since it may lead to a folder.
function consider_folder(folder, place, name, s, kind,    is_folder, is_plain_folder, wanted, unwanted) {
	if (kind == "missing" || kind == "other") return
	is_folder = kind == "folder"
	is_plain_folder = is_folder && !((place "/" name) in is_link)
	wanted = advance(wanted_in[folder, s], name, is_plain_folder, !is_folder || name !~ HIDDEN_FROM_WILDCARDS)
	if (wanted == "") return
	unwanted = advance(unwanted_in[folder, s], name, 1, name != "..")
	if (has_arrived(unwanted)) return
	if (!is_folder || (has_arrived(wanted) && !is_own_file(folder name))) collect(s, kind, folder name, "")
	if (is_folder && goes_on(wanted)) visit(folder name "/", s, wanted, unwanted)
}
