# Reads the lines of a command's output that vg_candidate_lines lets through, from standard input, and hands each to
# apply_first_rule. Writes no file.
#
# Sets `summary_prefix` (which package printed the line, under turbo or pnpm), `summary_text` (the start of the rest,
# which the rules match) and `summary_whole`. None of them holds a terminal code.

BEGIN {
	LONGEST_SUMMARY = 4096
	LONGEST_KEPT_LINE = LONGEST_SUMMARY + 131072 # with room for a whole secret, which is masked before a cut
	END_MARKS = 3 # one for each stream, and one for the whole
}

# The caller has filled `reads_kind` and `reads_tool`. No tools stand for all.
function choose_section(number, tool, kind_list,    kinds, n) {
	if (!(tool in reads_tool) && has_keys(reads_tool)) return
	for (n = split(kind_list, kinds, " "); n > 0; n--)
		if (kinds[n] in reads_kind) reads_section[number] = 1
}

function has_keys(set,    key) {
	for (key in set) return 1
	return 0
}

function read_output_lines(    piece, line, is_continued, end_marks) {
	choose_sections()
	while ((getline piece) > 0) {
		if (piece == "\r") {
			end_stream()
			end_marks++
			continue
		}
		# A line that was broken has a tab on each side of the break.
		line = is_continued ? line substr(piece, 2) : piece ""
		is_continued = sub(/\t$/, "", line)
		if (length(line) > LONGEST_KEPT_LINE) line = substr(line, 1, LONGEST_KEPT_LINE)
		if (!is_continued) read_output_line(line)
	}
	if (end_marks != END_MARKS) die("the command's output could not be read")
}

function read_output_line(line) {
	if (index(line, "\033")) gsub(/\033(\[[0-?]*[@-~]|\][^\007\033]*\007?|[()]?[0-~])\017?/, "", line)
	summary_whole = line
	# A JSON report is one long line. The mark keeps `$` from matching at the cut.
	if (length(line) > LONGEST_SUMMARY) line = substr(line, 1, LONGEST_SUMMARY) "\001"
	summary_prefix = substr(line, 1, prefix_length(line))
	summary_text = substr(line, length(summary_prefix) + 1)
	# A flood of output mostly repeats itself.
	if (summary_text != last_plain_text && !apply_first_rule(summary_text)) last_plain_text = summary_text
}
