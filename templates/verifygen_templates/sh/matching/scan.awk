# Reads the files of a pattern check that sift.awk left undecided, and searches them.
# It calls the program's own search_for(path, pattern). Reads JOB.sifted. Writes no file.

function scan_files(    no_lines, path) {
	wants_any_file = has(THIS_CHECK, "match_any")
	reads_raw = has(THIS_CHECK, "raw")
	pattern_count = rows(THIS_CHECK, "pattern", pattern_row)
	take_sizes()
	take_sifted_notes()
	ask("readable", open_path, open_count, no_lines)
	if (!read_files(open_path, open_count)) give_up_reading("cat, dd or tr")
	for (path in unreadable) problem(fill(SAY_CANNOT_READ, in_project(path)))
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
		if (words[n] == "binary") searched_files = file_count - texts[n]
		else if (words[n] == "found") is_in_some_file[texts[n] + 0] = 1
		else if (words[n] == "lacks") finding(in_project(path), 0, pattern, "")
		else {
			if (!(path in open_patterns)) open_path[++open_count] = path
			open_patterns[path] = open_patterns[path] " " pattern
		}
	}
}

# Called by reading.awk.
function wants_text(path,    list, n) {
	for (n = split(open_patterns[path], list, " "); n > 0; n--) if (!needs_no_more_search(list[n] + 0)) return 1
	return 0
}

function needs_no_more_search(pattern) { return wants_any_file && pattern in is_in_some_file }

# Called by reading.awk, when the file is the text to search.
function on_text(path,    list, n, pattern) {
	for (n = split(open_patterns[path], list, " "); n > 0; n--) {
		pattern = list[n] + 0
		if (!needs_no_more_search(pattern)) search_for(path, pattern)
	}
}

# Under --changed or --staged, a check with no changed file is left out, unless the change took its last file away.
function conclude_scan() {
	if (searched_files || gap_count || !is_narrowed(THIS_CHECK) || is_emptied_by_change) conclude_files(searched_files)
	else if (has_problems()) conclude("")
	else exit OUT_OF_SCOPE
}
