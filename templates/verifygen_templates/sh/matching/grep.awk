# Asks grep which files match a filter or a proof. Writes JOB.ere and JOB.canary; its tools write samples.
# grep is trusted only as far as it has shown itself right on the samples. Beyond that, the matcher does the work.

BEGIN {
	WORTH_TWO_GREPS = 100 # files
	BY_LINE = "-aEl"
	BY_FILE = "-aElz"
	OR_CANARY[BY_LINE] = "|\001canary"
	LINE_FEED = "[^\001-\t\013-\377]" # A regex for grep cannot hold one, so it is named by what it is not.
	OR_CANARY[BY_FILE] = "|\001canary" LINE_FEED # which shows that -z works
	split("", has_nul_or_return)
	UTF16_MARK_FILTER = "^(\377\376|\376\377)"
	# Each alternative is for one of the samples in reading.tools.sh.
	PROBE = UTF16_MARK_FILTER # utf16
	PROBE = PROBE "|1[Aa][@-_]{2}([0-9\303][\200-\377]*){1,2}[^ -~]\t(\r|$)2$" # bytes; decoy has small z
	PROBE = PROBE "|4[^x]5" # not decoy, where a line feed is between them
	PROBE = PROBE "|^6|7$|8($|[^x][.])" # start_after_nul, end_before_nul, across_nul
}

# Fills `kept` with the paths that the filter cannot rule out, and returns how many there are.
# `kept` may be `paths` itself.
function keep_possible(filter, paths, count, kept,    may_match, n, total) {
	split("", may_match)
	if (is_quicker_in_awk(filter, count)) filter_in_awk(filter, paths, count, may_match)
	ask_grep(BY_LINE, filter, paths, count, may_match)
	for (n = 1; n <= count; n++)
		if (!is_denied(may_match, paths[n])) kept[++total] = paths[n]
	return total + 0
}

# The same for a whole_file_filter, which cannot judge a file with NUL or CR. Only GNU's grep is quicker than skim.awk.
function keep_possible_as_whole(filter, paths, count, kept,    has_match, n, total) {
	split("", has_match)
	if (count >= MANY_FILES && grep_version() ~ /GNU grep/) {
		ask_grep(BY_LINE, "[^\001-\014\016-\377]", paths, count, has_nul_or_return)
		ask_grep(BY_FILE, replace(filter, "\n", LINE_FEED) "|" UTF16_MARK_FILTER, paths, count, has_match)
	}
	for (n = 1; n <= count; n++)
		if (!is_denied(has_nul_or_return, paths[n]) || !is_denied(has_match, paths[n])) kept[++total] = paths[n]
	return total + 0
}

function is_denied(answers, path) { return path in answers && !answers[path] }

# Sets proven[path] to 1 where the proof is found.
function prove_by_grep(proof, needs_whole_lines, paths, count, proven) {
	if (!count || !trusts_grep()) return
	if (!needs_whole_lines || grep_keeps_lines_whole) ask_grep(BY_LINE, proof, paths, count, proven)
}

# It cannot read UTF-16, and prints a name with a line feed as two.
function suits_grep(path) { return !(path in is_utf16 || index(path, "\n")) }

# Sets has_match[path] to whether a line matches, for each path that has no answer yet and that suits grep.
function ask_grep(flags, regex, paths, count, has_match,    asked, total, names, is_named, n) {
	for (n = 1; n <= count; n++) if (!(paths[n] in has_match) && suits_grep(paths[n])) asked[++total] = paths[n]
	if (!total || !trusts_grep()) return
	write_regex(regex OR_CANARY[flags])
	n = total >= WORTH_TWO_GREPS ? ask_two_greps(flags, asked, total, names) : -1
	if (n < 0) n = ask("matching " flags, asked, total, names)
	for (; n > 0; n--) is_named[names[n]] = 1
	if ("refused" in is_named) return
	for (n = 1; n <= total; n++) if (!(asked[n] in unreadable)) has_match[asked[n]] = asked[n] in is_named
}

# As `ask`, with every other path for a second grep. Returns -1 at any failure, and leaves it to `ask` to find out why.
function ask_two_greps(flags, paths, count, names,    first, last, start, total) {
	total = 0
	for (first = 1; first <= count && total >= 0; first = last + 1) {
		last = batch_end(paths, first, count)
		start = "start_matching " flags every_other(paths, first, last)
		total = call_tool(start " && finish_matching " flags every_other(paths, first + 1, last), names, total)
	}
	return total
}

# As words for the shell. Halves would be less even, as large files tend to be neighbours.
function every_other(paths, first, last,    n, chosen, count) {
	for (n = first; n <= last; n += 2) chosen[++count] = paths[n]
	return count ? batch_words(chosen, 1, count, "") : ""
}

function write_regex(regex) {
	print regex > (job ".ere")
	close(job ".ere")
}

# Whether grep reads bytes as they are, and knows all the syntax of filters and proofs. ugrep does not.
# Also sets grep_keeps_lines_whole: Apple's grep ends a line at NUL, and some builds of BusyBox also start one there.
function trusts_grep(    names, n, is_matched, misses_nothing) {
	if (grep_trust != "") return grep_trust == "trusted"
	print "\001canary" > (job ".canary")
	close(job ".canary")
	write_regex(PROBE)
	for (n = call_tool("matching_samples", names, 0); n > 0; n--)
		is_matched[substr(names[n], length(job ".sample.") + 1)] = 1
	misses_nothing = "utf16" in is_matched && "bytes" in is_matched && "across_nul" in is_matched
	grep_trust = misses_nothing && !("decoy" in is_matched) ? "trusted" : "distrusted"
	grep_keeps_lines_whole = !("start_after_nul" in is_matched || "end_before_nul" in is_matched)
	return grep_trust == "trusted"
}
