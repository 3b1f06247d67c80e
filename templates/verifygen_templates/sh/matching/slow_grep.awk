# Applies a filter in awk, where grep is known to be slow at it. Writes no file.
#
# BSD's and Apple's grep take as long again for each alternative, and their awk does not. BusyBox's grep takes several
# times as long as its awk, unless the regex is long: that awk compiles it anew for each file.

BEGIN {
	MANY_FILES = 50
	LONG_FILTER = 800
}

function is_quicker_in_awk(filter, count,    is_long, has_intervals, is_worth_asking) {
	is_long = length(filter) > LONG_FILTER
	has_intervals = "aa" ~ "^(a){2}$"
	is_worth_asking = version_of_grep != "" || count >= MANY_FILES || is_long
	if (!has_intervals || !is_worth_asking) return 0
	return grep_version() ~ /BSD/ || (grep_version() ~ /BusyBox/ && !is_long)
}

function grep_version(    lines, n) {
	if (version_of_grep == "")
		for (n = call_tool("grep_version", lines, 0); n > 0; n--) version_of_grep = lines[n] " " version_of_grep
	return version_of_grep
}

# Sets may_match[path] to 1 or 0. It leaves out what it cannot judge: a file with NUL or another byte that a feed
# does not carry as it is, and a whole batch if one of its files cannot be read.
function filter_in_awk(filter, paths, count, may_match,    first, last) {
	# awk sees a whole file at once, so a line also starts and ends at a line feed.
	filter = replace(replace(filter, "(^|\r)", "(^|[\r\n])"), "(\r|$)", "([\r\n]|$)")
	for (first = 1; first <= count; first = last + 1) {
		last = batch_end(paths, first, count)
		filter_batch_in_awk(filter, paths, first, last, may_match)
	}
}

function filter_batch_in_awk(filter, paths, first, last, may_match,    n, pieces, is_match, answers) {
	open_feed_of_files("cat 2>/dev/null", paths, first, last)
	for (n = first; n <= last; n++) {
		if (paths[n] in unreadable) continue
		for (pieces = 0; read_feed() == "bytes"; pieces++) is_match = feed_bytes ~ filter
		if (pieces == 1 && feed_bytes !~ /[\373-\377]/) answers[n] = is_match
	}
	while (read_feed() != "") continue
	if (close_feed()) for (n in answers) may_match[paths[n]] = answers[n]
}
