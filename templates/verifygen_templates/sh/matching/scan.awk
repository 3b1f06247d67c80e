# Decides pattern_present or pattern_absent, by searching the files that sift.awk left undecided.
# Reads JOB.sifted, and hands its findings and problems to findings.awk, which gives the verdict: any of them fails.

BEGIN {
	WHITE_SPACE = "[\t-\r\034- ]"
	scan_files()
}

function scan_files(    pattern, path) {
	forbids_patterns = type[THIS_CHECK] == "pattern_absent"
	wants_any_file = has(THIS_CHECK, "match_any")
	reads_raw = has(THIS_CHECK, "raw")
	pattern_count = rows(THIS_CHECK, "pattern", pattern_row)
	allow_count = rows(THIS_CHECK, "allow", allow_row)
	take_sizes()
	take_sifted_notes()
	search_open_files()
	for (path in unreadable) problem(fill(SAY_CANNOT_READ, in_project(path)))
	if (wants_any_file && counted_files && !gap_count) # A pattern may be in a file that is not here.
		for (pattern = 1; pattern <= pattern_count; pattern++)
			if (!(pattern in is_in_some_file)) problem(fill(SAY_IN_NO_FILE, cell[pattern_row[pattern], 1]))
	conclude_scan(counted_files)
}

# Without the "./" in front.
function in_project(path) { return substr(path, 3) }

function take_sizes(    n) {
	for (n = read_survey(); n > 0; n--) {
		is_large[surveyed_path[n]] = 1
		if (surveyed_kind[n] == "huge") problem(fill(SAY_TOO_LARGE_TO_SEARCH, in_project(surveyed_path[n])))
	}
}

function take_sifted_notes(    words, texts, count, n, space, pattern, path) {
	count = read_notes(job ".sifted", words, texts)
	for (n = 1; n <= count; n++) {
		space = index(texts[n], " ")
		pattern = substr(texts[n], 1, space - 1) + 0
		path = substr(texts[n], space + 1)
		if (words[n] == "binary") counted_files = file_count - texts[n]
		else if (words[n] == "found") is_in_some_file[texts[n] + 0] = 1
		else if (words[n] == "lacks") finding(in_project(path), 0, pattern, "")
		else {
			if (!(path in open_patterns)) open_path[++open_count] = path
			open_patterns[path] = open_patterns[path] " " pattern
		}
	}
}

function search_open_files(    no_lines, n, small, small_count) {
	ask("readable", open_path, open_count, no_lines)
	for (n = 1; n <= open_count; n++) {
		if (open_path[n] in unreadable || !is_still_open(open_path[n])) continue
		if (open_path[n] in is_large) read_large_file(open_path[n])
		else small[++small_count] = open_path[n]
	}
	read_small_files(small, small_count)
}

function is_still_open(path,    list, n) {
	for (n = split(open_patterns[path], list, " "); n > 0; n--) if (!needs_no_more_search(list[n] + 0)) return 1
	return 0
}

function needs_no_more_search(pattern) { return wants_any_file && pattern in is_in_some_file }

# Called by reading.awk, when the file is the text to search.
function on_text(path,    list, n, pattern) {
	for (n = split(open_patterns[path], list, " "); n > 0; n--) {
		pattern = list[n] + 0
		if (needs_no_more_search(pattern)) continue
		if (forbids_patterns) report_lines(path, pattern)
		else if (is_in_text(pattern_row[pattern])) is_in_some_file[pattern] = 1
		else if (!wants_any_file) finding(in_project(path), 0, pattern, "")
	}
}

# Each line on which the pattern is found is a finding, once, unless `allow` is found in that line.
function report_lines(path, pattern,    row, from, judged_line, reach, is_finding) {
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
