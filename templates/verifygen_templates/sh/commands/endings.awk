# For the report: how each check's task ended, in words. Reads run.selection and `outcomes`.

# Sets task_of[c], which is 0 for a check that was left out. A line of `outcomes` is TASK MILLISECONDS OUTCOME...
function read_endings(    line, fields, c) {
	read_notes(job ".selection", task_of, survey_or_reason)
	for (c = 1; c <= checks; c++) {
		task_of[c] += 0
		check_of[task_of[c]] = c
	}
	while ((getline line < (scratch "/outcomes")) > 0) {
		split(line, fields, " ")
		time_of_task[fields[1]] = fields[2] + 0
		outcome_of_task[fields[1]] = substr(line, length(fields[1] " " fields[2] " ") + 1)
	}
}

# Sets status[c], and skip_reason[c] or duration[c]. Gives add_problem what went wrong, and marks in
# `left_notes` a check whose TASK.result and TASK.tests, where they exist, are to be believed.
function read_ending(c,    outcome, size) {
	if (!task_of[c]) return skip(c, survey_or_reason[c])
	if (!(task_of[c] in outcome_of_task)) return skip(c, why_without_outcome(c))
	size = split(outcome_of_task[task_of[c]], outcome, " ")
	if (outcome[1] == "outside") return skip(c, SAY_OUT_OF_SCOPE)
	if (outcome[1] == "unconfirmed") return skip(c, SAY_UNCONFIRMED)

	duration[c] = time_of_task[task_of[c]] + uncharged_time_of(survey_or_reason[c])
	if (outcome[1] == "pass") status[c] = "pass"
	else if (outcome[1] ~ /^(blocked|needs|unmet)$/) status[c] = "blocked"
	else status[c] = "fail"
	if (outcome[1] ~ /^(pass|fail|blocked|status)$/) left_notes[c] = 1
	word_ending(c, outcome, size)
}

function skip(c, why) {
	status[c] = "skip"
	skip_reason[c] = why
}

function why_without_outcome(c) {
	if (setting("--failed-fast") != "") return SAY_FAIL_FAST
	if (setting("--signal") + 0) return SAY_INTERRUPTED
	die(fill(SAY_OUTCOME_LOST, id[c]))
}

# The time of a survey goes to the first of its checks.
function uncharged_time_of(survey) {
	if (survey in is_charged) return 0
	is_charged[survey] = 1
	return time_of_task[survey] + 0
}

# `outcome` has `size` words, as schedule.sh lists them.
function word_ending(c, outcome, size) {
	if (outcome[1] == "status") add_problem(c, fill(SAY_EXIT_STATUS, outcome[2]))
	else if (outcome[1] == "timeout") add_problem(c, fill(SAY_TIMED_OUT, sprintf("%g", limit_of(c))))
	else if (outcome[1] == "flood") add_problem(c, SAY_FLOOD)
	else if (outcome[1] ~ /^(needs|unsurveyed|no-cwd|unmet)$/) word_obstacle(c, outcome, size)
}

# Why the task did not start.
function word_obstacle(c, outcome, size,    n) {
	if (outcome[1] == "needs") add_problem(c, fill(SAY_NEED_FAILED, id[check_of[outcome[2]]]))
	else if (outcome[1] == "unsurveyed") add_problem(c, SAY_SURVEY_TIMED_OUT)
	else if (outcome[1] == "no-cwd") add_problem(c, fill(SAY_NO_CWD, value(c, "cwd")))
	else if (outcome[1] == "unmet")
		for (n = 2; n <= size; n++) add_problem(c, unmet_sentence(c, outcome[n]))
}

function unmet_sentence(c, number,    wanted) {
	values(c, "requires", wanted)
	return fill(wanted[number] ~ /^\$/ ? SAY_NOT_SET : SAY_NOT_INSTALLED, wanted[number])
}
