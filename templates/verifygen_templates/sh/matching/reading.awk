# Makes each file in turn the text of text.awk, and then calls on_text(path). Writes no file.
#
# Most files are read through a feed. One that is UTF-16, or has bytes beyond ASCII under `raw`, needs every byte
# as it is, so it is read again through transcode.awk.

function read_small_files(paths, count,    first, last) {
	for (first = 1; first <= count; first = last + 1) {
		last = batch_end(paths, first, count)
		open_feed_of_files("cat", paths, first, last)
		read_texts(paths, first, last)
	}
}

function read_large_file(path,    paths) {
	paths[1] = path
	open_feed("in_parts " shell_word(path))
	read_texts(paths, 1, 1)
}

# `words` name files for the shell. Together they are one text, which is always UTF-8.
function read_output(words,    paths) {
	paths[1] = ""
	open_feed("in_parts " words)
	read_texts(paths, 1, 1)
}

function read_texts(paths, first, last,    n) {
	for (n = first; n <= last; n++) {
		if (!read_text(paths[n])) break
		on_text(paths[n])
	}
	while (read_feed() != "") continue
	if (!close_feed() || n <= last) give_up_reading("cat, dd or tr")
}

# Returns whether the feed held all of it.
function read_text(path,    event, encoding) {
	start_text()
	event = read_feed()
	if (event == "bytes" && path != "" && !reads_raw && has_utf16_mark(feed_bytes)) encoding = "utf-16"
	for (; event == "bytes"; event = read_feed()) {
		if (reads_raw && feed_bytes ~ /[\200-\376]/) encoding = "latin-1"
		if (encoding == "") add_to_text(feed_bytes)
	}
	if (encoding != "") read_transcoded(path, encoding)
	finish_text()
	return event == "next"
}

function read_transcoded(path, encoding,    piece) {
	start_text()
	may_start_with_mark = 0
	start_transcoding(path, encoding)
	for (piece = next_transcoded(); piece != ""; piece = next_transcoded()) add_to_text(piece)
}
