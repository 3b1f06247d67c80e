# Adds up the JUnit files that a command wrote. Reads TASK.before and those files. Writes TASK.results for judge.awk,
# and TASK.cases where there is a baseline.

# The notes in TASK.results:
#
#   problem TEXT    why they do not show the whole run; there are then no counts
#   warning TEXT
#   counts PASSED FAILED SKIPPED
#   failing NAME
#   failure TEXT    what to quote, if a test failed
#   empty TEXT      what to quote if none passed

BEGIN {
	RESULTS_NOTES = job ".results"
	list_result_files()
	find_old_results()
	if (uses_baseline()) start_cases("test")
	read_result_files()
	if (uses_baseline()) end_notes(job ".cases")
	note_results()
	end_notes(RESULTS_NOTES)
	exit PASSED
}

# Marks in `is_old` the files whose date has not changed since before the command.
function find_old_results(    numbers, paths, n, candidates, numbered_paths, count, answers) {
	for (n = read_notes(job ".before", numbers, paths); n > 0; n--) {
		if (!(paths[n] in result_kind) || result_kind[paths[n]] == "unreadable") continue
		candidates[++count] = paths[n]
		numbered_paths[count] = numbers[n] "/" paths[n]
	}
	if (count > 0) ask_about_dates("compare_dates", numbered_paths, count, answers)
	for (n = 1; n <= count; n++)
		if (answers[n] != "written") is_old[candidates[n]] = 1
}

function read_result_files(    n, path) {
	for (n = 1; n <= result_count; n++) {
		path = result_path[n]
		if (result_kind[path] == "unreadable") results_problem(fill(SAY_RESULTS_UNREADABLE, shown(path)))
	}
	for (n = 1; n <= result_count; n++) {
		path = result_path[n]
		if (result_kind[path] != "unreadable" && !(path in is_old)) read_result_file(path)
	}
}

function read_result_file(path,    trouble, test_case) {
	written_count++
	trouble = result_kind[path] == "huge" ? SAY_RESULTS_TOO_LARGE : read_junit(path)
	if (trouble != "") return results_problem(fill(trouble, shown(path)))
	if (is_junit) junit_files[path] = 1
	else other_files[path] = 1
	if (!is_junit) return
	for (test_case = 1; test_case <= case_count; test_case++) count_case(test_case, path)
}

# A case that is no test counts only if it failed.
function count_case(test_case, path,    status, parts, suite, title, test_name) {
	status = STATUS_OF_OUTCOME[case_outcome[test_case]]
	if (case_is_test[test_case] || status == "failed") total_of[status]++
	if (status != "failed" && !uses_baseline()) return

	name_case(test_case, parts)
	suite = without_folder(parts["suite"])
	title = without_folder(parts["title"])
	if (uses_baseline()) leave_case(status, case_is_test[test_case], suite, title, without_folder(parts["short"]))
	if (status != "failed") return
	test_name = masked(joined_name(suite, title))
	add_failing(test_name)
	if (total_of[status] == 1)
		note(RESULTS_NOTES, "failure", fill(SAY_FAILED_IN_RESULTS, as_quote(test_name), shown(path)))
}

function results_problem(text) {
	note(RESULTS_NOTES, "problem", text)
	has_results_problem = 1
}

function note_results(    junit_names, other_names, n) {
	junit_names = some_names(junit_files)
	other_names = some_names(other_files)
	if (other_names != "" && junit_names != "") note(RESULTS_NOTES, "warning", fill(SAY_RESULTS_NOT_JUNIT, other_names))
	if (other_names != "" && junit_names == "") results_problem(fill(SAY_RESULTS_NOT_JUNIT, other_names))
	if (!written_count) results_problem(nothing_written())
	if (has_results_problem) return

	note(RESULTS_NOTES, "counts", (total_of["passed"] + 0) " " (total_of["failed"] + 0) " " (total_of["skipped"] + 0))
	for (n = 1; n <= failing_count; n++) note(RESULTS_NOTES, "failing", failing_name[n])
	note(RESULTS_NOTES, "empty", fill(SAY_NONE_PASSED_IN_RESULTS, total_of["skipped"] + 0, junit_names))
}

function nothing_written(    globs, count, n, text, old_names) {
	count = values(THIS_CHECK, "results", globs)
	for (n = 1; n <= count; n++) text = text (n > 1 ? ", " : "") globs[n]
	old_names = some_names(is_old)
	return old_names == "" ? fill(SAY_NO_RESULTS, text) : fill(SAY_ONLY_OLD_RESULTS, text, old_names)
}
