# Moves forward through the lines of the text in text.awk. Reads and writes no file.
# Sets line_number, from 1; line_start; and line_end, which is where its line feed or the end of the text is.

function go_to_first_line() {
	line_number = 0
	line_end = -1
}

function go_to_line_of(place,    at, part, pieces, count) {
	if (place <= line_end) return
	line_number++
	line_start = line_end + 1
	for (at = line_start; at < place; at += length(part)) {
		part = rest_of_block(at, place)
		count = split(part, pieces, "\n")
		if (count < 2) continue
		line_number += count - 1
		line_start = at + length(part) - length(pieces[count])
	}
	line_end = next_line_feed(place)
}

function next_line_feed(at,    part) {
	for (; at < text_size; at += length(part)) {
		part = rest_of_block(at, text_size)
		if (index(part, "\n")) return at + index(part, "\n") - 1
	}
	return text_size
}

# In UTF-8, or under `raw` as they are in the file. NUL stays \377.
function bytes_of_line() { return bytes_between(line_start, line_end) }

# By halves, because adding to a long string copies it.
function bytes_between(start, end,    part, middle) {
	part = rest_of_block(start, end)
	if (length(part) == end - start) return index(part, WIDE) ? widened(part, start) : part
	middle = end - start > LONGEST_PIECE ? int((start + end) / 2) : start + length(part)
	return bytes_between(start, middle) bytes_between(middle, end)
}

# The part of the narrow text that starts at `at`, with its wide characters put back.
function widened(part, at,    pieces, count, n, bytes) {
	count = split(part, pieces, /\375/) # Given WIDE as a string, BWK awk splits at line feeds too.
	for (n = 1; n < count; n++) {
		at += length(pieces[n])
		bytes = bytes pieces[n] (reads_raw ? byte[code_at(at)] : wide_character_at(at))
		at++
	}
	return bytes pieces[count]
}
