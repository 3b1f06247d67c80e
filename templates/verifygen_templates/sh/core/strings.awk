# Helpers for text, in every program. A string is bytes, as awk runs in the C locale. Reads and writes no file.
#
# Throughout: parameters after the wide gap are local variables, and `text ""` makes a string of what might
# otherwise be compared as a number.

BEGIN {
	make_byte_tables()
	TRAIL = "[\200-\277]"
	UTF8_2 = "[\302-\337]" TRAIL
	UTF8_3 = "(\340[\240-\277]|\355[\200-\237]|[\341-\354\356\357]" TRAIL ")" TRAIL
	UTF8_4 = "(\360[\220-\277]|\364[\200-\217]|[\361-\363]" TRAIL ")" TRAIL TRAIL
	UTF8 = "(" UTF8_2 "|" UTF8_3 "|" UTF8_4 ")" # one valid character beyond ASCII
	REPLACEMENT = "\357\277\275" # U+FFFD
	COLOUR_CODE = "\033(\\[[0-?]*[ -/]*[@-~]|][^\007\033\n]*(\007|\033\\\\)|[()][0-~])"
	HASH_PRIME = 29996224275833 # Times 256 it is below 2^53, so every awk is exact.
}

function make_byte_tables(    code) {
	for (code = 1; code < 256; code++) {
		byte[code] = sprintf("%c", code)
		byte_code[byte[code]] = code
	}
}

# Replaces plain text: unlike in gsub, no character of `old` or `new` is special.
function replace(text, old, new,    done, at) {
	for (at = index(text, old); at > 0; at = index(text, old)) {
		done = done substr(text, 1, at - 1) new
		text = substr(text, at + length(old))
	}
	return done text
}

function starts_with(text, start) { return substr(text, 1, length(start)) == start "" }
function quoted(text) { return "'" text "'" }
function shell_word(text) { return "'" (index(text, "'") ? replace(text, "'", "'\\''") : text) "'" }
function counted(number, noun) { return (number + 0) " " noun (number == 1 ? "" : "s") }

# One of the SAY_ sentences, with each {name} in turn replaced by a value.
function fill(sentence, first, second, third, fourth, fifth,    done, n) {
	for (n = 1; match(sentence, /[{][a-z_]*[}]/); n++) {
		done = done substr(sentence, 1, RSTART - 1)
		done = done (n == 1 ? first : n == 2 ? second : n == 3 ? third : n == 4 ? fourth : fifth)
		sentence = substr(sentence, RSTART + RLENGTH)
	}
	return done sentence
}

function hex_digit(text) { return index("123456789ABCDEF", substr(text, 1, 1)) }

# With each %XX as the byte of that number.
function decoded(text,    parts, count, n) {
	count = split(text, parts, "%")
	text = parts[1] ""
	for (n = 2; n <= count; n++)
		text = text byte[16 * hex_digit(parts[n]) + hex_digit(substr(parts[n], 2))] substr(parts[n], 3)
	return text
}

# The bytes as one number in base 256, modulo HASH_PRIME. `hash` is that of the bytes before them, or 0.
function text_hash(bytes, hash,    size, start, piece, piece_size, n) {
	size = length(bytes)
	# In pieces, because substr costs the length of the whole string in BWK awk and BusyBox.
	for (start = 1; start <= size; start += 512) {
		piece = substr(bytes, start, 512)
		piece_size = length(piece)
		for (n = 1; n <= piece_size; n++) hash = (hash * 256 + byte_code[substr(piece, n, 1)]) % HASH_PRIME
	}
	return hash + 0
}

# With U+FFFD for each byte that is not UTF-8.
function shown(bytes,    text) {
	while (match(bytes, /[\200-\377]/)) {
		text = text substr(bytes, 1, RSTART - 1)
		bytes = substr(bytes, RSTART)
		if (match(substr(bytes, 1, 4), "^" UTF8)) {
			text = text substr(bytes, 1, RLENGTH)
			bytes = substr(bytes, RLENGTH + 1)
		} else {
			text = text REPLACEMENT
			bytes = substr(bytes, 2)
		}
	}
	return text bytes
}

# Safe for a terminal and for XML: tabs and line feeds are the only controls left.
function printable(text) {
	if (text !~ /[^ -~]/) return text
	gsub(/\r\n?/, "\n", text)
	gsub(/[\001-\010\013-\037\177]|\302[\200-\237]|\357\277[\276\277]/, REPLACEMENT, text)
	return text
}

function one_line(text) {
	if (text !~ /[^ -~]/) return text
	text = printable(text)
	gsub(/[\t\n]/, " ", text)
	return text
}

# For a log: one line, in which a GitHub runner finds no workflow command.
function plain(text) {
	gsub(/[\001-\037]/, " ", text)
	return "GITHUB_ACTIONS" in ENVIRON ? replace(text, "##[", "## [") : text
}
