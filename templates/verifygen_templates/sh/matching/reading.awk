# Makes each file in turn the text of text.awk, and then calls on_text(path). Writes no file.
#
# Most files are read through a feed. One that is UTF-16, or has bytes beyond ASCII under `raw`, needs every byte
# as it is, so it is read again through transcode.awk.

# Returns whether all could be read. Leaves out those in `unreadable`, and those for which wants_text(path) is false.
function read_files(paths, count,    n, small, small_count, first, last) {
	for (n = 1; n <= count; n++) {
		if (paths[n] in unreadable || !wants_text(paths[n])) continue
		if (!(paths[n] in is_large)) small[++small_count] = paths[n]
		else if (!read_in_parts(shell_word(paths[n]), paths[n])) return 0
	}
	for (first = 1; first <= small_count; first = last + 1) {
		last = batch_end(small, first, small_count)
		open_feed_of_files("cat", small, first, last)
		if (!read_texts(small, first, last)) return 0
	}
	return 1
}

# `words` name files for the shell, which together are one text. Without a path, that is always UTF-8.
function read_in_parts(words, path,    paths) {
	paths[1] = path
	open_feed("in_parts " words)
	return read_texts(paths, 1, 1)
}

function read_texts(paths, first, last,    n) {
	for (n = first; n <= last; n++) {
		if (!read_text(paths[n])) break
		on_text(paths[n])
	}
	while (read_feed() != "") continue
	return close_feed() && n > last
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
