# Prints the lines that a running command has finished since the last call. TASK.live remembers where that one
# stopped, and TASK.enough tells the shell to call no more. The environment gives the task and the sizes of its streams.

BEGIN {
	MOST_LIVE_BYTES = 1000000 # for each check
	live_task = ENVIRON["vg_task"]
	live_in_actions = ENVIRON["GITHUB_ACTIONS"] == "true"
	if (ENVIRON["vg_jobs"] + 0 > 1) live_prefix = "[" ENVIRON["vg_id"] "] "
	else if (live_in_actions) live_prefix = "| "
	show_new_lines(scratch "/" live_task ".live", ENVIRON["vg_is_last"] != "")
}

function show_new_lines(file, is_last,    sizes, streams, n) {
	split(ENVIRON["vg_sizes"], sizes, " ")
	split(live_task ".out " live_task ".err", streams, " ")
	recall_places(file)
	for (n = 1; n <= 2; n++) {
		stream_size[streams[n]] = sizes[n] + 0
		show_stream(streams[n], is_last)
	}
	note(file, "printed", live_bytes + 0)
	for (n = 1; n <= 2; n++) remember_place(file, streams[n])
	end_notes(file)
}

function show_stream(stream, is_last,    bytes) {
	while (live_place[stream] + 0 < stream_size[stream]) {
		bytes = stream_window(stream, live_place[stream] + 0)
		live_place[stream] += length(bytes)
		show_piece(stream, bytes, 0)
	}
	if (is_last) show_piece(stream, "", 1)
}

function show_piece(stream, bytes, is_last,    lines, total, n) {
	total = finish_lines(stream, masked_piece(stream, bytes, is_last), is_last, lines)
	for (n = 1; n <= total; n++) {
		if (live_bytes >= MOST_LIVE_BYTES) {
			end_notes(scratch "/" live_task ".enough")
			print_live(fill(SAY_LIVE_ENOUGH, ENVIRON["vg_id"]))
			exit
		}
		print_live(live_prefix shown_line(lines[n] ""))
	}
}

function print_live(line) {
	if (live_in_actions) line = replace(line, "##[", "## [")
	print line
	live_bytes += length(line) + 1
}

# All that secrets.awk and stream_lines.awk hold back of a stream, in notes that are named STREAM:WHAT.
function remember_place(file, stream) {
	note(file, stream ":place", live_place[stream] + 0)
	note(file, stream ":undecided", undecided_end[stream] "")
	note(file, stream ":hidden", hidden_start[stream] + 0)
	note(file, stream ":open", open_line[stream] "")
	note(file, stream ":cr", ended_in_cr[stream] + 0)
}

function recall_places(file,    words, texts, n, parts, stream) {
	for (n = read_notes_if_any(file, words, texts); n > 0; n--) {
		split(words[n], parts, ":")
		stream = parts[1]
		if (words[n] == "printed") live_bytes = texts[n] + 0
		else if (parts[2] == "place") live_place[stream] = texts[n] + 0
		else if (parts[2] == "undecided") undecided_end[stream] = texts[n]
		else if (parts[2] == "hidden") hidden_start[stream] = texts[n] + 0
		else if (parts[2] == "open") open_line[stream] = texts[n]
		else if (parts[2] == "cr") ended_in_cr[stream] = texts[n] + 0
	}
}
