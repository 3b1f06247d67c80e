# Sifts the files of all the pattern checks in a survey: settles what is certain, and leaves the rest to scan.awk.
# The survey calls the first four functions, in this order. Checks with the same files share a selection, s.
#
# Writes TASK.sifted for each check, with these notes. N is the number of a pattern in its check.
#   undecided N PATH   the matcher has to look       lacks N PATH   the file should hold the pattern, and does not
#   found N            some file holds the pattern   binary COUNT   so many files were left out

BEGIN {
	FEW_PATTERNS = 16
	FEW_FILES = 32
}

function enlist_for_sifting(c, s,    list, count, n) {
	count = rows(c, "pattern", list)
	if (!reads_contents(c)) return
	sifted_selection[c] = s
	selection_size[s] = 0
	for (n = 1; n <= count; n++) {
		check_of_pattern[list[n]] = c
		number_of_pattern[list[n]] = n
		enlist_pattern(list[n], c, s)
	}
	if (has(c, "skip_binary")) {
		needs_starts[s] = 1
		start_bytes = BINARY_TEST_BYTES
	} else minds_binary_files = 1
}

function offer_for_sifting(s, kind, path) {
	if (!(s in selection_size)) return
	if (!(path in selections_of)) offered_path[++offered_count] = path
	selections_of[path] = selections_of[path] " " s
	selection_path[s, ++selection_size[s]] = path
	if (kind == "huge") is_huge[path] = 1
}

function sift_together(    paths, count, row, c) {
	count = offered_to(needs_starts, paths)
	peek_at_starts(paths, count)
	count = offered_to(end_patterns, paths)
	peek_at_ends(paths, count)
	sift_rare_patterns()
	for (row in is_sifted_alone) sift_whole_selection(row)
	for (c in sifted_selection) leave_sifted_notes(c)
}

# After sifting: whether no file is undecided, or lacks a pattern that it should hold.
function is_sifted_clean(c) { return c in sifted_selection && !(c in has_files_left) }

# -- Planning

function enlist_pattern(row, c, s) {
	if (is_rare_pattern(row, c)) {
		rare_patterns[s] = rare_patterns[s] " " row
		return
	}
	is_sifted_alone[row] = 1
	needs_starts[s] = 1 # if only to know UTF-16
	enlist_for_edges(row, s)
}

# Few files are expected to hold it, so its filter can share a pass of grep with others.
function is_rare_pattern(row, c) {
	return !must_be_in_each_file(c) && compiled(row, "filter") && !compiled(row, "ending")
}

function must_be_in_each_file(c) { return type[c] == "pattern_present" && !has(c, "match_any") }
function is_skipped_binary(c, path) { return path in is_binary && has(c, "skip_binary") }
function regex_in(row, key) { return cell[compiled(row, key), 1] "" }

# Fills `paths` with the files of the selections that are keys of `wanted`, and returns how many there are.
function offered_to(wanted, paths,    s, n, is_listed, count) {
	for (s in wanted)
		for (n = 1; n <= selection_size[s]; n++) {
			if (!(selection_path[s, n] in is_listed)) paths[++count] = selection_path[s, n]
			is_listed[selection_path[s, n]] = 1
		}
	return count + 0
}

# The rows that `by_selection` lists for any of these selections.
function patterns_for(selections, by_selection, list,    numbers, n, joined) {
	for (n = split(selections, numbers, " "); n > 0; n--)
		if (numbers[n] in by_selection) joined = joined by_selection[numbers[n]]
	return split(joined, list, " ")
}

# -- Rare patterns: one pass of grep for all of them, which leaves few files to tell them apart on

# Files that are in the same selections form a group, and have the same patterns.
function sift_rare_patterns(    n, path, group, size, member, list, total, paths, kept, count) {
	for (n = 1; n <= offered_count; n++) {
		path = offered_path[n]
		if (path in is_huge || (path in is_binary && !minds_binary_files)) continue
		group = selections_of[path]
		member[group, ++size[group]] = path
	}
	for (group in size) {
		total = patterns_for(group, rare_patterns, list)
		if (!total) continue
		for (n = 1; n <= size[group]; n++) paths[n] = member[group, n]
		# This pass also keeps the files that may be UTF-16, and a peek then tells which are.
		count = keep_possible(any_filter(list, 1, total) "|" UTF16_MARK_FILTER, paths, size[group], kept)
		peek_at_starts(kept, count)
		if (total == 1) settle_pattern(list[1], second_filter(list[1]), kept, count)
		else split_patterns(list, 1, total, kept, count)
	}
}

function split_patterns(list, first, last, paths, count,    middle) {
	if (last - first < FEW_PATTERNS && count <= FEW_FILES && settle_few(list, first, last, paths, count)) return
	middle = int((first + last) / 2)
	narrow_down(list, first, middle, paths, count)
	narrow_down(list, middle + 1, last, paths, count)
}

# Finds out which of the patterns from `first` to `last` each path may hold, by halves.
function narrow_down(list, first, last, paths, count,    kept) {
	count = keep_possible(any_filter(list, first, last), paths, count, kept)
	if (!count) return
	if (first < last) split_patterns(list, first, last, kept, count)
	else settle_pattern(list[first], second_filter(list[first]), kept, count)
}

# With few patterns and files, starting a tool costs more than its greps, so one call asks about every pattern.
function settle_few(list, first, last, paths, count,    filters, total, n, is_possible, p, kept, kept_count) {
	for (n = first; n <= last; n++) filters[++total] = regex_in(list[n], "filter")
	split("", is_possible)
	if (count && !try_each_filter(filters, total, paths, count, is_possible)) return 0
	for (n = first; n <= last; n++) {
		kept_count = 0
		for (p = 1; p <= count; p++) if ((n - first + 1, paths[p]) in is_possible) kept[++kept_count] = paths[p]
		settle_pattern(list[n], second_filter(list[n]), kept, kept_count)
	}
	return 1
}

# A pattern's filters are rows that follow each other. The shared passes use the first.
function second_filter(row) { return compiled(row, "filter") + 1 }

function any_filter(list, first, last,    n, filters) {
	for (n = first; n <= last; n++) filters = filters "|" regex_in(list[n], "filter")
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
	settle_pattern(row, compiled(row, "filter"), paths, count)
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

# Only pattern_present has proofs, so "found" is never a finding.
function record_verdict(row, path, verdict,    c) {
	c = check_of_pattern[row]
	if (is_skipped_binary(c, path)) return
	if (verdict == "found") {
		if (!(row in is_found_somewhere)) add_sifted_note(c, "found", number_of_pattern[row])
		is_found_somewhere[row] = 1
	} else if (verdict == "undecided" || must_be_in_each_file(c)) {
		add_sifted_note(c, verdict == "undecided" ? "undecided" : "lacks", number_of_pattern[row] " " path)
		has_files_left[c] = 1
	}
}

function add_sifted_note(c, word, text) {
	sifted_count[c]++
	sifted_word[c, sifted_count[c]] = word
	sifted_text[c, sifted_count[c]] = text
}

function count_skipped_binaries(c,    s, path, count) {
	if (!has(c, "skip_binary")) return 0
	s = sifted_selection[c]
	for (path in is_binary) if (index(selections_of[path] " ", " " s " ")) count++
	return count + 0
}

function leave_sifted_notes(c,    file, n) {
	file = scratch "/" value(c, "task") ".sifted"
	note(file, "binary", count_skipped_binaries(c))
	for (n = 1; n <= sifted_count[c]; n++) note(file, sifted_word[c, n], sifted_text[c, n])
	end_notes(file)
}
