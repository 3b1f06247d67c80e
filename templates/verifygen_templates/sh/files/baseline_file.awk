# Finds the baseline file, and reads it line by line. Writes baseline.copy.
# The program that uses this has a function on_entry(line), which gets each entry as it is spelled.
#
# Format 1 made the keys of findings and tests in another way. Its entries are read as the kinds "finding-1" and
# "test-1", and keep these kinds and their meaning in a format 2 file, until an update replaces them.

BEGIN {
	BASELINE_HEADING = "verifygen baseline 2"
	FORMAT_1_HEADING = "verifygen baseline 1"
	NEWER_HEADING = "^verifygen baseline ([3-9]|[1-9][0-9]+)$"
	UP_TO_9_DIGITS = "[1-9][0-9]?[0-9]?[0-9]?[0-9]?[0-9]?[0-9]?[0-9]?[0-9]?"
	SEVEN_DIGITS = "[0-9][0-9][0-9][0-9][0-9][0-9][0-9]"
	FINDING_FIELDS = "finding\t[^\001-\037]* " SEVEN_DIGITS SEVEN_DIGITS
	OTHER_FIELDS = "(finding-1|test|test-1|test-printed|tests)\t[^\001-\037]*"
	BASELINE_ENTRY = "^[^\001-\037]+\t(" FINDING_FIELDS "|" OTHER_FIELDS ")\t" UP_TO_9_DIGITS "$"
	BAD_SPELLING = "%(00|[0-9A-F]?[^0-9A-F])"
	CONFLICT_MARK = "^(<<<<<<<|=======|>>>>>>>|[|][|][|][|][|][|][|])"
}

# As the user wrote it.
function baseline_name() { return has(0, "--baseline") ? setting("--baseline") : setting("baseline") }

function baseline_path() {
	return absolute(baseline_name(), has(0, "--baseline") ? setting("--callers-folder") : project)
}

# The file that an update replaces: a link stays a link.
function replaceable_baseline(    lines, count, path, answer) {
	count = call_tool("link_end " shell_word(baseline_path()), lines, 0)
	path = count > 0 ? joined_lines(lines, count) : baseline_path()
	if (call_tool("is_replaceable " shell_word(baseline_path()) " " shell_word(path), answer, 0) < 0)
		refuse(fill(SAY_BASELINE_NOT_PLAIN, baseline_name()))
	if (call_tool("is_writable " shell_word(path), answer, 0) < 0) refuse(fill(SAY_BASELINE_READ_ONLY, baseline_name()))
	return path
}

# Takes what checkouts, editors and merges leave: CRLF, a byte order mark, blank lines, any order, repeats.
function read_baseline_file(path,    answer, file, line, number, heading) {
	if (call_tool("copy_baseline " shell_word(path), answer, 0) < 0)
		refuse(fill(SAY_BASELINE_UNREADABLE, baseline_name()))
	file = scratch "/baseline.copy"
	for (number = 1; (getline line < file) > 0; number++) {
		if (number == 1) sub(/^\357\273\277/, "", line)
		if (substr(line, length(line)) ~ /[ \t\r]/) sub(/[ \t\r]+$/, "", line)
		if (heading == FORMAT_1_HEADING) line = from_format_1(line)
		if (heading != "" && is_entry(line)) on_entry(line)
		else if (heading == "" && (line == BASELINE_HEADING || line == FORMAT_1_HEADING)) heading = line
		else if (line != "") refuse(why_refused(line, number))
	}
	close(file)
}

function is_entry(line) { return line ~ BASELINE_ENTRY && !(index(line, "%") && line ~ BAD_SPELLING) }
function check_of_entry(line) { return substr(line, 1, index(line, "\t") - 1) }

function from_format_1(line) {
	if (!match(line, /\t(finding|test)\t[^\t]*\t/)) return line
	sub(/\t[a-z]+/, "&-1", line)
	return line
}

function why_refused(line, number,    words) {
	split(line, words, " ")
	if (line ~ NEWER_HEADING) return fill(SAY_BASELINE_NEWER, baseline_name(), words[3])
	return fill(line ~ CONFLICT_MARK ? SAY_BASELINE_CONFLICT : SAY_BASELINE_DAMAGED, baseline_name(), number)
}
