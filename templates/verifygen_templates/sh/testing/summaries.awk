# Adds up what the summary lines of a command's output say. Reads and writes no file. It sets:
#
#   blamed["fail"]        the first line that shows a failure
#   blamed["hint"]        the first that shows one unless some test passed
#   blamed["exited"]      the first to say that a wrapped command failed
#   blamed["unfinished"]  a runner's banner that no summary follows
#   empty_line            the last line to say that no test passed
#   some_passed           whether one did
#   is_binding            whether that outweighs the passes in `results`
#   summary_counts        by "passed", "failed" and "skipped"; empty if no line had a count
#
# Packages print at the same time, so all else is kept for each `speaker`: one stream, or its lines with one prefix.

BEGIN {
	LARGEST_COUNT = 999999999
	IS_BLAME["fail"] = IS_BLAME["hint"] = IS_BLAME["exited"] = IS_BLAME["unfinished"] = 1
	split("passed failed skipped total", TALLY_FIELDS, " ")
}

# Applies the effects of the rule that matched, from left to right. Returns 1.
function apply(tool, effect_list,    effects, count, n, speaker) {
	speaker = current_speaker()
	count = split(effect_list, effects, " ")
	for (n = 1; n <= count; n++) {
		# `after` goes on only if the last effect other than a blame or a name was this tool's.
		if (effects[n] == "after" && tool != last_tool[speaker]) break
		if (effects[n] in IS_BLAME) {
			blame(speaker, effects[n])
		} else if (effects[n] == "name") {
			name_failing_test(speaker, tool)
		} else {
			last_tool[speaker] = tool
			follow_run(speaker, tool, effects[n])
		}
	}
	return 1
}

function current_speaker() {
	if (!(summary_prefix in speaker_of)) speaker_of[summary_prefix] = ++speakers
	return speaker_of[summary_prefix]
}

# A runner that never reached its summary vouches for nothing.
function end_stream(    speaker, effect) {
	for (speaker = ended_speakers + 1; speaker <= speakers; speaker++)
		for (effect in IS_BLAME) release_blame(speaker, effect)
	ended_speakers = speakers
	split("", speaker_of)
}

# Once both streams are read.
function settle_tallies(    run, runs) {
	for (run in has_tally) runs[run] = 1
	for (run in runs) settle(run)
}

function follow_run(speaker, tool, effect,    run) {
	run = speaker SUBSEP tool
	if (effect == "none" || effect == "skip" || effect == "summary") empty_line = summary_whole
	# go prints "ok" for a package even if all its tests were skipped: `done` is `ran` unless a `skip` came before.
	if (effect == "ran" || (effect == "done" && !saw_skip[speaker])) some_passed = 1
	if (effect == "skip" || effect == "done") saw_skip[speaker] = (effect == "skip")
	else if (effect == "open" || effect == "close") nest(speaker, tool, effect)
	else if (effect == "count" || effect == "summary") add_numbers(speaker, tool)
	else if (starts_with(effect, "+")) add_to_tally(speaker, run, substr(effect, 2), 1)
	else if (effect == "binding") is_binding = 1
	else if (effect == "new") settle(run)
	else if (sub(/^replaces:/, "", effect)) forget_tally(speaker SUBSEP effect)
}

# Between a runner's banner and its summary, a failure may be text that a test prints, so it is held back.
function blame(speaker, effect) {
	if (!open_runs[speaker] && !(effect in blamed)) blamed[effect] = summary_whole
	if (open_runs[speaker] && !((speaker, effect) in held_blame)) held_blame[speaker, effect] = summary_whole
}

function release_blame(speaker, effect) {
	if ((speaker, effect) in held_blame && !(effect in blamed)) blamed[effect] = held_blame[speaker, effect]
}

function nest(speaker, tool, effect,    kind_of_blame) {
	if (!open_runs[speaker]) runner[speaker] = tool
	if (tool != runner[speaker]) return
	if (effect == "open") open_runs[speaker]++
	else if (open_runs[speaker]) open_runs[speaker]--
	if (effect == "close") delete held_blame[speaker, "unfinished"] # A nested run may be meant to die.
	if (open_runs[speaker]) return
	for (kind_of_blame in IS_BLAME) delete held_blame[speaker, kind_of_blame]
}

function add_numbers(speaker, tool,    n, amount) {
	for (n = 1; n in TALLY_FIELDS; n++) {
		amount = number_in_line(tool, TALLY_FIELDS[n])
		add_to_tally(speaker, speaker SUBSEP tool, TALLY_FIELDS[n], amount)
		if (TALLY_FIELDS[n] == "failed" && amount > 0) blame(speaker, "fail")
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
function add_to_tally(speaker, run, field, amount) {
	if (!open_runs[speaker]) {
		has_tally[run] = 1
		tally[run, field] += amount
	} else if (amount > 0 && (field == "passed" || field == "total")) {
		some_passed = 1
	}
}

function settle(run,    others, run_passed, is_miscounted) {
	if (!(run in has_tally)) return
	others = tally[run, "total"] - tally[run, "failed"] - tally[run, "skipped"]
	run_passed = tally[run, "passed"] + (others > 0 ? others : 0)
	summary_counts["passed"] += run_passed
	summary_counts["failed"] += tally[run, "failed"]
	summary_counts["skipped"] += tally[run, "skipped"]
	# unittest can count more skips than tests, and then its numbers do not show that none passed.
	is_miscounted = tally[run, "total"] > 0 && others < 0
	if (run_passed > 0 || is_miscounted) some_passed = 1
	forget_tally(run)
}

function forget_tally(run,    n) {
	delete has_tally[run]
	for (n = 1; n in TALLY_FIELDS; n++) delete tally[run, TALLY_FIELDS[n]]
}

function name_failing_test(speaker, tool,    is_printed_by_test, test_name, n) {
	is_printed_by_test = open_runs[speaker] > (tool == runner[speaker] ? 1 : 0)
	if (is_printed_by_test || failing_count == MOST_FAILING) return
	test_name = masked(substr(summary_whole, length(summary_prefix) + 1))
	for (n = 1; (tool, "trim", n) in WORDING; n++) sub(WORDING[tool, "trim", n], "", test_name)
	add_failing(test_name)
}
