# Makes a command's `excerpt` and `output` from its two streams. Of a stream that holds a secret, it first writes
# STREAM.masked, and reads only that, so that no cut leaves half of one.

BEGIN {
	EXCERPT_START = 50 # lines
	EXCERPT_END = 150
	READ_OF_END = 65536 # bytes, of which `output` keeps so many characters:
	OUTPUT_OF_STDOUT = 1000
	OUTPUT_OF_STDERR = 500
}

# Sets kept_excerpt[task] and kept_output[task]. The sizes of both streams must be known.
function condense_streams(task,    out, err, end_of_err) {
	out = masked_stream(task ".out")
	err = masked_stream(task ".err")
	read_ends_of_stream(out)
	read_ends_of_stream(err)
	kept_excerpt[task] = joined_excerpt(out, err)
	end_of_err = last_characters(err, OUTPUT_OF_STDERR)
	kept_output[task] = last_characters(out, OUTPUT_OF_STDOUT) (end_of_err == "" ? "" : "\n" SAY_STDERR "\n" end_of_err)
}

# Returns a masked copy of the stream, or the stream itself if it holds no secret.
function masked_stream(stream,    copy, place, bytes) {
	if (!has_secrets()) return stream
	copy = stream ".masked"
	if (stream in short_stream) {
		short_stream[copy] = masked(short_stream[stream])
		stream_size[copy] = length(short_stream[copy])
		return copy
	}
	if (!stream_holds_secret(stream)) return stream
	for (place = 0; place < stream_size[stream]; place += length(bytes)) {
		bytes = stream_window(stream, place)
		add_to_stream(copy, masked_piece(copy, bytes, 0))
	}
	add_to_stream(copy, masked_piece(copy, "", 1))
	close(stream_file(copy))
	return copy
}

# Most streams hold none, and then need no copy.
function stream_holds_secret(stream,    masks_before, place, bytes) {
	masks_before = masks_made + 0
	for (place = 0; place < stream_size[stream] && masks_made == masks_before; place += length(bytes)) {
		bytes = stream_window(stream, place)
		masked_piece(stream, bytes, place + length(bytes) >= stream_size[stream])
	}
	return masks_made > masks_before
}

function add_to_stream(stream, bytes) {
	printf("%s", bytes) > stream_file(stream)
	stream_size[stream] += length(bytes)
}

# Sets lines_in[stream], and keeps the first and last lines for line_of_stream.
function read_ends_of_stream(stream,    place) {
	lines_read[stream] = place = 0
	if (stream_size[stream] > STREAM_BLOCK) return read_ends_of_long_stream(stream)
	while (place < stream_size[stream] + 0) place = keep_lines_from(stream, place)
	lines_in[stream] = lines_read[stream]
}

# The lines in the middle are only counted, which utilities do much faster than awk.
function read_ends_of_long_stream(stream,    line_ends, place, is_in_last_line) {
	line_ends = line_ends_in(stream)
	place = 0
	while (place < stream_size[stream] && lines_read[stream] < EXCERPT_START) {
		is_in_last_line = lines_read[stream] == line_ends && length(open_line[stream]) > READ_OF_LINE
		place = keep_lines_from(stream, is_in_last_line ? stream_size[stream] - 1 : place)
	}
	place = place_before_last_lines(stream, place)
	while (place < stream_size[stream]) place = keep_lines_from(stream, place)
	lines_in[stream] = line_ends + (open_line[stream] != "")
}

# Reads a window, and returns the place after it. The last lines go round in a ring.
function keep_lines_from(stream, place,    bytes, lines, total, n, number) {
	bytes = stream_window(stream, place)
	place += length(bytes)
	total = finish_lines(stream, bytes, place >= stream_size[stream], lines)
	for (n = 1; n <= total; n++) {
		number = lines_read[stream] + n
		if (number <= EXCERPT_START) first_line_of[stream, number] = lines[n] ""
		if (total - n < EXCERPT_END) ring_line_of[stream, number % EXCERPT_END] = lines[n] ""
	}
	lines_read[stream] += total
	return place
}

# A place, not before `earliest`, after which there are more whole lines than the excerpt shows. CRLF is two line ends.
function place_before_last_lines(stream, earliest,    place, line_ends, bytes) {
	place = stream_size[stream] - 1
	for (place -= place % STREAM_WINDOW; place > earliest; place -= STREAM_WINDOW) {
		bytes = stream_window(stream, place)
		if (index(bytes, "\n") || index(bytes, "\r")) line_ends += gsub(/[\r\n]/, "", bytes)
		if (line_ends > 2 * (EXCERPT_END + 1)) return place
	}
	return earliest
}

function line_ends_in(stream,    answer, numbers) {
	call_tool("stream_line_ends " shell_word(stream_file(stream)), answer, 0)
	if (split(answer[1], numbers, " ") != 3) die("wc, tr or grep failed")
	return numbers[1] + numbers[2] - numbers[3]
}

# `number` counts from 1, and must be that of one of the first or the last lines.
function line_of_stream(stream, number) {
	if (number <= EXCERPT_START) return first_line_of[stream, number] ""
	return ring_line_of[stream, (lines_read[stream] - (lines_in[stream] - number)) % EXCERPT_END] ""
}

# The lines of standard output are followed by those of standard error, and numbered through.
function joined_excerpt(out, err,    total, left_out_lines, number, text, needs_heading) {
	total = lines_in[out] + lines_in[err]
	left_out_lines = total - EXCERPT_START - EXCERPT_END
	needs_heading = lines_in[out] > 0
	for (number = 1; number <= total; number++) {
		if (number == EXCERPT_START + 1 && left_out_lines > 0) {
			text = text fill(SAY_LEFT_OUT, counted(left_out_lines, "line")) "\n"
			number += left_out_lines
		}
		if (number <= lines_in[out]) {
			text = text shown_line(line_of_stream(out, number)) "\n"
		} else {
			if (needs_heading) text = text SAY_STDERR "\n"
			needs_heading = 0
			text = text shown_line(line_of_stream(err, number - lines_in[out])) "\n"
		}
	}
	return text ""
}

function last_characters(stream, wanted,    size, text, most_bytes, start) {
	size = stream_size[stream] + 0
	if (size == 0) return ""
	text = without_colour(stream_rest(stream, size > READ_OF_END ? size - READ_OF_END : 0))
	most_bytes = 4 * (wanted + 1) # A character that this cuts in two is not among those wanted.
	if (length(text) > most_bytes) text = substr(text, length(text) - most_bytes + 1)
	text = shown(text)
	if (length(text) <= wanted) return text
	if (text !~ /[\200-\377]/) return substr(text, length(text) - wanted + 1)
	for (start = length(text) + 1; start > 1 && wanted > 0; start--)
		if (!is_inside_character(substr(text, start - 1, 1))) wanted--
	return substr(text, start)
}
