# files_absent with `path_patterns`. Reads JOB.survey. Writes JOB.result.

BEGIN {
	reads_raw = 1 # A CR in a name is no line end.
	inspect_path_patterns()
	conclude("")
}

function inspect_path_patterns(    pattern_rows, pattern_count, n, path, text, p, reason) {
	pattern_count = rows(THIS_CHECK, "path_patterns", pattern_rows)
	for (n = read_survey(); n > 0; n--) {
		path = substr(surveyed_path[n], 3)
		text = shown(path)
		sub(/^\357\273\277/, "&&", text) # The matcher drops a byte order mark at the start.
		for (p = 1; p <= pattern_count && !is_found_in(pattern_rows[p], text); p++) continue
		if (p > pattern_count) continue
		reason = fill(SAY_PATH_MATCHES, cell[pattern_rows[p], 1])
		finding_with_reason(path, 0, with_hint(reason, hint_of(THIS_CHECK, pattern_rows[p])))
	}
}
