# Reads files as Python would, and calls on_text for each. Positions count characters from 0.
#
# The skeleton has one byte for each character: ASCII as it is, \377 for NUL, and WIDE for any other.
# The shadow is that in lower case. Both are kept in blocks, as substr costs a whole string in some awks.

BEGIN { WIDE = "\375" }

function read_small(paths, count,    first, last) {
	printf "\036%s\036", "next " job > (job ".next")
	close(job ".next")
	for (first = 1; first <= count; first = last + 1) {
		last = batch_end(paths, first, count)
		read_stream("n=$vg_job.next && small_files" batch_words(paths, first, last, " \"$n\""), paths, first, last)
	}
}

function read_large(words, path,    paths) {
	paths[1] = path
	read_stream("large_file " words, paths, 1, 1)
}

function read_stream(words, paths, first, last,    command, record, glue) {
	command = TOOLS words
	forget_text()
	for (RS = "\036"; (command | getline record) > 0 && record != "finished " job; )
		if (record == "next " job) {
			add_piece("", 1)
			on_text(paths[first++])
			forget_text()
			glue = ""
		} else if (record == "more " job) glue = ""
		else { add_piece(glue record); glue = RS }
	RS = "\n"
	close(command)
	if (record != "finished " job || first <= last) die("a file went away, or cat, dd or tr failed")
}

function forget_text() {
	split("", skeleton)
	split("", shadow)
	split("", source)
	origin[block = blocks = 1] = text_size = window_start = window_end = decoded_block = after_return = pieces = 0
	carried = ""
}

function add_piece(bytes, is_last,    half, text, folded, tail) {
	if ((half = int(length(bytes) / 2)) > 3000) {
		add_piece(substr(bytes, 1, half))
		return add_piece(substr(bytes, half + 1))
	}
	bytes = carried bytes
	if (!pieces++) sub(/^\357\273\277/, "", bytes)
	if (index(bytes, "\033") && ++escapes && strips_colour) gsub(COLOUR_CODE, "", bytes)
	# What the piece ends in the middle of waits for the next one.
	tail = substr(bytes, length(bytes) > 300 ? length(bytes) - (strips_colour ? 300 : 3) : 1)
	carried = !is_last && match(tail, /(\033[^\033\n]*\033?|[\302-\364][\200-\277]*)$/) ? substr(tail, RSTART) : ""
	text = bytes = substr(bytes, 1, length(bytes) - length(carried))
	if (length(skeleton[blocks]) > 1000) origin[++blocks] = text_size
	if (bytes ~ /[\200-\376]/) {
		source[blocks] = source[blocks] " " bytes
		text = narrowed(bytes)
		# Four wide characters equal i, s or k when case is ignored.
		if (gsub(/\304[\260\261]/, "i", bytes) + gsub(/\305\277/, "s", bytes) + gsub(/\342\204\252/, "k", bytes))
			folded = with_line_feeds(narrowed(bytes))
	}
	tail = substr(text, length(text))
	text_size += length(text = with_line_feeds(text))
	if (tail != "") after_return = tail == "\r"
	skeleton[blocks] = skeleton[blocks] text
	shadow[blocks] = shadow[blocks] tolower(folded == "" ? text : folded)
}

function narrowed(bytes) {
	gsub(UTF8_2, WIDE, bytes)
	if (bytes !~ /[\200-\374\376]/) return bytes
	gsub(UTF8_3, WIDE, bytes)
	gsub(UTF8_4, WIDE, bytes)
	gsub(/[\200-\374\376]+/, "", bytes)
	return bytes
}

function with_line_feeds(text) {
	if (after_return) sub(/^\n/, "", text)
	if (index(text, "\r")) gsub(/\r\n?/, "\n", text)
	return text
}

# Also moves the windows to the position. They reach a little into the next block.
function char_at(at) {
	if (at < window_start || at >= window_end) {
		while (block < blocks && at >= origin[block + 1]) block++
		while (at < origin[block]) block--
		window_start = origin[block]
		window_end = block < blocks ? origin[block + 1] : text_size + 1
		window = skeleton[block] substr(skeleton[block + 1], 1, 256)
		shadow_window = shadow[block] substr(shadow[block + 1], 1, 256)
	}
	return substr(window, at - window_start + 1, 1)
}

function code_at(at,    char, bytes, rest, place, step, n) {
	if ((char = char_at(at)) != WIDE) return byte_code[char] % 255
	if (decoded_block != block) {
		split("", wide_code)
		bytes = source[decoded_block = block]
		place = window_start - 1
		for (rest = skeleton[block]; (step = index(rest, WIDE)) > 0; rest = substr(rest, step + 1)) {
			match(bytes, UTF8)
			char = byte_code[substr(bytes, RSTART, 1)] % (RLENGTH == 2 ? 32 : RLENGTH == 3 ? 16 : 8)
			for (n = 1; n < RLENGTH; n++) char = char * 64 + byte_code[substr(bytes, RSTART + n, 1)] % 64
			wide_code[place += step] = char
			bytes = substr(bytes, RSTART + RLENGTH)
		}
	}
	return wide_code[at]
}

function newlines(from, to,    count, part) {
	for (; from < to; from = window_end) {
		char_at(from)
		part = substr(window, from - window_start + 1, (to < window_end ? to : window_end) - from)
		count += gsub(/\n/, "", part)
	}
	return count + 0
}
