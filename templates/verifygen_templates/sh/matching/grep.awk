# Asks grep which files match a filter or a proof. Writes JOB.ere and JOB.canary, and has samples written beside them.
# grep is trusted only as far as it has shown itself right on the samples. Beyond that, the matcher does the work.

BEGIN { UTF16_MARK_FILTER = "^(\377\376|\376\377)" }

# Fills `kept` with the paths that the filter cannot rule out, and returns how many there are.
function keep_possible(filter, paths, count, kept,    matched, is_answered, n, total) {
	is_answered = filter != "" && ask_grep(filter, paths, count, matched)
	for (n = 1; n <= count; n++)
		if (!is_answered || paths[n] in matched || !can_grep(paths[n])) kept[++total] = paths[n]
	return total + 0
}

# Marks in `proven` the paths in which the proof is found.
function prove_by_grep(proof, needs_whole_lines, paths, count, proven) {
	if (!count || !trusts_grep()) return
	if (!needs_whole_lines || grep_keeps_lines_whole) ask_grep(proof, paths, count, proven)
}

# grep cannot read UTF-16, and prints a name with a line feed as two.
function can_grep(path) { return !(path in is_utf16 || path in unreadable || index(path, "\n")) }

# Marks in `matched` the paths with a line that matches. Returns whether grep gave an answer.
function ask_grep(regex, paths, count, matched,    asked, total, answers, n) {
	for (n = 1; n <= count; n++) if (can_grep(paths[n])) asked[++total] = paths[n]
	if (!total || !trusts_grep()) return 0
	write_regex(regex "|\001canary")
	for (n = ask("matching", asked, total, answers); n > 0; n--) matched[answers[n]] = 1
	return !("refused" in matched)
}

function write_regex(regex) {
	print regex > (job ".ere")
	close(job ".ere")
}

# Whether grep reads bytes as they are, and knows all the syntax of filters and proofs. ugrep does not.
# Also sets grep_keeps_lines_whole: to BusyBox a line starts after NUL too, and to it and Apple's grep one ends there.
function trusts_grep(    names, n, is_matched) {
	if (grep_trust != "") return grep_trust == "trusted"
	print "\001canary" > (job ".canary")
	close(job ".canary")
	write_regex(UTF16_MARK_FILTER "|1[Aa][@-_]{2}([0-9\303][\200-\377]*){1,2}[^ -~]\t(\r|$)2$|4[^x]5|^6|7$|8($|[^x][.])")
	for (n = call_tool("matching_samples", names, 0); n > 0; n--) is_matched[substr(names[n], length(job ".") + 1)] = 1
	grep_trust = "utf16" in is_matched && "bytes" in is_matched && "across_nul" in is_matched ? "trusted" : "distrusted"
	if ("decoy" in is_matched) grep_trust = "distrusted"
	grep_keeps_lines_whole = !("start_after_nul" in is_matched || "end_before_nul" in is_matched)
	return grep_trust == "trusted"
}
