# Splits a stream into lines, and makes a line fit to be shown. CR, LF and CRLF each end one. Reads and writes no file.

BEGIN {
	READ_OF_LINE = 8192 # bytes, with colour codes
	SHOWN_OF_LINE = 1000 # bytes, without them
}

# Takes the next bytes of a stream. Fills `lines` with those that they finish, and returns how many there are.
# open_line and ended_in_cr remember where each stream stands.
function finish_lines(stream, bytes, is_last, lines,    total) {
	if (bytes == "" && !is_last) return 0
	if (ended_in_cr[stream] && substr(bytes, 1, 1) == "\n") bytes = substr(bytes, 2)
	ended_in_cr[stream] = 0
	if (index(bytes, "\r")) {
		ended_in_cr[stream] = substr(bytes, length(bytes)) == "\r"
		gsub(/\r\n?/, "\n", bytes)
	}
	total = split(open_line[stream] bytes, lines, "\n")
	if (total == 0) return 0
	# One byte more than is read shows that the line goes on.
	open_line[stream] = substr(lines[total], 1, READ_OF_LINE + 1)
	return is_last && lines[total] != "" ? total : total - 1
}

function shown_line(line,    bare, kept) {
	if (length(line) <= SHOWN_OF_LINE && line !~ /[^ -~]/) return line
	bare = without_colour(substr(line, 1, READ_OF_LINE))
	kept = SHOWN_OF_LINE
	while (kept > SHOWN_OF_LINE - 3 && is_inside_character(substr(bare, kept + 1, 1))) kept--
	if (length(bare) <= kept && length(line) <= READ_OF_LINE) return printable(shown(bare))
	return printable(shown(substr(bare, 1, kept))) SAY_LINE_GOES_ON
}

function is_inside_character(one_byte) { return one_byte ~ /[\200-\277]/ }
