# Sifts the files of all the pattern checks in a survey: settles what is certain, and leaves the rest to scan.awk.
# The survey calls the first four functions, in this order. Checks with the same files share a selection, s.
#
# Writes TASK.sifted for each check, with these notes. N is the number of a pattern in its check.
#   undecided N PATH   the matcher has to look       lacks N PATH   the file should hold the pattern, and does not
#   found N            some file holds the pattern   binary COUNT   so many files were left out

function enlist_for_sifting(c, s,    list, count, n) {
	count = rows(c, "pattern", list)
	if (!reads_contents(c)) return
	sifted_selection[c] = s
	selection_size[s] = 0
	for (n = 1; n <= count; n++) {
		check_of_pattern[list[n]] = c
		number_of_pattern[list[n]] = n
		enlist_pattern(list[n], c, s)
		some_check_has_patterns = 1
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
	if (kind == "large") is_large[path] = 1
	if (kind == "huge") is_huge[path] = 1
}

function sift_together(    paths, count, c) {
	count = offered_to(needs_starts, paths)
	peek_at_starts(paths, count)
	if (some_check_has_patterns) sift_patterns()
	for (c in sifted_selection) leave_sifted_notes(c)
}

# After sifting: whether no file is undecided, or lacks a pattern that it should hold.
function is_sifted_clean(c) { return c in sifted_selection && !(c in has_files_left) }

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
