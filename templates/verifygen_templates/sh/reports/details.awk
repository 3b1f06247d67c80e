# What every report for people says about one check, and about the whole run. Reads and writes no file.
# A function whose name ends in _lines gives whole lines, each with its line feed.

function is_left_out(c,    why) {
	why = is_skipped(c) ? summary[c] : ""
	return why == SAY_NOT_BY_TAGS || why == SAY_NOT_BY_ONLY || why == SAY_BY_SKIP_TAGS ||
		why == SAY_OTHER_SHARD || why == SAY_OUT_OF_SCOPE
}

# Whether it failed, is blocked, or is an unconfirmed manual check with a description to show.
function needs_attention(c) {
	return is_failure(c) || (is_skipped(c) && summary[c] == SAY_UNCONFIRMED && has(c, "description"))
}

# Puts `first` before the first line of the text, and `rest` before each of the others.
function as_lines(text, first, rest) {
	if (text == "") return ""
	text = printable(text)
	sub(/\n+$/, "", text)
	gsub(/\n/, "\n" rest, text)
	text = first text "\n"
	gsub(/ +\n/, "\n", text)
	return text
}

function as_line(text) { return as_lines(one_line(text)) }
function without_last_line_feed(lines) { return substr(lines, 1, length(lines) - 1) }

# What the check is for, why it did not pass, what it found, and what its command printed.
function check_lines(c,    lines) {
	lines = needs_attention(c) ? as_lines(value(c, "description")) : ""
	if (is_skipped(c)) return lines summary[c] "\n"
	lines = lines as_lines(error[c]) (reads_files(c) ? finding_lines(c) : "") tally_lines(c)
	if (!is_command(c)) return lines
	lines = lines as_lines(masked(value(c, "command")), "$ ", "> ")
	if (has_passed(c) || excerpt[c] == "") return lines as_lines(output[c], "| ", "| ")
	return lines as_lines(excerpt[c], "| ", "| ") as_lines(log_hint(c))
}

function log_hint(c,    lines_are_left_out) {
	lines_are_left_out = index(excerpt[c], substr(SAY_LEFT_OUT, index(SAY_LEFT_OUT, "}") + 1))
	if (!lines_are_left_out && !index(excerpt[c], SAY_LINE_GOES_ON)) return ""
	return log_of(task_of[c]) == "" ? SAY_REST_NOT_KEPT : fill(SAY_REST_IN_LOG, log_of(task_of[c]))
}

# Each pattern is named once, above its findings.
function finding_lines(c,    f, pattern, group_of, groups, group, text, g, lines) {
	for (f = 1; f <= findings[c]; f++) {
		pattern = finding_pattern[c, f]
		if (!(pattern in group_of)) {
			group_of[pattern] = ++groups
			group[groups] = as_line(fill(FINDING_HEADING[type[c]], pattern))
			if (finding_hint[c, f] != "") group[groups] = group[groups] as_line(fill(SAY_HINT, finding_hint[c, f]))
		}
		text = (c, f) in finding_text ? finding_text[c, f] : ""
		group[group_of[pattern]] = group[group_of[pattern]] as_line("  " place_of(c, f) "  " text)
	}
	for (g = 1; g <= groups; g++) lines = lines group[g]
	return lines more_lines(findings_total[c] - findings[c])
}

function more_lines(count) { return count > 0 ? "  " fill(SAY_AND_MORE, count) "\n" : "" }

# What the check counted: its tests, or its known findings.
function tally_of(c) { return has(c, "summary_kinds") ? tally_of_tests(c) : known_findings[c] ? tally_of_known(c) : "" }
function tally_of_known(c) { return fill(SAY_KNOWN_FINDINGS, counted(known_findings[c], "known finding")) }

function tally_of_tests(c,    counts) {
	if (split(test_counts[c], counts, " ")) return fill(SAY_TEST_COUNTS, counts[1], counts[2], counts[3])
	return kind_of(c) == "test" && has_passed(c) ? SAY_TESTS_NOT_COUNTED : ""
}

# The tally, and below it the names of the failing tests.
function tally_lines(c) { return as_line(tally_of(c)) (failing_tests[c] ? failing_test_lines(c) : "") }

function failing_test_lines(c,    lines, n, counts) {
	for (n = 1; n <= failing_tests[c]; n++) lines = lines as_line("  " failing_test[c, n])
	split(test_counts[c], counts, " ")
	return lines more_lines(counts[2] - failing_tests[c])
}

# One line for all the checks that were not selected, or "".
function left_out_sentence(    c, count, is_named, named) {
	for (c = 1; c <= checks; c++) {
		if (!is_left_out(c)) continue
		count++
		if (!is_named[summary[c]]++) named = named "; " summary[c]
	}
	return count ? fill(SAY_NOT_RUN, counted(count, "check"), substr(named, 3)) : ""
}

function yes_or_no(truth) { return truth ? "yes" : "no" }
function counts_sentence() { return fill(SAY_COUNTS, count_with["pass"] + 0, failures, count_with["skip"] + 0) }
function reads_only_changes(    words, texts) { return read_notes_if_any(scratch "/scope", words, texts) >= 0 }

# Adds to a completion that only the changed files were checked, if so.
function with_scope(text) { return reads_only_changes() ? fill(SAY_FOR_CHANGES, text) : text }
