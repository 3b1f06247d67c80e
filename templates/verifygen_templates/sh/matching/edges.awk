# Peeks at the first or last bytes of many files at once, and hands them to edge_verdicts.awk. Writes no file.

# `edge` is "starts" or "ends", which are tools in tools.sh. A path that cannot be read is marked in `unreadable`.
function peek_at(edge, size, paths, count,    first, last, slow_tool) {
	slow_tool = edge == "starts" ? "starts_one_by_one" : "ends_one_by_one"
	for (first = 1; first <= count; first = last + 1) {
		last = batch_end(paths, first, count)
		if (peek_at_batch(edge, edge, size, paths, first, last)) continue
		if (mark_unreadable(paths, first, last) && peek_at_batch(edge, edge, size, paths, first, last)) continue
		if (peek_at_batch(edge, slow_tool, size, paths, first, last)) continue
		give_up_reading("dd, tail or tr")
	}
}

# head and tail print "==> NAME <==" above each file. JOB.next goes first as well, which shows how its own heading
# is spelled. Nothing is handed on unless all of the batch was read as expected.
function peek_at_batch(edge, tool, size, paths, first, last,    printed, total, event, trailer, n, part, bytes) {
	open_feed_of_files(tool " " size " \"$n\"", paths, first, last)
	total = 0
	for (event = read_feed(); event != ""; event = read_feed()) {
		if (event == "next") total++
		else printed[total] = printed[total] feed_bytes
	}
	if (!close_feed() || printed[0] !~ /^==> .* <==\n$/) return 0
	trailer = "\n" printed[0]
	for (n = first; n <= last; n++) {
		if (paths[n] in unreadable) continue
		part++
		if (part >= total || !cut_out_edge(printed[part], paths[n], trailer)) return 0
		bytes[n] = edge_bytes
	}
	for (n = first; n <= last; n++) if (n in bytes) on_edge(edge, paths[n], bytes[n])
	return 1
}

# Sets edge_bytes to what stands between the path's heading and the trailer. Returns whether both were there.
function cut_out_edge(printed, path, trailer,    name_end, heading_end, size) {
	name_end = length("\n==> " path)
	heading_end = index(substr(printed, name_end + 1), " <==\n")
	if (!heading_end) return 0
	heading_end += name_end + length("<==\n")
	size = length(printed) - heading_end - length(trailer)
	edge_bytes = substr(printed, heading_end + 1, size)
	return size >= 0 && substr(printed, heading_end + size + 1) == trailer
}
