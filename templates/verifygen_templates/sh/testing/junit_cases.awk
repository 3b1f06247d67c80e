# Gathers the test cases of one JUnit file from the elements that xml.awk finds. Reads and writes no file itself.
# Sets is_junit, and fills these from 1 to case_count: case_suite, case_class, case_title, case_file, case_outcome and
# case_is_test.

BEGIN {
	# If a case is marked more than once, the highest outcome holds.
	CASE_PASSED = 1
	CASE_SKIPPED = 2
	CASE_FAILED = 3
	CASE_MAY_FAIL = 4
	split("passed skipped failed skipped", STATUS_OF_OUTCOME, " ")
	NO_CLASS = "test" # what node writes
}

# Returns "", or the sentence that says what is wrong with the file.
function read_junit(path,    trouble) {
	case_count = is_junit = is_from_pytest = shows_failure = some_suite_counts_failure = 0
	suite_name = ""
	split("", node_total)
	trouble = read_xml(path)
	# A suite's own numbers are often wrong, so they are believed only about a failure that no case shows.
	if (some_suite_counts_failure && !shows_failure) add_suite_failure(suite_with_failure)
	# node writes no case for a test that has subtests, so only its totals show that such a test failed.
	if (node_total["fail"] + node_total["cancelled"] > 0 && !some_case_failed()) add_suite_failure(SAY_PARENT_TEST)
	find_cases_that_are_no_tests()
	return trouble
}

function take_node_total(comment,    words) {
	split(comment, words, " ")
	node_total[words[2]] = words[3] + 0
}

function some_case_failed(    n) {
	for (n = 1; n <= case_count; n++)
		if (case_outcome[n] == CASE_FAILED) return 1
	return 0
}

# node writes a passing case for a file without tests and for an empty `describe`, and counts the first.
function find_cases_that_are_no_tests(    n, files) {
	for (n = 1; n <= case_count; n++) {
		if (case_outcome[n] == CASE_FAILED && stands_for_no_test(case_title[n])) case_is_test[n] = 0
		if (case_outcome[n] != CASE_PASSED || !stands_for_its_file(n)) continue
		case_is_test[n] = 0
		files++
	}
	if (!("pass" in node_total) || node_total["pass"] != files + 0) return
	for (n = 1; n <= case_count; n++)
		if (case_outcome[n] == CASE_PASSED) case_is_test[n] = 0
}

# As node writes a file without tests. Older versions give no `file`, so the title decides.
function stands_for_its_file(test_case) {
	if (case_class[test_case] != NO_CLASS || case_suite[test_case] != "") return 0
	if (case_file[test_case] == "") return is_test_file(case_title[test_case])
	return ends_with("/" attribute_text(case_file[test_case]), "/" case_title[test_case])
}

# case_at[depth] is the case that an open element is in, or 0. suite_at[depth] is its name, if it is a suite.
function open_element(element, tag,    test_case, attributes) {
	test_case = case_at[xml_depth - 1] + 0
	suite_at[xml_depth] = ""
	if (element == "testcase") {
		test_case = open_case(tag)
	} else if (element == "testsuite" || element == "testsuites") {
		open_suite(element, tag)
	} else if (element ~ /^(failure|error|rerunFailure|rerunError)$/) {
		open_failure(tag, test_case ? test_case : add_suite_failure(suite_name))
	} else if (element == "flakyFailure" || element == "flakyError") {
		shows_failure = 1
	} else if (test_case && element == "skipped") {
		read_attributes(tag, attributes)
		mark_case(test_case, excuses_failure(attributes) ? CASE_MAY_FAIL : CASE_SKIPPED)
	} else if (test_case && element == "property") {
		read_attributes(tag, attributes)
		if (attributes["name"] == "fail") mark_case(test_case, CASE_SKIPPED) # Playwright's test.fail()
	}
	case_at[xml_depth] = test_case
}

# node and Catch2 write an expected failure as both a skip and a failure.
function excuses_failure(skip) { return skip["type"] == "todo" || skip["message"] == "TEST_CASE tagged with !mayfail" }

function open_suite(element, tag,    attributes) {
	read_attributes(tag, attributes)
	is_junit = 1
	suite_name = attributes["name"] ""
	if (suite_name == "pytest" || suite_name == "pytest tests") is_from_pytest = 1
	else if (element == "testsuite") suite_at[xml_depth] = attribute_text(suite_name)
	split("", attempted_case)
	if (attributes["failures"] ~ /^[1-9]/ || attributes["errors"] ~ /^[1-9]/) {
		some_suite_counts_failure = 1
		suite_with_failure = suite_name
	}
}

function open_case(tag,    attributes, key, test_case) {
	read_attributes(tag, attributes)
	is_junit = 1
	key = attributes["classname"] "<" attributes["name"]
	# Under pytest no two tests have one name: each attempt at a flaky test is a case, with no sign of its failure.
	if (is_from_pytest && key in attempted_case) test_case = attempted_case[key]
	else test_case = add_case(open_suites(), attributes["classname"] "", attributes["name"] "", attributes["file"] "")
	if (is_from_pytest) attempted_case[key] = test_case
	if ("status" in attributes) mark_by_status(test_case, tolower(attributes["status"]))
	if ("result" in attributes) mark_by_status(test_case, tolower(attributes["result"]))
	return test_case
}

function open_suites(    depth, names) {
	for (depth = 1; depth < xml_depth; depth++)
		if (suite_at[depth] != "") names = joined_name(names, suite_at[depth])
	return names ""
}

function open_failure(tag, test_case,    attributes) {
	shows_failure = 1
	mark_case(test_case, CASE_FAILED)
	read_attributes(tag, attributes)
	# pytest, for a module that it cannot import
	if (attributes["message"] == "collection failure") case_is_test[test_case] = 0
}

function mark_by_status(test_case, word) {
	if (word ~ /^(skip|skipped|notrun|disabled|suppressed|ignored|pending)$/) mark_case(test_case, CASE_SKIPPED)
	if (word !~ /^(fail|failed|failure|error)$/) return
	shows_failure = 1
	mark_case(test_case, CASE_FAILED)
}

function add_case(suites, class, title, file) {
	case_count++
	case_class[case_count] = class = attribute_text(class) ""
	case_title[case_count] = title = attribute_text(title) ""
	case_file[case_count] = file
	# The class names the suites, where there is one. A `testsuite` may be named after the run or the machine.
	if (class == "" || class == NO_CLASS) case_suite[case_count] = suites
	else case_suite[case_count] = class == title ? "" : class
	case_outcome[case_count] = CASE_PASSED
	case_is_test[case_count] = title != ""
	return case_count
}

function add_suite_failure(suite) {
	mark_case(add_case("", "", suite, ""), CASE_FAILED)
	case_is_test[case_count] = 0
	return case_count
}

function mark_case(test_case, outcome) {
	if (outcome > case_outcome[test_case]) case_outcome[test_case] = outcome
}

# Fills parts["suite"] and parts["title"], and parts["short"] with the class and the title.
function name_case(test_case, parts,    class, title, suite) {
	suite = case_suite[test_case]
	class = case_class[test_case]
	title = case_title[test_case]
	parts["short"] = title == "" ? class : joined_name(class == title ? "" : class, title)
	if (parts["short"] == "") parts["short"] = SAY_UNNAMED_TEST
	parts["suite"] = title == "" ? "" : suite
	parts["title"] = title != "" ? title : suite != "" ? suite : SAY_UNNAMED_TEST
}
