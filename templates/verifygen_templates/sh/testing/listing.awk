# Finds each test's name and outcome in the output of a runner that lists them, from standard input. Reads
# TASK.runners. If the list is whole, it writes TASK.cases, and puts the failing tests in TASK.tests.

BEGIN {
	reads_kind["listing"] = 1
	read_runners()
	read_output_lines()
	if (listed && adds_up()) leave_listed_tests()
	exit PASSED
}

# Fills `reads_tool`, and `in_summary` with how many tests passed and failed.
function read_runners(    words, texts, n) {
	for (n = read_notes(job ".runners", words, texts); n > 0; n--) {
		if (words[n] == "tool") reads_tool[texts[n]] = 1
		else in_summary[words[n]] = texts[n] + 0
	}
}

# A test may print anything, and a runner may list only some. node counts the groups that are tests themselves.
function adds_up(    n, in_list, unlisted_passes, unlisted_failures) {
	for (n = 1; n <= listed; n++) in_list[listed_status[n]]++
	unlisted_passes = in_summary["passed"] - in_list["passed"]
	unlisted_failures = in_summary["failed"] - in_list["failed"]
	return unlisted_passes >= 0 && unlisted_failures >= 0 && unlisted_passes + unlisted_failures <= groups
}

function end_stream() {
	headings = last_indent = may_be_heading = is_stopped = 0
	pending_title = listing_tool = ""
	earlier_streams = listed
}

# Applies the effects of the rule that matched, from left to right. Returns 1. listing.py describes them.
function apply(tool, effect_list,    indent, closes_group, effects, count, n) {
	if (effect_list == "stop") is_stopped = 1
	if (is_stopped || effect_list == "ignore" || summary_prefix != "") return 1
	indent = match(summary_text, /[^ ]/) - 1
	if (may_be_heading && indent > last_indent) listed--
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
		if (tool != listing_tool) packaged = listed
		listing_tool = tool
		listed_status[++listed] = effect
		listed_suite[listed] = pending_suite
		listed_title[listed] = pending_title
		pending_title = ""
	} else if (effect == "heading") {
		heading_path[headings + 1] = joined_name(headings ? heading_path[headings] : "", cut_line(tool, "trim"))
		heading_indent[++headings] = last_indent
	} else if (effect == "retract" && tool == listing_tool) {
		if (listed > earlier_streams) listed--
	} else if (effect == "package" && tool == listing_tool) {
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
