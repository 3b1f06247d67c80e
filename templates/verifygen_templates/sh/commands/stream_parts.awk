# Reads any part of a command's stream, in memory that does not grow with it. A stream is named by its file in the
# scratch folder, such as "3.out". Its size is in stream_size; a short one may be held whole in short_stream.
# Places in a stream count from 0.

BEGIN {
	STREAM_BLOCK = 1048576 # bytes that one call of dd fetches
	STREAM_WINDOW = 16384 # bytes that are worked on at once, since work on a long string is slow in every awk
}

function stream_file(stream) { return scratch "/" stream }

function measure_stream(stream,    answer) {
	if (call_tool("stream_size " shell_word(stream_file(stream)), answer, 0) != 1) die("wc failed")
	stream_size[stream] = answer[1] + 0
}

# The bytes from `place` on: at least one, and at most a window.
function stream_window(stream, place,    block) {
	if (stream in short_stream) return substr(short_stream[stream], place + 1, STREAM_WINDOW)
	block = int(place / STREAM_BLOCK)
	if (stream != fetched_stream || block != fetched_block) fetch_block(stream, block)
	return substr(fetched_bytes, place % STREAM_BLOCK + 1, STREAM_WINDOW)
}

# The bytes from `place` to the end.
function stream_rest(stream, place,    bytes) {
	while (place + length(bytes) < stream_size[stream]) bytes = bytes stream_window(stream, place + length(bytes))
	return bytes ""
}

# Sets fetched_bytes. With a rare byte as RS, a block of text comes as one record.
function fetch_block(stream, block,    command, record, recent, expected) {
	command = TOOLS "stream_block " shell_word(stream_file(stream)) " " STREAM_BLOCK " " block
	fetched_bytes = ""
	RS = "\036"
	while ((command | getline record) > 0) {
		recent = recent record RS
		# Adding to a long string copies it, so that is done seldom.
		if (length(recent) > STREAM_WINDOW) {
			fetched_bytes = fetched_bytes recent
			recent = ""
		}
	}
	close(command)
	RS = "\n"
	fetched_bytes = fetched_bytes recent
	expected = stream_size[stream] - block * STREAM_BLOCK
	if (expected > STREAM_BLOCK) expected = STREAM_BLOCK
	# The tool's dot and one RS follow the block. So may more, if the command is still writing.
	if (length(fetched_bytes) < expected + 2) die("dd or tr failed")
	fetched_bytes = substr(fetched_bytes, 1, expected)
	fetched_stream = stream
	fetched_block = block
}
