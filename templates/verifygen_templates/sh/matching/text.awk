# Holds the one text that is being searched. Reads and writes no file.
#
# It is given UTF-8, with NUL as \377. It drops a byte order mark and invalid bytes, and reads CRLF and CR as LF
# unless reads_raw is set. Positions count characters from 0, so the text is kept with one byte for each:
#   the narrow text   has ASCII and NUL as they came, and WIDE for any wide character, which is one beyond ASCII
#   the folded text   is that in lower case
# Both are kept in blocks, because substr costs the length of the whole string in BWK awk and BusyBox.

BEGIN {
	WIDE = "\375"
	LONGEST_PIECE = 6000
	SHORTEST_BLOCK = 1000
	BLOCK_OVERLAP = 256 # No locator, and no literal in a program, is longer.
	reads_raw = keeps_plain_text_whole = 0 # unless the program says otherwise
}

# -- Taking it in

function start_text() {
	split("", narrow_block)
	split("", folded_block)
	split("", wide_source)
	block_count = current_block = 1
	block_start[1] = text_size = window_start = window_end = widened_block = ends_in_return = 0
	may_start_with_mark = 1
	held_back = ""
}

# A program that takes no substrings sets keeps_plain_text_whole. Text with CR or beyond ASCII is still cut into
# pieces, because gsub is slow on long strings.
function add_to_text(bytes,    half) {
	if (length(bytes) > LONGEST_PIECE && !(keeps_plain_text_whole && bytes !~ /[\r\200-\376]/)) {
		half = int(length(bytes) / 2)
		add_to_text(substr(bytes, 1, half))
		add_to_text(substr(bytes, half + 1))
		return
	}
	bytes = held_back bytes
	if (index(bytes, "\033")) {
		has_met_escape = 1
		if (strips_colour) gsub(COLOUR_CODE, "", bytes)
	}
	held_back = unfinished_end(bytes)
	store_piece(substr(bytes, 1, length(bytes) - length(held_back)))
}

function finish_text() { store_piece(held_back) }

# The character or colour code that a piece may end in the middle of. It waits for the next piece.
function unfinished_end(bytes,    reach) {
	reach = strips_colour ? 300 : 3
	if (length(bytes) > reach) bytes = substr(bytes, length(bytes) - reach)
	return match(bytes, /(\033[^\033\n]*\033?|[\302-\364][\200-\277]*)$/) ? substr(bytes, RSTART) : ""
}

function store_piece(bytes,    narrow, unfolded) {
	if (bytes == "") return
	if (may_start_with_mark && starts_with(bytes, "\357\273\277")) bytes = substr(bytes, 4)
	may_start_with_mark = 0
	if (text_size - block_start[block_count] > SHORTEST_BLOCK) block_start[++block_count] = text_size
	narrow = unfolded = bytes
	if (bytes ~ /[\200-\376]/) {
		narrow = unfolded = narrowed(bytes)
		if (index(narrow, WIDE)) keep_wide_source(bytes, length(narrow))
		if (bytes ~ /\304[\260\261]|\305\277|\342\204\252/) unfolded = narrowed(with_ascii_twins(bytes))
	}
	if (narrow != "") store_characters(narrow, unfolded)
}

function store_characters(narrow, unfolded,    last) {
	if (!reads_raw && (ends_in_return || index(narrow, "\r"))) {
		last = substr(narrow, length(narrow))
		narrow = with_line_feeds(narrow)
		unfolded = with_line_feeds(unfolded)
		ends_in_return = last == "\r"
	}
	narrow_block[block_count] = narrow_block[block_count] narrow
	folded_block[block_count] = folded_block[block_count] tolower(unfolded)
	text_size += length(narrow)
}

function with_line_feeds(text) {
	if (ends_in_return) sub(/^\n/, "", text)
	gsub(/\r\n?/, "\n", text)
	return text
}

function narrowed(bytes) {
	gsub(UTF8_2, WIDE, bytes)
	if (bytes !~ /[\200-\374\376]/) return bytes
	gsub(UTF8_3, WIDE, bytes)
	gsub(UTF8_4, WIDE, bytes)
	gsub(/[\200-\374\376]+/, "", bytes)
	return bytes
}

# Four wide characters equal i, s or k when case is ignored: U+0130, U+0131, U+017F and U+212A.
function with_ascii_twins(bytes) {
	gsub(/\304[\260\261]/, "i", bytes)
	gsub(/\305\277/, "s", bytes)
	gsub(/\342\204\252/, "k", bytes)
	return bytes
}

# Keeps the bytes, in case the matcher asks which wide characters they hold. Those that are mostly invalid are
# cleaned first, since they would swell a block's source without ever filling the block.
function keep_wide_source(bytes, characters) {
	if (length(bytes) > 4 * characters) bytes = only_wide_characters(bytes)
	wide_source[block_count] = wide_source[block_count] " " bytes
}

# With a space between each two.
function only_wide_characters(bytes) {
	gsub(/[\001-\177]+/, " ", bytes)
	gsub(UTF8, "<&>", bytes)
	bytes = ">" bytes "<"
	gsub(/>[^<]*</, " ", bytes)
	return bytes
}

# -- Looking at it

# The windows show the block that holds the position, from window_start to window_end, and a little of the next.
function move_windows(at) {
	while (current_block < block_count && at >= block_start[current_block + 1]) current_block++
	while (at < block_start[current_block]) current_block--
	window_start = block_start[current_block]
	window_end = current_block < block_count ? block_start[current_block + 1] : text_size + 1
	narrow_window = narrow_block[current_block] substr(narrow_block[current_block + 1], 1, BLOCK_OVERLAP)
	folded_window = folded_block[current_block] substr(folded_block[current_block + 1], 1, BLOCK_OVERLAP)
}

# Up to `size` characters. They may stop short at the end of the window, which is at least BLOCK_OVERLAP away.
function narrow_at(at, size) {
	if (at < window_start || at >= window_end) move_windows(at)
	return substr(narrow_window, at - window_start + 1, size)
}

function folded_at(at, size) {
	if (at < window_start || at >= window_end) move_windows(at)
	return substr(folded_window, at - window_start + 1, size)
}

# The narrow text from `at` to the end of its block, or to `limit` if that comes first.
function rest_of_block(at, limit) {
	if (at < window_start || at >= window_end) move_windows(at)
	return narrow_at(at, (limit < window_end ? limit : window_end) - at)
}

# The Unicode number of a character.
function code_at(at,    character, code, n) {
	character = narrow_at(at, 1)
	if (character != WIDE) return character == "\377" ? 0 : byte_code[character]
	character = wide_character_at(at)
	code = byte_code[substr(character, 1, 1)] % (length(character) == 2 ? 32 : length(character) == 3 ? 16 : 8)
	for (n = 2; n <= length(character); n++) code = code * 64 + byte_code[substr(character, n, 1)] % 64
	return code
}

# In UTF-8. The wide characters of one block at a time are sorted out.
function wide_character_at(at,    characters, stretches, count, n, place) {
	if (at < window_start || at >= window_end) move_windows(at)
	if (widened_block != current_block) {
		widened_block = current_block
		split("", wide_character)
		count = split(only_wide_characters(wide_source[current_block]), characters, " ")
		# Given WIDE as a string, BWK awk splits at line feeds too.
		split(narrow_block[current_block], stretches, /\375/)
		place = window_start - 1
		for (n = 1; n <= count; n++) {
			place += length(stretches[n]) + 1
			wide_character[place] = characters[n]
		}
	}
	return wide_character[at]
}
