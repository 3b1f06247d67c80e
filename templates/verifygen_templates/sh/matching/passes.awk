# The passes over the files by which sift.awk gets its verdicts, and which pass suits which pattern. Writes no file.
#
#   A pattern with a filter             shares one pass of grep with the others, and few files are left to tell apart
#   One with a whole_file_filter        shares a pass of grep -z; skim.awk then reads the files that are left
#   One that must be in each file,      has a look at the files' edges, and then greps of its own
#   or that is tied to the end
#   Any other of pattern_absent         is skimmed

BEGIN {
	FEW_PATTERNS = 16
	FEW_FILES = 32
}

function sift_patterns(    paths, count, row) {
	sift_groups() # This learns the encoding of its files on the way.
	count = offered_to(needs_encodings, paths)
	peek_at_starts(paths, count)
	count = offered_to(end_patterns, paths)
	peek_at_ends(paths, count)
	for (row in is_sifted_alone) sift_whole_selection(row)
	skim_queued_files()
	for (row in postponed_count) settle_postponed(row)
}

function enlist_pattern(row, c, s) {
	if (is_rare_pattern(row, c)) patterns_by_lines[s] = patterns_by_lines[s] " " row
	else if (compiled(row, "whole_file_filter")) patterns_by_whole_files[s] = patterns_by_whole_files[s] " " row
	else {
		is_sifted_alone[row] = 1
		if (is_only_skimmed(row, c)) return
		needs_encodings[s] = 1 # Neither grep nor a look at the end can judge UTF-16.
		enlist_for_edges(row, s)
		if (s in start_patterns) needs_starts[s] = 1
	}
}

# Few files are expected to hold it, so its filter can share a pass of grep with others.
function is_rare_pattern(row, c) {
	return !must_be_in_each_file(c) && compiled(row, "filter") && !compiled(row, "ending")
}

function is_only_skimmed(row, c) {
	return type[c] == "pattern_absent" && !compiled(row, "filter") && !compiled(row, "ending")
}

# -- Shared passes

# Files that are in the same selections form a group, and have the same patterns.
function sift_groups(    n, path, group, size, member, paths) {
	for (n = 1; n <= offered_count; n++) {
		path = offered_path[n]
		if (path in is_huge || (path in is_binary && !minds_binary_files)) continue
		group = selections_of[path]
		member[group, ++size[group]] = path
	}
	for (group in size) {
		for (n = 1; n <= size[group]; n++) paths[n] = member[group, n]
		sift_by_lines(group, paths, size[group])
		sift_as_whole_files(group, paths, size[group])
	}
}

function sift_by_lines(group, paths, count,    list, total, kept, kept_count, n) {
	total = patterns_for(group, patterns_by_lines, list)
	if (!total) return
	# This pass also keeps the files that may be UTF-16, and a peek then tells which are.
	kept_count = keep_possible(any_of("filter", list, 1, total) "|" UTF16_MARK_FILTER, paths, count, kept)
	peek_at_starts(kept, kept_count)
	for (n = 1; n <= count; n++) has_known_encoding[paths[n]] = 1
	if (total == 1) settle_pattern(list[1], second_filter(list[1]), kept, kept_count)
	else split_patterns(list, 1, total, kept, kept_count)
}

function sift_as_whole_files(group, paths, count,    list, n, shared, total) {
	for (n = patterns_for(group, patterns_by_whole_files, list); n > 0; n--) {
		if (cell[compiled(list[n], "whole_file_filter"), 2] == "alone") pass_whole_files(list, n, n, paths, count)
		else shared[++total] = list[n]
	}
	if (total) pass_whole_files(shared, 1, total, paths, count)
}

function pass_whole_files(list, first, last, paths, count,    kept) {
	count = keep_possible_as_whole(any_of("whole_file_filter", list, first, last), paths, count, kept)
	for (; first <= last; first++) settle_after_skimming(list[first], kept, count)
}

