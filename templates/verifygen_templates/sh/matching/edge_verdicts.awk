# Judges files by their first and last bytes, for sift.awk. Reads and writes no file itself.
# Marks paths in is_utf16 and is_binary, and sets edge_verdict[row, path] to "found" or "absent" where that is certain.
#
# Most files start and end alike, and BusyBox compiles a regex at each use, so answers are remembered.

BEGIN {
	FEWEST_EDGE_BYTES = 32 # enough for a mark
	PROOF_BYTES = 1024
	BINARY_TEST_BYTES = 8000
	REMEMBERED_END = 3
	start_bytes = FEWEST_EDGE_BYTES
}

# Lists the pattern in start_patterns or end_patterns, if that edge of the selection's files can settle it.
function enlist_for_edges(row, s) {
	reads_raw_edges[row] = has(check_of_pattern[row], "raw")
	ending_filter[row] = regex_in(row, "ending")
	end_proof[row] = regex_in(row, "end_proof")
	start_proof[row] = regex_in(row, "start_proof")
	if (ending_filter[row] != "" || end_proof[row] != "") end_patterns[s] = end_patterns[s] " " row
	if (start_proof[row] == "") return
	start_patterns[s] = start_patterns[s] " " row
	if (start_bytes < PROOF_BYTES) start_bytes = PROOF_BYTES
}

function peek_at_starts(paths, count,    unseen, total, n) {
	for (n = 1; n <= count; n++) if (!(paths[n] in has_known_encoding)) unseen[++total] = paths[n]
	peek_at("starts", start_bytes, unseen, total)
}

function peek_at_ends(paths, count) { peek_at("ends", FEWEST_EDGE_BYTES, paths, count) }

# Called by edges.awk.
function on_edge(edge, path, bytes) {
	if (edge == "starts") on_start(path, bytes)
	else if (!(path in is_utf16)) on_end(path, bytes)
}

function on_start(path, bytes,    list, n, row, text) {
	has_known_encoding[path] = 1
	if (has_utf16_mark(bytes)) {
		is_utf16[path] = 1
		return
	}
	if (index(bytes, "\377")) is_binary[path] = 1
	bytes = substr(bytes, 1, PROOF_BYTES)
	text = as_searched(bytes)
	for (n = patterns_for(selections_of[path], start_patterns, list); n > 0; n--) {
		row = list[n]
		if (start_proves(row, reads_raw_edges[row] ? bytes : text)) edge_verdict[row, path] = "found"
	}
}

function start_proves(row, text) {
	if (row in proving_start && starts_with(text, proving_start[row])) return 1
	if (!match(text, start_proof[row])) return 0
	proving_start[row] = substr(text, 1, RSTART + RLENGTH - 1)
	return 1
}

function on_end(path, bytes,    list, n, row, text, searched) {
	text = as_searched(bytes)
	for (n = patterns_for(selections_of[path], end_patterns, list); n > 0; n--) {
		row = list[n]
		searched = reads_raw_edges[row] ? bytes : text
		if (end_proof[row] != "" && searched ~ end_proof[row]) edge_verdict[row, path] = "found"
		else if (end_rules_out(row, searched)) edge_verdict[row, path] = "absent"
	}
}

function end_rules_out(row, text,    very_end) {
	very_end = length(text) > REMEMBERED_END ? substr(text, length(text) - REMEMBERED_END + 1) : text
	if (!((row, very_end) in is_wrong_end)) is_wrong_end[row, very_end] = !may_end_with(row, very_end)
	return is_wrong_end[row, very_end] || !may_end_with(row, text)
}

function may_end_with(row, text) {
	sub(/^.*[\200-\377]/, "", text)
	return tolower(text) ~ (ending_filter[row] "$")
}

# As far as its ASCII goes, which is all that the regexes for edges look at.
function as_searched(bytes) {
	if (index(bytes, "\r")) gsub(/\r\n?/, "\n", bytes)
	return substr(bytes, 1, 3) == "\357\273\277" ? substr(bytes, 4) : bytes
}
