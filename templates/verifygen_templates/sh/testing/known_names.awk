# Holds the tests in times_run and was_skipped to those that the baseline knows by name.
# Reads the task's entries, or writes TASK.entries.

function leave_known_names(    test_name) {
	for (test_name in times_run) leave_entry(BY_NAME, test_name, times_run[test_name])
	end_entries()
}

# A check that has only just gained `results` is still held to the number.
function compare_known_names(ran_count,    entries, test_name, times_known, has_names, gone, skipped, still_run) {
	read_baseline(BY_NAME, entries)
	for (test_name in entries) {
		times_known[masked(test_name)] += entries[test_name]
		has_names = 1
	}
	if (!has_names) return compare_known_number(ran_count)

	new_tests = ran_count
	split("", gone)
	split("", skipped)
	for (test_name in times_known) {
		still_run = test_name in times_run ? times_run[test_name] : 0
		new_tests -= still_run < times_known[test_name] ? still_run : times_known[test_name]
		if (still_run >= times_known[test_name] || may_skip(test_name)) continue
		if (test_name in was_skipped) skipped[as_quote(test_name)] = 1
		else gone[as_quote(test_name)] = 1
	}
	add_lost_tests(SAY_KNOWN_TESTS_GONE, some_names(gone))
	add_lost_tests(SAY_KNOWN_TESTS_SKIPPED, some_names(skipped))
}

function add_lost_tests(sentence, names) {
	if (names != "") add_shortfall(fill(sentence, names))
}

function may_skip(test_name,    pattern_rows, n) {
	for (n = rows(THIS_CHECK, "may_skip", pattern_rows); n > 0; n--)
		if (is_found_in(pattern_rows[n], test_name "")) return 1
	return 0
}