# With few patterns and files, starting a grep for each costs more than to skim the files.
function split_patterns(list, first, last, paths, count,    middle) {
	if (last - first < FEW_PATTERNS && count <= FEW_FILES) {
		for (; first <= last; first++) settle_after_skimming(list[first], paths, count)
		return
	}
	middle = int((first + last) / 2)
	narrow_down(list, first, middle, paths, count)
	narrow_down(list, middle + 1, last, paths, count)
}

# Finds out which of the patterns from `first` to `last` each path may hold, by halves.
function narrow_down(list, first, last, paths, count,    kept) {
	count = keep_possible(any_of("filter", list, first, last), paths, count, kept)
	if (!count) return
	if (first < last) split_patterns(list, first, last, kept, count)
	else settle_pattern(list[first], second_filter(list[first]), kept, count)
}

# A pattern's filters are rows that follow each other. The shared passes use the first.
function second_filter(row) { return compiled(row, "filter") + 1 }

function any_of(key, list, first, last,    n, filters) {
	for (n = first; n <= last; n++) filters = filters "|" regex_in(list[n], key)
	return substr(filters, 2)
}

# -- One pattern at a time

function sift_whole_selection(row,    c, s, usual, n, path, paths, count) {
	c = check_of_pattern[row]
	s = sifted_selection[c]
	usual = must_be_in_each_file(c) ? "found" : "absent" # which needs no note
	for (n = 1; n <= selection_size[s]; n++) {
		path = selection_path[s, n]
		if (path in is_huge) continue
		if (!((row, path) in edge_verdict)) paths[++count] = path
		else if (edge_verdict[row, path] != usual) record_verdict(row, path, edge_verdict[row, path])
	}
	if (is_only_skimmed(row, c)) settle_after_skimming(row, paths, count)
	else settle_pattern(row, compiled(row, "filter"), paths, count)
}

function settle_after_skimming(row, paths, count,    n) {
	for (n = 1; n <= count; n++) {
		if (is_skipped_binary(check_of_pattern[row], paths[n])) continue
		postponed_path[row, ++postponed_count[row]] = paths[n]
		queue_for_skimming(row, paths[n])
	}
}

# A file that skimming has ruled out needs no note, since no such pattern has to be in each file.
function settle_postponed(row,    n, paths, count, first_filter) {
	for (n = 1; n <= postponed_count[row]; n++)
		if (!((row, postponed_path[row, n]) in is_ruled_out)) paths[++count] = postponed_path[row, n]
	first_filter = compiled(row, "filter") # A file that holds the locator would nearly always pass it.
	settle_pattern(row, first_filter && compiled(row, "locator") ? second_filter(row) : first_filter, paths, count)
}

# Gives each path a verdict: by the proof, else by the filters in the rows from `filter_row` on, and else "undecided".
function settle_pattern(row, filter_row, paths, count,    proof, proven, rest, rest_count, is_kept, n) {
	proof = compiled(row, "proof")
	if (proof) prove_by_grep(cell[proof, 1], cell[proof, 2] == "whole_lines", paths, count, proven)
	for (n = 1; n <= count; n++) {
		if (proven[paths[n]]) record_verdict(row, paths[n], "found")
		else if (!is_skipped_binary(check_of_pattern[row], paths[n])) rest[++rest_count] = paths[n]
	}
	if (rest_count) pass_through_filters(filter_row, rest, rest_count, is_kept)
	for (n = 1; n <= rest_count; n++) record_verdict(row, rest[n], rest[n] in is_kept ? "undecided" : "absent")
}

function pass_through_filters(filter_row, paths, count, is_kept,    kept, n) {
	for (n = 1; n <= count; n++) kept[n] = paths[n]
	for (; count && row_key[filter_row] == "filter"; filter_row++)
		count = keep_possible(cell[filter_row, 1], kept, count, kept)
	for (n = 1; n <= count; n++) is_kept[kept[n]] = 1
}
