# Paths that are missing only from this checkout: outside a sparse checkout, or in a submodule that is not there.
# Reads and writes no file.

# Of the paths whose `presence` is "missing", makes it "unseen" for those that may only be missing from this checkout.
function find_unseen_paths(presence,    lines, n, entry, is_sparse, is_submodule, path, place) {
	for (path in presence) if (presence[path] == "missing") n++
	if (!n || (n = absent_entries(project, ":/", lines, 0)) < 1) return
	find_prefix()
	split("", is_submodule)
	for (; n > 0; n--) {
		entry = seen_from(git_prefix, path_in_entry(lines[n]))
		if (mode_in_entry(lines[n]) == SUBMODULE_MODE) is_submodule[entry] = 1
		if (is_staged || !starts_with(lines[n], "S")) continue
		for (; entry != "" && !(entry in is_sparse); entry = without_last_slash(folder_of(entry))) is_sparse[entry] = 1
	}
	for (path in presence) {
		if (presence[path] != "missing" || path ~ "^/") continue
		place = normalised(path)
		if (place in is_sparse) unseen_path[place] = "sparse"
		else if ((place = absent_submodule_above(place, is_submodule)) != "") unseen_path[place] = "submodule"
		if (place != "") presence[path] = "unseen"
	}
	list_gaps()
}

function absent_submodule_above(path, is_submodule,    state) {
	do path = without_last_slash(folder_of(path)); while (path != "" && !(path in is_submodule))
	if (path != "" && !(path in state_of_submodule)) {
		call_tool("submodule_state " shell_word(project path), state, 0)
		state_of_submodule[path] = state[1]
	}
	return path != "" && state_of_submodule[path] != "checked-out" ? path : ""
}
