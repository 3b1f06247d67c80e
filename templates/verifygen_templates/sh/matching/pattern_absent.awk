# Decides pattern_absent, on the files that scan.awk reads. Writes JOB.result.

BEGIN {
	WHITE_SPACE = "[\t-\r\034- ]"
	allow_count = rows(THIS_CHECK, "allow", allow_row)
	scan_files()
	conclude_scan()
}

# Each line on which the pattern is found is a finding, once, unless `allow` is found in that line.
function search_for(path, pattern,    row, from, judged_line, reach, is_finding) {
	row = pattern_row[pattern]
	go_to_first_line()
	from = 0
	while (search_text(row, from, 0, text_size)) {
		from = match_end > match_start ? match_end : match_end + 1
		go_to_line_of(place_of_match())
		if (compiled(row, "in_one_line")) from = line_end + 1
		reach = end_of_match()
		if (line_number != judged_line) {
			judged_line = line_number
			is_finding = !is_line_allowed()
			if (is_finding) finding(in_project(path), line_number, pattern, wants_lines ? bytes_of_line() : "")
		}
		if (is_finding && minds_baseline && reach > line_end)
			extend_finding(line_number, pattern, bytes_between(line_end, next_line_feed(reach)))
	}
}

# Without the white space that it takes from later lines. A match that is all white space stays in its first line.
function end_of_match(    end) {
	for (end = match_end; end > line_end; end--) if (!is_member(WHITE_SPACE, "s", end - 1)) break
	return end
}

# Its first character that is not white space, or else its start.
function place_of_match(    place) {
	place = end_of_run(WHITE_SPACE, "s", match_start, match_end)
	return place < match_end ? place : match_start
}

function is_line_allowed(    n) {
	for (n = 1; n <= allow_count; n++) if (search_text(allow_row[n], line_start, line_start, line_end)) return 1
	return 0
}
