# For the report: what commands printed. Reads the ends of their streams from standard input.

BEGIN { read_tails() }

function read_tails(    record, stream, bytes, glue, more) {
	RS = "\036"
	for (more = 1; more; )
		if (!(more = (getline record) > 0) || index(record, scratch " ") == 1) {
			tail_of[stream] = last_characters(bytes, stream ~ /out/ ? 1000 : 500)
			stream = substr(record, length(scratch) + 2)
			bytes = glue = ""
		} else { bytes = bytes glue record; glue = RS }
	RS = "\n"
}

function last_characters(bytes, count,    at) {
	if (index(bytes, "\033")) gsub(COLOUR_CODE, "", bytes)
	if (length(bytes) > 4 * count + 4) bytes = substr(bytes, length(bytes) - 4 * count - 3)
	bytes = shown(bytes)
	if (bytes !~ /[\200-\377]/) return substr(bytes, length(bytes) > count ? length(bytes) - count + 1 : 1)
	for (at = length(bytes); at > 1 && (count -= int(byte_code[substr(bytes, at, 1)] / 64) != 2) > 0; ) at--
	return substr(bytes, at)
}

function output_of(task) {
	return tail_of[task ".out"] (tail_of[task ".err"] == "" ? "" : "\n--- stderr ---\n" tail_of[task ".err"])
}

function excerpt_of(task) { return "" }
function log_of(task) { return "" }
