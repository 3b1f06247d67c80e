# What a file check starts from, and what it leaves for the report: the first of its problems and findings.

# Sets surveyed_kind and surveyed_path, and returns how many there are.
function read_survey(    words, texts, count, n) {
	if (!has(1, "glob")) return 0
	count = read_notes(job ".survey", words, texts)
	file_count = texts[1] + 0
	globs_with_files = texts[2] " "
	for (n = 3; n <= count; n++)
		if (words[n] == "unreadable") problem("Cannot read " substr(texts[n], 3))
		else { surveyed_kind[++surveyed] = words[n]; surveyed_path[surveyed] = texts[n] }
	return surveyed
}

function problem(text) { if (!stated[text]++) keep("problem", text "", 0, 0) }

function finding(path, line, pattern, text) {
	findings_total++
	keep("finding", path "", line, pattern)
}

# An insertion sort that forgets all but the first 100.
function keep(list, text, line, pattern,    at, rank, other) {
	rank = line * 1000000 + pattern
	for (at = kept[list] + 1; at > 1; at--) {
		other = list (at - 1)
		if (kept_text[other] < text || (kept_text[other] == text && kept_rank[other] < rank)) break
		kept_text[list at] = kept_text[other]
		kept_rank[list at] = kept_rank[other]
	}
	kept_text[list at] = text
	kept_rank[list at] = rank
	if (kept[list] < 100) kept[list]++
}

function conclude(output,    file, n, rank) {
	file = job ".result"
	for (n = 1; n <= kept["problem"]; n++) note(file, "problem", kept_text["problem" n])
	for (n = 1; n <= kept["finding"]; n++) {
		rank = kept_rank["finding" n]
		note(file, int(rank / 1000000) ":" rank % 1000000, kept_text["finding" n])
	}
	note(file, "total", findings_total + 0)
	if (!kept["problem"] && !findings_total) note(file, "output", output)
	end_notes(file)
	exit kept["problem"] || findings_total ? 11 : 10
}

BEGIN { wants_lines = has(1, "show_lines") || uses_baseline() }

# Ends a pattern check. `count` is how many files counted for it.
function conclude_scan(count,    list, total, n, globs) {
	if (!count && reads_changes && !has(1, "match_any")) {
		if (!kept["problem"]) exit OUT_OF_SCOPE
	} else if (!count && !has(1, "allow_empty")) {
		total = rows(1, "glob", list)
		for (n = 1; n <= total; n++) globs = globs (n > 1 ? ", " : "") quoted(cell[list[n], 1])
		problem(fill(SAY_NO_FILE_MATCHES, globs))
	}
	conclude(fill(SAY_FILES_CHECKED, counted(count, "file")))
}
