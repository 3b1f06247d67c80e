# Decides what a command proved about its tests. Reads its summary lines from standard input, and TASK.results if
# the check has `results`. Writes TASK.tests for the report. Exits with FAILED if an exit status of 0 was not earned.

BEGIN {
	TESTS_NOTES = job ".tests"
	has_results = has(THIS_CHECK, "results")
	asks_for_proof = has_results || has(THIS_CHECK, "min_tests")
	exited_well = ENVIRON["vg_command_outcome"] == "pass"
	reads_kind[value(THIS_CHECK, "kind")] = 1
	if (asks_for_proof) reads_kind["test"] = 1

	read_output()
	settle_tallies()
	if (has_results) take_results()
	else take_summary()
	note_counts()
	if (updates_baseline() && !has_results) leave_known_number()
	if (exited_well) judge_tests()
	end_notes(TESTS_NOTES)
	exit is_unearned ? FAILED : PASSED
}

# Each of these two sets has_counts and test_counts, and leaves the failing tests in failing_name.

function take_summary(    field) {
	has_counts = "passed" in summary_counts
	for (field in summary_counts) test_counts[field] = summary_counts[field]
}

function take_results(    words, texts, count, n, numbers) {
	failing_count = 0
	count = read_notes(job ".results", words, texts)
	for (n = 1; n <= count; n++) {
		if (words[n] == "failing") failing_name[++failing_count] = texts[n]
		else if (words[n] == "lost") add_shortfall(texts[n])
		else if (words[n] == "problem" && exited_well) add_test_problem(texts[n])
		else if (words[n] == "warning" && exited_well) note(TESTS_NOTES, "warning", texts[n])
		else in_results[words[n]] = texts[n]
	}
	has_counts = "counts" in in_results
	if (!has_counts) return
	split(in_results["counts"], numbers, " ")
	test_counts["passed"] = numbers[1] + 0
	test_counts["failed"] = numbers[2] + 0
	test_counts["skipped"] = numbers[3] + 0
	new_tests = in_results["new"] + 0
}

function note_counts(    n, numbers) {
	if (!has_counts) return
	numbers = in_digits(test_counts["passed"]) " " in_digits(test_counts["failed"])
	numbers = numbers " " in_digits(test_counts["skipped"])
	note(TESTS_NOTES, "counts", numbers)
	for (n = 1; n <= failing_count && test_counts["failed"] > 0; n++) note(TESTS_NOTES, "failing", failing_name[n])
}

# A command that failed before it counted its tests must not clear the baseline of them.
function leave_known_number() {
	if (has_counts) leave_entry(BY_NUMBER, "", test_counts["passed"] + test_counts["failed"])
	if (has_counts || exited_well) end_entries()
}

function judge_tests(    results_are_unusable) {
	results_are_unusable = has_results && !has_counts
	if (!results_are_unusable) hold_to_min_tests()
	if (!results_are_unusable && uses_baseline() && !updates_baseline()) hold_to_known_tests()
	find_contradiction()
}

function add_test_problem(text) {
	note(TESTS_NOTES, "problem", text)
	is_unearned = 1
}

function hold_to_min_tests(    least) {
	if (!has(THIS_CHECK, "min_tests")) return
	least = value(THIS_CHECK, "min_tests")
	if (!has_counts)
		add_test_problem(fill(SAY_CANNOT_COUNT, fill(SAY_MIN_TESTS_IS, least)))
	else if (test_counts["passed"] < least + 0)
		add_test_problem(fill(SAY_TOO_FEW_TESTS, counted_tests(test_counts["passed"], "test"), least))
}

# With `results`, results.awk has compared them.
function hold_to_known_tests(    n) {
	if (!has_results && has_counts) compare_known_number(test_counts["passed"] + test_counts["failed"])
	if (!has_results && !has_counts) compare_unknown_number()
	for (n = 1; n <= shortfall_count; n++) add_test_problem(shortfall[n])
	if (new_tests > 0 && !is_unearned)
		note(TESTS_NOTES, "warning", fill(SAY_NEW_TESTS, counted_tests(new_tests, "new test")))
}

# The first that holds of what speaks against an exit status of 0.
function find_contradiction(    heeds_output, results_count, has_pass) {
	heeds_output = value(THIS_CHECK, "kind") ~ /^(test|lint|typecheck|build)$/ || has(THIS_CHECK, "kind_inferred")
	results_count = has_results && has_counts
	has_pass = results_count ? test_counts["passed"] > 0 : some_passed
	if ("failure" in in_results)
		contradict("failure_in_output", in_results["failure"])
	else if (heeds_output && "fail" in blamed)
		contradict("failure_in_output", as_quote(masked(blamed["fail"])))
	else if (heeds_output && "hint" in blamed && !has_pass)
		contradict("failure_in_output", as_quote(masked(blamed["hint"])))
	else if (results_count && !has_pass)
		contradict("nothing_ran", in_results["empty"])
	else if (heeds_output && empty_line != "" && !(is_binding ? some_passed : has_pass))
		contradict("nothing_ran", as_quote(masked(empty_line)))
	else if (heeds_output && "exited" in blamed)
		contradict("failure_in_output", as_quote(masked(blamed["exited"])))
	else if (heeds_output && "unfinished" in blamed)
		contradict("failure_in_output", fill(SAY_NO_SUMMARY_AFTER, as_quote(masked(blamed["unfinished"]))))
}

# Where the kind was only inferred and no proof was asked for, the check passes, and the report warns.
function contradict(kind, quote) {
	note(TESTS_NOTES, "contradiction", kind)
	note(TESTS_NOTES, "quote", quote)
	if (asks_for_proof || !has(THIS_CHECK, "kind_inferred")) is_unearned = 1
}
