# Adds up what the summary lines of a command's output say. Reads and writes no file.

# It sets:
#
#   failure_line["fail"]        the first line that shows a failure
#   failure_line["hint"]        the first that shows one unless some test passed
#   failure_line["exited"]      the first to say that a wrapped command failed
#   failure_line["unfinished"]  a runner's banner that no summary follows
#   empty_line                  the last line to say that no test passed
#   some_passed                 whether one did
#   overrules_results           whether that outweighs the passes in `results`
#   summary_counts              by "passed", "failed" and "skipped"; empty if no line had a count
#   is_counted_tool             by tool, whether it gave some of those
#
# Packages print at the same time, so all else is kept for each `source`: one stream, or its lines with one prefix.

BEGIN {
	LARGEST_COUNT = 999999999
	IS_FAILURE["fail"] = IS_FAILURE["hint"] = IS_FAILURE["exited"] = IS_FAILURE["unfinished"] = 1
	split("passed failed skipped total", TALLY_FIELDS, " ")
}

# Applies the effects of the rule that matched, from left to right. Returns 1.
function apply(tool, effect_list,    effects, count, n, source) {
	source = current_source()
	count = split(effect_list, effects, " ")
	for (n = 1; n <= count; n++) {
		# `after` goes on only if the last effect that is not a failure, -passed or name was this tool's.
		if (effects[n] == "after" && tool != last_tool[source]) break
		if (effects[n] in IS_FAILURE) {
			note_failure(source, effects[n])
		} else if (effects[n] == "-passed") {
			no_tests[source, tool]++
		} else if (effects[n] == "name") {
			name_failing_test(source, tool)
		} else {
			last_tool[source] = tool
			follow_run(source, tool, effects[n])
		}
	}
	return 1
}

function current_source() {
	if (!(summary_prefix in source_of)) source_of[summary_prefix] = ++sources
	return source_of[summary_prefix]
}

# If a runner never reached its summary, the failures that were held back count.
function end_stream(    source, effect) {
	for (source = ended_sources + 1; source <= sources; source++)
		for (effect in IS_FAILURE) release_failure(source, effect)
	ended_sources = sources
	split("", source_of)
}

# Once both streams are read.
function close_tallies(    run, runs) {
	for (run in has_tally) runs[run] = 1
	for (run in runs) close_tally(run)
}

function follow_run(source, tool, effect,    run) {
	run = source SUBSEP tool
	if (effect == "none" || effect == "skip" || effect == "summary") empty_line = summary_whole
	# go prints "ok" for a package even if all its tests were skipped: `done` is `ran` unless a `skip` came before.
	if (effect == "ran" || (effect == "done" && !saw_skip[source])) some_passed = 1
	if (effect == "skip" || effect == "done") saw_skip[source] = (effect == "skip")
	else if (effect == "open" || effect == "close") nest(source, tool, effect)
	else if (effect == "count" || effect == "summary") add_numbers(source, tool)
	else if (starts_with(effect, "+")) add_to_tally(source, run, substr(effect, 2), 1)
	else if (effect == "binding") overrules_results = 1
	else if (effect == "new") close_tally(run)
	else if (sub(/^replaces:/, "", effect)) forget_tally(source SUBSEP effect)
	if (effect == "+failed") note_failure(source, "fail")
}

# Between a runner's banner and its summary, a failure may be text that a test prints, so it is held back.
function note_failure(source, effect) {
	if (!open_runs[source] && !(effect in failure_line)) failure_line[effect] = summary_whole
	if (open_runs[source] && !((source, effect) in held_failure)) held_failure[source, effect] = summary_whole
}

function release_failure(source, effect) {
	if ((source, effect) in held_failure && !(effect in failure_line)) failure_line[effect] = held_failure[source, effect]
}

function nest(source, tool, effect,    failure_effect) {
	if (!open_runs[source]) runner[source] = tool
	if (tool != runner[source]) return
	if (effect == "open") open_runs[source]++
	else if (open_runs[source]) open_runs[source]--
	if (effect == "close") delete held_failure[source, "unfinished"] # A nested run may be meant to die.
	if (open_runs[source]) return
	for (failure_effect in IS_FAILURE) delete held_failure[source, failure_effect]
}

function add_numbers(source, tool,    n, amount) {
	for (n = 1; n in TALLY_FIELDS; n++) {
		amount = number_in_line(tool, TALLY_FIELDS[n])
		add_to_tally(source, source SUBSEP tool, TALLY_FIELDS[n], amount)
		if (TALLY_FIELDS[n] == "failed" && amount > 0) note_failure(source, "fail")
	}
}

# Each match of the tool's wording gives its first number.
function number_in_line(tool, field,    n, rest, phrase, sum) {
	for (n = 1; (tool, field, n) in WORDING; n++) {
		rest = summary_text
		while (match(rest, WORDING[tool, field, n])) {
			phrase = substr(rest, RSTART, RLENGTH)
			rest = substr(rest, RSTART + RLENGTH)
			sum += first_number(phrase)
		}
	}
	return sum + 0
}

function first_number(text,    digits) {
	match(text, /[0-9]+/)
	digits = substr(text, RSTART, RLENGTH)
	sub(/^0+/, "", digits)
	return length(digits) > length(LARGEST_COUNT "") ? LARGEST_COUNT : digits + 0
}

# A tally is that of a tool's latest run. Numbers that a test may have printed are not added.
function add_to_tally(source, run, field, amount) {
	if (!open_runs[source]) {
		has_tally[run] = 1
		tally[run, field] += amount
	} else if (amount > 0 && (field == "passed" || field == "total")) {
		some_passed = 1
	}
}

function close_tally(run,    others, run_passed, is_miscounted) {
	if (!(run in has_tally)) return
	others = tally[run, "total"] - tally[run, "failed"] - tally[run, "skipped"]
	run_passed = tally[run, "passed"] + (others > 0 ? others : 0) - no_tests[run]
	if (run_passed < 0) run_passed = 0
	delete no_tests[run]
	summary_counts["passed"] += run_passed
	summary_counts["failed"] += tally[run, "failed"]
	summary_counts["skipped"] += tally[run, "skipped"]
	is_counted_tool[substr(run, index(run, SUBSEP) + 1)] = 1
	# unittest can count more skips than tests, and then its numbers do not show that none passed.
	is_miscounted = tally[run, "total"] > 0 && others < 0
	if (run_passed > 0 || is_miscounted) some_passed = 1
	forget_tally(run)
}

function forget_tally(run,    n) {
	delete has_tally[run]
	for (n = 1; n in TALLY_FIELDS; n++) delete tally[run, TALLY_FIELDS[n]]
}

function name_failing_test(source, tool,    is_printed_by_test, test_name, n) {
	is_printed_by_test = open_runs[source] > (tool == runner[source] ? 1 : 0)
	if (is_printed_by_test || failing_count == MOST_FAILING) return
	test_name = masked(substr(summary_whole, length(summary_prefix) + 1))
	for (n = 1; (tool, "trim", n) in WORDING; n++) sub(WORDING[tool, "trim", n], "", test_name)
	add_failing(test_name)
}
