# Gathers the test cases of one JUnit file from the elements that xml.awk finds. Reads and writes no file itself.
# Fills case_class, case_name and case_outcome from 1 to case_count, and sets is_junit.

BEGIN {
	# Of what is said about a test case, the highest holds.
	CASE_PASSED = 0
	CASE_SKIPPED = 1
	CASE_FAILED = 2
	CASE_MAY_FAIL = 3
}

# Returns "", or the sentence that says what is wrong with the file.
function read_junit(path,    trouble) {
	case_count = is_junit = is_from_pytest = shows_failure = some_suite_counts_failure = 0
	suite_name = ""
	trouble = read_xml(path)
	# A suite's own numbers are often wrong, so they are believed only about a failure that nothing else shows.
	if (some_suite_counts_failure && !shows_failure) mark_case(add_case("", suite_with_failure), CASE_FAILED)
	return trouble
}

# case_at[depth] is the case that an open element is in, or 0.
function open_element(element, tag,    test_case, attributes) {
	test_case = case_at[xml_depth - 1] + 0
	if (element == "testcase") {
		test_case = open_case(tag)
	} else if (element == "testsuite" || element == "testsuites") {
		open_suite(tag)
	} else if (element ~ /^(failure|error|rerunFailure|rerunError)$/) {
		shows_failure = 1
		mark_case(test_case ? test_case : add_case("", suite_name), CASE_FAILED)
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

function open_suite(tag,    attributes) {
	read_attributes(tag, attributes)
	is_junit = 1
	suite_name = attributes["name"] ""
	if (suite_name == "pytest" || suite_name == "pytest tests") is_from_pytest = 1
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
	else test_case = add_case(attributes["classname"] "", attributes["name"] "")
	if (is_from_pytest) attempted_case[key] = test_case
	if ("status" in attributes) mark_by_status(test_case, tolower(attributes["status"]))
	if ("result" in attributes) mark_by_status(test_case, tolower(attributes["result"]))
	return test_case
}

function mark_by_status(test_case, word) {
	if (word ~ /^(skip|skipped|notrun|disabled|suppressed|ignored|pending)$/) mark_case(test_case, CASE_SKIPPED)
	if (word !~ /^(fail|failed|failure|error)$/) return
	shows_failure = 1
	mark_case(test_case, CASE_FAILED)
}

function add_case(class, test_name) {
	case_count++
	case_class[case_count] = class
	case_name[case_count] = test_name
	case_outcome[case_count] = CASE_PASSED
	return case_count
}

function mark_case(test_case, outcome) {
	if (outcome > case_outcome[test_case]) case_outcome[test_case] = outcome
}

function full_name(test_case,    class, test_name) {
	class = attribute_text(case_class[test_case]) ""
	test_name = attribute_text(case_name[test_case]) ""
	if (class == "" || class == test_name) return test_name == "" ? SAY_UNNAMED_TEST : test_name
	return test_name == "" ? class : class "." test_name
}
