# pattern_present and pattern_absent. grep settles what it safely can, and the matcher decides the rest.

BEGIN {
	forbidden = type[1] == "pattern_absent"
	anywhere = has(1, "match_any")
	patterns = rows(1, "pattern", pattern_row)
	allows = rows(1, "allow", allow_row)
	for (n = read_survey(); n > 0; n--)
		if (surveyed_kind[n] == "huge") problem("Over the limit of 256 MiB: " substr(surveyed_path[n], 3))
		else if (surveyed_kind[n] != "folder") size_class[files[++candidates] = surveyed_path[n]] = surveyed_kind[n]
	if (!file_count) conclude_without_files()
	for (pattern = 1; pattern <= patterns; pattern++) narrow(pattern)
	read_undecided()
	for (path in unreadable) problem("Cannot read " substr(path, 3))
	for (pattern = 1; pattern <= patterns && anywhere; pattern++)
		if (!(pattern in seen)) problem("Pattern " quoted(cell[pattern_row[pattern], 1]) " not found in any file")
	conclude(file_count " file" (file_count == 1 ? "" : "s") " checked")
}

function conclude_without_files(    list, count, n, globs) {
	if (reads_changes && !anywhere) { if (!kept["problem"]) exit 12 }
	else if (!has(1, "allow_empty")) {
		count = rows(1, "glob", list)
		for (n = 1; n <= count; n++) globs = globs (n > 1 ? ", " : "") quoted(cell[list[n], 1])
		problem("No file matches " globs)
	}
	conclude("0 files checked")
}

function narrow(pattern,    proof, proven, open, count, possible, n, answer) {
	proof = forbidden || !candidates ? "" : cell[compiled(pattern_row[pattern], "proof"), 1]
	if (proof ~ /(^|[(|])\^|\$([)|]|$)/ && call_tool("whole_lines", answer, 0) != 1) proof = ""
	if (proof != "") grep("-aEl", proof, files, candidates, proven)
	for (n = 1; n <= candidates; n++)
		if (files[n] in proven) seen[pattern] = 1
		else open[++count] = files[n]
	sift(cell[compiled(pattern_row[pattern], "filter"), 1] "", open, count, possible)
	for (n = 1; n <= count; n++)
		if (open[n] in possible) undecided[open[n]] = undecided[open[n]] " " pattern
		else if (!forbidden && !anywhere) finding(substr(open[n], 3), 0, pattern)
}

function read_undecided(    path, paths, count, lines, small, total, n) {
	for (path in undecided) paths[++count] = path
	ask("readable", paths, count, lines)
	for (n = 1; n <= count; n++)
		if (paths[n] in unreadable) continue
		else if (size_class[paths[n]] == "file") small[++total] = paths[n]
		else read_large(shell_word(paths[n]), paths[n])
	read_small(small, total)
}

function on_text(path,    list, n, pattern) {
	for (n = split(undecided[path], list, " "); n > 0; n--) {
		pattern = list[n]
		if (forbidden) find_lines(substr(path, 3), pattern)
		else if (anywhere && pattern in seen) continue
		else if (search(pattern_row[pattern], 0, 0, text_size)) seen[pattern] = 1
		else if (!anywhere) finding(substr(path, 3), 0, pattern)
	}
}

# A finding is on the line of the first character of a match that is not white space.
function find_lines(path, pattern,    from, place, counted_to, line, last_line) {
	line = 1
	from = counted_to = 0
	while (search(pattern_row[pattern], from, 0, text_size)) {
		from = match_end + (match_end == match_start)
		if ((place = run_end("[\t-\r\034- ]", "s", match_start, match_end)) == match_end) place = match_start
		line += newlines(counted_to, place)
		counted_to = place
		if (line != last_line && !is_allowed(place)) finding(path, line, pattern)
		last_line = line
	}
}

function is_allowed(place,    start, end, n) {
	if (!allows) return 0
	for (start = place; start > 0 && char_at(start - 1) != "\n"; ) start--
	end = run_end("[^\n]", "-", place, text_size)
	for (n = 1; n <= allows; n++) if (search(allow_row[n], start, start, end)) return 1
	return 0
}
