# Finds the baseline file, and reads it line by line. Writes baseline.copy.
# The program that uses this has a function on_entry(line), which gets each entry as it is spelled.

BEGIN {
	BASELINE_HEADING = "verifygen baseline 1"
	NEWER_HEADING = "^verifygen baseline ([2-9]|[1-9][0-9]+)$"
	UP_TO_9_DIGITS = "[1-9][0-9]?[0-9]?[0-9]?[0-9]?[0-9]?[0-9]?[0-9]?[0-9]?"
	BASELINE_ENTRY = "^[^\001-\037]+\t(finding|tests?)\t[^\001-\037]*\t" UP_TO_9_DIGITS "$"
	BAD_SPELLING = "%(00|[0-9A-F]?[^0-9A-F])"
	CONFLICT_MARK = "^(<<<<<<<|=======|>>>>>>>|[|][|][|][|][|][|][|])"
}

# As the user wrote it.
function baseline_name() { return has(0, "--baseline") ? setting("--baseline") : setting("baseline") }

function baseline_path() {
	return absolute(baseline_name(), has(0, "--baseline") ? setting("--callers-folder") : project)
}

# Takes what checkouts, editors and merges leave: CRLF, a byte order mark, blank lines, any order, repeats.
function read_baseline_file(    answer, file, line, number, has_heading) {
	if (call_tool("copy_baseline " shell_word(baseline_path()), answer, 0) < 0)
		refuse(fill(SAY_BASELINE_UNREADABLE, baseline_name()))
	file = scratch "/baseline.copy"
	for (number = 1; (getline line < file) > 0; number++) {
		if (number == 1) sub(/^\357\273\277/, "", line)
		if (substr(line, length(line)) ~ /[ \t\r]/) sub(/[ \t\r]+$/, "", line)
		if (has_heading && is_entry(line)) on_entry(line)
		else if (!has_heading && line == BASELINE_HEADING) has_heading = 1
		else if (line != "") refuse(why_refused(line, number))
	}
	close(file)
}

function is_entry(line) { return line ~ BASELINE_ENTRY && !(index(line, "%") && line ~ BAD_SPELLING) }
function check_of_entry(line) { return substr(line, 1, index(line, "\t") - 1) }

function why_refused(line, number,    words) {
	split(line, words, " ")
	if (line ~ NEWER_HEADING) return fill(SAY_BASELINE_NEWER, baseline_name(), words[3])
	return fill(line ~ CONFLICT_MARK ? SAY_BASELINE_CONFLICT : SAY_BASELINE_DAMAGED, baseline_name(), number)
}
