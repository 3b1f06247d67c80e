# Finds out what is really there of the paths that a walk of git's files has matched. Reads and writes no file.

function hold_for_confirming(s, path, globs,    n, marked) {
	n = ++held_count
	held_selection[n] = s
	held_path[n] = path
	held_globs[n] = globs
	marked = PATH_MARK path
	if (marked in is_to_be_measured) return
	is_to_be_measured[marked] = 1
	to_measure[++measure_count] = marked
	if (may_lack_files && key_of(path) in is_sparse) is_expected_missing[marked] = 1
	if (is_staged) want_staged(path)
}

function confirm_held(    n, s, kind) {
	if (is_staged) copy_staged()
	measure_paths(to_measure, measure_count, measured_kind)
	for (n = 1; n <= held_count; n++) {
		s = held_selection[n]
		kind = confirmed_kind(held_path[n])
		if (!(s in gaps_of)) accept(s, kind, held_path[n], held_globs[n])
		else if (kind == "sparse") accept(gaps_of[s], kind, held_path[n], "")
	}
}

function confirmed_kind(path,    kind) {
	kind = measured_kind[PATH_MARK path]
	if (kind != "missing") return kind
	if (key_of(path) in is_sparse) return "sparse"
	return is_staged && !(key_of(path) in is_known_link) ? "unreadable" : "missing" # git did not write its copy.
}
