# Decides pattern_present, on the files that scan.awk reads. Writes JOB.result.

BEGIN {
	scan_files()
	# With a gap, a pattern may be in a file that is not here.
	if (wants_any_file && searched_files && !gap_count) report_patterns_in_no_file()
	conclude_scan()
}

function search_for(path, pattern) {
	if (is_in_text(pattern_row[pattern])) is_in_some_file[pattern] = 1
	else if (!wants_any_file) finding(in_project(path), 0, pattern, "")
}

function report_patterns_in_no_file(    pattern, row) {
	for (pattern = 1; pattern <= pattern_count; pattern++) {
		if (pattern in is_in_some_file) continue
		row = pattern_row[pattern]
		problem(with_hint(fill(SAY_IN_NO_FILE, cell[row, 1]), hint_of(THIS_CHECK, row)))
	}
}
