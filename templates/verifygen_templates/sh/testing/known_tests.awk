# Holds a run to the tests that the baseline knows, or leaves new entries for --update-baseline.
# Reads TASK.cases, adds to TASK.tests, and exits with FAILED if known tests did not run.

BEGIN {
	# The kinds of entries. A runner words a name differently in JUnit and in its output, so those are kept apart.
	FROM_RESULTS = "test"
	FORMAT_1 = "test-1"
	BY_NUMBER = "tests"
	split(FORMAT_1 " " FROM_RESULTS " test-printed", KINDS_BY_NAME, " ")

	read_judgement()
	read_cases()
	if (updates_baseline()) leave_known_tests()
	else if (exited_well && (ran_count != "" || !has(THIS_CHECK, "results"))) compare_with_known()
	end_notes(TESTS_NOTES)
	exit is_unearned ? FAILED : PASSED
}

# Copies the notes of judge.awk, so that more can follow. `ran_count` is "" if the tests were not counted.
function read_judgement(    words, texts, count, n, numbers) {
	ran_count = ""
	count = read_notes(TESTS_NOTES, words, texts)
	for (n = 1; n <= count; n++) {
		note(TESTS_NOTES, words[n], texts[n])
		if (words[n] == "problem") is_unearned = 1
		if (words[n] == "contradiction") is_contradicted = 1
		if (words[n] == "counts" && split(texts[n], numbers, " ")) ran_count = numbers[1] + numbers[2]
	}
}

# `run_kind` is that of the entries that this run can give by name, or "".
function read_cases(    words, texts, n, fields) {
	cases = read_notes_if_any(job ".cases", words, texts) - 1
	run_kind = cases >= 0 && ran_count != "" ? texts[1] : ""
	for (n = 1; n <= cases; n++) {
		split(texts[n + 1], fields, "\t")
		is_skipped_case[n] = words[n + 1] == "skipped"
		suite_of[n] = fields[2] ""
		title_of_case[n] = fields[3] ""
		short_name_of[n] = fields[4] ""
		# Those that `may_skip` matches are neither stored nor counted, or one could stand in for another case.
		is_required_case[n] = fields[1] + 0 && !may_skip(joined_name(fields[2], fields[3])) && !may_skip(fields[4])
	}
}

function may_skip(test_name,    pattern_rows, n) {
	for (n = rows(THIS_CHECK, "may_skip", pattern_rows); n > 0; n--)
		if (is_found_in(pattern_rows[n], test_name "")) return 1
	return 0
}

# A run that failed or was not counted may have stopped early, so it adds tests and forgets none.
function leave_known_tests(    forgets, n) {
	forgets = exited_well && !is_contradicted && ran_count != ""
	for (n = 1; n in KINDS_BY_NAME; n++) leave_entries_of(KINDS_BY_NAME[n], forgets)
	leave_entries_of(BY_NUMBER, forgets)
	end_entries()
}

function leave_entries_of(kind, forgets,    times, old_times, n, test_name) {
	split("", times)
	split("", old_times)
	for (n = 1; kind == run_kind && n <= cases; n++)
		if (is_required_case[n] && !is_skipped_case[n]) times[storable_name(suite_of[n], title_of_case[n])]++
	if (kind == BY_NUMBER && run_kind == "" && !keeps_names) times[""] = ran_count + 0
	if (!forgets && read_baseline(kind, old_times)) keeps_names = 1
	for (test_name in old_times)
		if (old_times[test_name] > times[test_name]) times[test_name] = old_times[test_name]
	for (test_name in times) leave_entry(kind, test_name, times[test_name])
}

# By name where the run has names of the same kind as the baseline, and otherwise by number.
function compare_with_known(    known, known_number, n, kind, total, new_here, new_tests) {
	split("", gone)
	split("", not_run)
	split("", known)
	known_number = read_baseline(BY_NUMBER, known)
	new_tests = ""
	for (n = 1; n in KINDS_BY_NAME; n++) {
		kind = KINDS_BY_NAME[n]
		split("", known)
		total = read_baseline(kind, known)
		if (total && (kind == run_kind || (kind == FORMAT_1 && run_kind == FROM_RESULTS))) {
			new_here = compare_names(kind, known)
			if (new_tests == "" || new_here < new_tests) new_tests = new_here
		} else if (total > known_number) known_number = total
	}
	add_lost_tests(SAY_KNOWN_TESTS_GONE, some_names(gone))
	add_lost_tests(SAY_KNOWN_TESTS_SKIPPED, some_names(not_run))
	compare_number(known_number)
	if (new_tests == "") new_tests = ran_count - known_number
	if (new_tests > 0 && !is_unearned)
		note(TESTS_NOTES, "warning", fill(SAY_NEW_TESTS, counted_tests(new_tests, "new test")))
}

function add_lost_tests(sentence, names) {
	if (names != "") add_test_problem(fill(sentence, names))
}

function compare_number(known_number) {
	if (ran_count == "" && known_number)
		add_test_problem(fill(SAY_CANNOT_COUNT, fill(SAY_BASELINE_KNOWS, counted_tests(known_number, "test"))))
	else if (ran_count != "" && ran_count < known_number)
		add_test_problem(fill(SAY_FEWER_THAN_KNOWN, counted_tests(ran_count, "test"), in_digits(known_number)))
}

# Adds to `gone` and `not_run`, and returns how many tests the entries do not account for.
function compare_names(kind, entries,    known, ran, skipped, test_name, found, unaccounted) {
	split("", known)
	split("", ran)
	split("", skipped)
	# Format 1 compared whole names, each masked with the secrets of the present run.
	for (test_name in entries) known[kind == FORMAT_1 ? masked(test_name) : test_name] += entries[test_name]
	unaccounted = tally_cases(kind, ran, skipped)
	for (test_name in known) {
		found = test_name in ran ? ran[test_name] : 0
		if (kind != FORMAT_1 && index(test_name, SAY_MASK)) found += tests_that_fit(test_name, known, ran)
		unaccounted -= found < known[test_name] ? found : known[test_name]
		if (found >= known[test_name] || may_skip(test_name)) continue
		if (test_name in skipped) not_run[lost_test(test_name, found, known[test_name])] = 1
		else gone[lost_test(test_name, found, known[test_name])] = 1
	}
	return unaccounted
}

# Fills `ran` and `skipped` by name, and returns how many ran.
function tally_cases(kind, ran, skipped,    n, test_name, total) {
	for (n = 1; n <= cases; n++) {
		if (kind != FORMAT_1 && !is_required_case[n]) continue
		test_name = kind == FORMAT_1 ? masked(short_name_of[n]) : known_name(suite_of[n], title_of_case[n])
		if (is_skipped_case[n]) skipped[test_name] = 1
		else ran[test_name]++
		total += !is_skipped_case[n]
	}
	return total + 0
}

# A name with a mask also takes the tests that fit it, unless their own name accounts for them.
function tests_that_fit(stored_name, known, ran,    test_name, surplus, total) {
	for (test_name in ran) {
		surplus = ran[test_name] - (test_name in known ? known[test_name] : 0)
		if (surplus > 0 && fits_mask(stored_name, test_name)) total += surplus
	}
	return total + 0
}

function lost_test(test_name, found, known_times) {
	return found ? fill(SAY_FEWER_CASES, as_quote(test_name), known_times - found, known_times) : as_quote(test_name)
}
