# Decides what a command proved about its tests. Reads its summary lines from standard input, and TASK.results if
# the check has `results`. Writes TASK.tests for the report. Exits with FAILED if an exit status of 0 was not earned.

BEGIN {
	has_results = has(THIS_CHECK, "results")
	values_as_keys("summary_kinds", reads_kind)
	values_as_keys("summary_tools", reads_tool)

	read_output_lines()
	close_tallies()
	if (has_results) take_results()
	else take_summary()
	note_counts()
	if (!has_results && has_counts && (uses_baseline() || test_counts["failed"] > 0)) ask_for_listing()
	if (exited_well) judge_tests()
	end_notes(TESTS_NOTES)
	exit is_unearned ? FAILED : PASSED
}

function values_as_keys(key, set,    list, n) {
	split("", set)
	for (n = values(THIS_CHECK, key, list); n > 0; n--) set[list[n]] = 1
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
}

function note_counts(    n, numbers) {
	if (!has_counts) return
	numbers = in_digits(test_counts["passed"]) " " in_digits(test_counts["failed"])
	numbers = numbers " " in_digits(test_counts["skipped"])
	note(TESTS_NOTES, "counts", numbers)
	for (n = 1; n <= failing_count && test_counts["failed"] > 0; n++) note(TESTS_NOTES, "failing", failing_name[n])
}

# tests.sh runs listing.awk if it finds this file.
function ask_for_listing(    tool) {
	for (tool in is_counted_tool) note(job ".runners", "tool", tool)
	note(job ".runners", "passed", in_digits(test_counts["passed"]))
	note(job ".runners", "failed", in_digits(test_counts["failed"]))
	end_notes(job ".runners")
}

function judge_tests() {
	find_contradiction()
	if (has_counts || !has_results) hold_to_min_tests()
}

function hold_to_min_tests(    least) {
	if (!has(THIS_CHECK, "min_tests") || gets_changed_files(THIS_CHECK)) return
	least = value(THIS_CHECK, "min_tests")
	if (!has_counts)
		add_test_problem(fill(SAY_CANNOT_COUNT, fill(SAY_MIN_TESTS_IS, least)))
	else if (test_counts["passed"] < least + 0)
		add_test_problem(fill(SAY_TOO_FEW_TESTS, counted_tests(test_counts["passed"], "test"), least))
}

# The first sign, in order of weight, that an exit status of 0 was not earned.
function find_contradiction(    heeds_output, results_count, has_pass) {
	heeds_output = value(THIS_CHECK, "kind") in reads_kind # Otherwise it was read only for its counts.
	results_count = has_results && has_counts
	has_pass = results_count ? test_counts["passed"] > 0 : some_passed
	if ("failure" in in_results)
		contradict("failure_in_output", in_results["failure"], 0)
	else if (has(THIS_CHECK, "min_tests") && !has_results && test_counts["failed"] > 0)
		contradict("failure_in_output", quoted_line(failure_line["fail"]), 0)
	else if (heeds_output && "fail" in failure_line)
		contradict("failure_in_output", quoted_line(failure_line["fail"]), 1)
	else if (heeds_output && "hint" in failure_line && !has_pass)
		contradict("failure_in_output", quoted_line(failure_line["hint"]), 1)
	else if (results_count && !has_pass)
		contradict("nothing_ran", in_results["empty"], 0)
	else if (heeds_output && empty_line != "" && !(overrules_results ? some_passed : has_pass))
		contradict("nothing_ran", quoted_line(empty_line), 1)
	else if (heeds_output && "exited" in failure_line)
		contradict("failure_in_output", quoted_line(failure_line["exited"]), 1)
	else if (heeds_output && "unfinished" in failure_line)
		contradict("failure_in_output", fill(SAY_NO_SUMMARY_AFTER, quoted_line(failure_line["unfinished"])), 1)
}

function quoted_line(line) { return as_quote(masked(line)) }

# `is_optional` says whether `kind: custom` turns it off.
function contradict(kind, quote, is_optional,    problem) {
	note(TESTS_NOTES, "contradiction", kind)
	note(TESTS_NOTES, "quote", quote)
	problem = fill(kind == "nothing_ran" ? SAY_NOTHING_RAN : SAY_FAILURE_IN_OUTPUT, quote)
	add_test_problem(is_optional ? fill(SAY_HOW_TO_OPT_OUT, problem) : problem)
}
