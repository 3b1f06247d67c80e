# Reads a file that is not UTF-8, and gives it in UTF-8, piece by piece, with NUL as \377. Writes no file.
# od prints its bytes as numbers, which is the one way to get all 256 of them into every awk.

# `encoding` is "latin-1", or "utf-16" for a file that starts with either byte order mark.
function start_transcoding(path, encoding) {
	od_command = "od -An -v -tu1 <" shell_word(path) " && echo finished"
	od_encoding = encoding
	od_first_byte = od_byte_order = ""
	od_high_surrogate = od_has_finished = 0
}

# Whole characters, or "" at the end.
function next_transcoded(    callers_separator, line, piece) {
	callers_separator = RS
	RS = "\n"
	while (!od_has_finished && length(piece) < 2000) {
		if ((od_command | getline line) <= 0) die(fill(SAY_READING_FAILED, "od"))
		if (line == "finished") {
			od_has_finished = 1
			close(od_command)
		} else piece = piece transcoded_line(line)
	}
	RS = callers_separator
	return piece ""
}

function transcoded_line(line,    numbers, count, n, text) {
	count = split(line, numbers, " ")
	for (n = 1; n <= count; n++) {
		if (od_encoding == "latin-1") text = text utf8_of(numbers[n] + 0)
		else if (od_first_byte == "") od_first_byte = numbers[n] ""
		else {
			text = text utf16_unit(od_first_byte + 0, numbers[n] + 0)
			od_first_byte = ""
		}
	}
	return text
}

# The character that these two bytes complete, if any. Half of a surrogate pair is dropped, as any invalid byte is.
function utf16_unit(first, second,    unit, high) {
	if (od_byte_order == "") {
		od_byte_order = first == 255 ? "little" : "big"
		return ""
	}
	unit = od_byte_order == "little" ? second * 256 + first : first * 256 + second
	high = od_high_surrogate
	od_high_surrogate = 0
	if (unit < 55296 || unit > 57343) return utf8_of(unit) # outside D800 to DFFF
	if (unit < 56320) od_high_surrogate = unit # below DC00
	else if (high) return utf8_of(65536 + (high - 55296) * 1024 + unit - 56320)
	return ""
}

function utf8_of(code) {
	if (code < 128) return code ? byte[code] : "\377"
	if (code < 2048) return byte[192 + int(code / 64)] trail_byte(code)
	if (code < 65536) return byte[224 + int(code / 4096)] trail_byte(code / 64) trail_byte(code)
	return byte[240 + int(code / 262144)] trail_byte(code / 4096) trail_byte(code / 64) trail_byte(code)
}

function trail_byte(bits) { return byte[128 + int(bits) % 64] }
