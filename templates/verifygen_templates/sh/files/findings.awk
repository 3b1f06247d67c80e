# Gathers what a file check finds, and ends it with its verdict. Writes JOB.result.

BEGIN {
	MOST_KEPT = 100
	WIDEST_SHOWN_LINE = 200 # characters
	PATTERNS_PER_LINE = 1000000 # A finding's rank in its file is its line times this, plus its pattern.
	wants_lines = has(THIS_CHECK, "show_lines") || minds_baseline
}

function problem(text) {
	if (text in is_stated) return
	is_stated[text] = 1
	keep_if_among_first("problem", text "", 0, "")
}

# `line` and `pattern` are numbers, or 0. `text` is the whole line, if `wants_lines`.
# The findings of one file that have lines must come together, in any order.
function finding(path, line, pattern, text) {
	if (minds_baseline) compare_with_baseline(path "", line, pattern, text "")
	else new_finding(path "", line, pattern, text "")
}

# A whole file. `rule` tells the findings of one file apart: it is the number of one of `paths`, or 0.
function finding_with_reason(path, rule, reason) {
	reason_for[path, rule] = reason
	finding(path, 0, rule, "")
}

function new_finding(path, line, pattern, text) {
	findings_total++
	keep_if_among_first("finding", path, line * PATTERNS_PER_LINE + pattern, text)
}

# An insertion sort, by text and then by rank, that forgets all but the first of a list.
function keep_if_among_first(list, text, rank, detail,    at, before) {
	for (at = kept_count[list] + 1; at > 1; at--) {
		before = list (at - 1)
		if (kept_text[before] < text || (kept_text[before] == text && kept_rank[before] < rank)) break
		keep_at(list at, kept_text[before], kept_rank[before], kept_detail[before])
	}
	keep_at(list at, text, rank, detail)
	if (kept_count[list] < MOST_KEPT) kept_count[list]++
}

function keep_at(place, text, rank, detail) {
	kept_text[place] = text
	kept_rank[place] = rank
	kept_detail[place] = detail
}

function has_problems() { return kept_count["problem"] > 0 }

# Ends a check that holds each of `count` files to a rule. To have none is no pass.
function conclude_files(count) {
	if (!count && !gap_count && !has(THIS_CHECK, "allow_empty")) problem(no_file_matches())
	conclude(fill(SAY_FILES_CHECKED, counted(count, "file")))
}

# `output` is what the report says of a pass. A gap blocks the check, or is a warning if it has failed.
function conclude(output,    file, n, has_failed) {
	file = job ".result"
	if (minds_baseline) judge_last_findings()
	has_failed = has_problems() || findings_total
	for (n = 1; n <= kept_count["problem"]; n++) note(file, "problem", kept_text["problem" n])
	for (n = 1; n <= kept_count["finding"]; n++) note_finding(file, "finding" n)
	note(file, "total", findings_total + 0)
	if (!has_failed && !gap_count) note(file, "output", output)
	for (n = 1; n <= gap_count; n++) {
		note(file, "gap", gap_text[n])
		note(file, has_failed ? "warning" : "problem", gap_text[n])
	}
	if (known_total) note(file, "known", known_total)
	if (minds_baseline && !has_problems()) close_known_findings(file)
	end_notes(file)
	exit has_failed ? FAILED : gap_count ? BLOCKED : PASSED
}

function note_finding(file, place,    line) {
	if ((kept_text[place], kept_rank[place]) in reason_for) {
		note(file, "0:0", kept_text[place])
		return note(file, "text", reason_for[kept_text[place], kept_rank[place]])
	}
	line = int(kept_rank[place] / PATTERNS_PER_LINE)
	note(file, line ":" kept_rank[place] % PATTERNS_PER_LINE, kept_text[place])
	if (line && has(THIS_CHECK, "show_lines")) note(file, "text", line_as_shown(kept_detail[place]))
}

# Masked before it is cut, so that no half of a secret is left.
function line_as_shown(bytes,    text, at, chars) {
	text = shown(substr(masked(bytes), 1, 4 * (WIDEST_SHOWN_LINE + 1)))
	for (at = 1; at <= length(text); at++) {
		if (substr(text, at, 1) !~ TRAIL) chars++
		if (chars > WIDEST_SHOWN_LINE) return substr(text, 1, at - 1) "..."
	}
	return text
}
