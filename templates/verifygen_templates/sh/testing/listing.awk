# Finds each test's name and outcome in the output of a runner that lists them, from standard input. Reads
# TASK.runners. If the list is whole, it writes TASK.cases, and puts the failing tests in TASK.tests.

BEGIN {
	reads_kind["listing"] = 1
	summary_total = read_runners()
	read_output_lines()
	# A test may print anything, and a runner may list only some. node counts the groups that are tests themselves.
	if (listed && listed_as_run <= summary_total && summary_total <= listed_as_run + groups) leave_listed_tests()
	exit PASSED
}

# Fills `reads_tool`, and returns how many tests ran according to the summary.
function read_runners(    words, texts, n, total) {
	for (n = read_notes(job ".runners", words, texts); n > 0; n--) {
		if (words[n] == "tool") reads_tool[texts[n]] = 1
		else total = texts[n] + 0
	}
	return total
}

function end_stream() {
	headings = last_indent = may_be_heading = is_stopped = 0
	pending_title = ""
	packaged = listed
}

# Applies the effects of the rule that matched, from left to right. Returns 1. listing.py describes them.
function apply(tool, effect_list,    indent, closes_group, effects, count, n) {
	if (effect_list == "stop") is_stopped = 1
	if (is_stopped || effect_list == "ignore" || summary_prefix != "") return 1
	indent = match(summary_text, /[^ ]/) - 1
	if (may_be_heading && indent > last_indent) {
		listed--
		listed_as_run--
	}
	closes_group = indent < last_indent
	last_indent = indent
	may_be_heading = effect_list ~ /test.*heading/
	while (headings && heading_indent[headings] >= indent) headings--
	if (closes_group && starts_with(effect_list, "group")) return ++groups
	count = split(effect_list, effects, " ")
	for (n = 1; n <= count; n++) apply_effect(tool, effects[n])
	return 1
}

function apply_effect(tool, effect,    package) {
	if (effect == "test") {
		pending_suite = headings ? heading_path[headings] : ""
		pending_title = cut_line(tool, "trim")
	} else if (effect == "suite") {
		pending_suite = cut_line(tool, "suite")
	} else if (effect ~ /^(passed|failed|skipped)$/ && pending_title != "") {
		listed_status[++listed] = effect
		listed_suite[listed] = pending_suite
		listed_title[listed] = pending_title
		listed_as_run += effect != "skipped"
		pending_title = ""
	} else if (effect == "heading") {
		heading_path[headings + 1] = joined_name(headings ? heading_path[headings] : "", cut_line(tool, "trim"))
		heading_indent[++headings] = last_indent
	} else if (effect == "package") {
		for (package = cut_line(tool, "suite"); packaged < listed; ) listed_suite[++packaged] = package
	}
}

function cut_line(tool, wording,    text, n) {
	text = summary_text
	for (n = 1; (tool, wording, n) in WORDING; n++) sub(WORDING[tool, wording, n], "", text)
	text = shown(text)
	gsub(/[\001-\037\177]/, "", text)
	gsub(/^ +| +$/, "", text)
	return text == "" ? "-" : text ""
}

function leave_listed_tests(    n, suite, title, has_failed) {
	start_cases("test-printed")
	for (n = 1; n <= listed; n++) {
		suite = without_folder(listed_suite[n])
		title = without_folder(listed_title[n])
		has_failed = listed_status[n] == "failed"
		leave_case(listed_status[n], !has_failed || !stands_for_no_test(listed_title[n]), suite, title, title)
		if (has_failed) add_failing(masked(joined_name(suite, title)))
	}
	end_notes(job ".cases")
	if (failing_count) replace_failing_notes()
}

function replace_failing_notes(    words, texts, count, n) {
	count = read_notes(TESTS_NOTES, words, texts)
	for (n = 1; n <= count; n++)
		if (words[n] != "failing") note(TESTS_NOTES, words[n], texts[n])
	for (n = 1; n <= failing_count; n++) note(TESTS_NOTES, "failing", failing_name[n])
	end_notes(TESTS_NOTES)
}
