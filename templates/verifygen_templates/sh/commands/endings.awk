# For the report: how each check's task ended. Reads run.selection and `outcomes`.

# Sets task_of[c], which is 0 for a check that was left out.
function read_endings(    line, c) {
	read_notes(job ".selection", task_of, survey_or_reason)
	while ((getline line < (scratch "/outcomes")) > 0) outcome_of[line + 0] = line
	for (c = 1; c <= checks; c++) check_of[task_of[c] += 0] = c
}

function skip(c, why) {
	status[c] = "skip"
	skip_reason[c] = why
}

# Sets status[c], and skip_reason[c] or duration[c]. Gives add_problem what went wrong, and marks in
# `left_notes` a check whose TASK.result and TASK.tests, where they exist, are to be believed.
function read_ending(c,    survey, outcome, count, word, list, n) {
	survey = survey_or_reason[c]
	if (!task_of[c]) return skip(c, survey)
	count = split(outcome_of[task_of[c]], outcome, " ")
	if (!count && setting("--stopped") != "") return skip(c, "stopped by --fail-fast")
	if (!count) return setting("--signal") + 0 ? skip(c, "interrupted") : die("the outcome of " id[c] " was lost")
	if ((word = outcome[3]) == "outside") return skip(c, SAY_OUT_OF_SCOPE)
	if (word == "unconfirmed") return skip(c, "manual check, not confirmed")
	# The time of a survey goes to the first of its checks.
	split(outcome_of[survey], list, " ")
	duration[c] = outcome[2] + (charged[survey]++ ? 0 : list[2])
	if (word == "needs" && outcome[4] == survey + 0) word = "survey"
	status[c] = word == "pass" ? word : word == "needs" || word == "unmet" ? "blocked" : "fail"
	if (word == "pass" || word == "fail" || word == "status") left_notes[c] = 1
	if (word == "status") add_problem(c, "exited with status " outcome[4])
	else if (word == "flood") add_problem(c, "stopped: its output is over the limit of 1 GiB")
	else if (word == "timeout") add_problem(c, sprintf("timed out after %g s", limit_of(c)))
	else if (word == "survey") add_problem(c, "timed out while listing and sifting files")
	else if (word == "needs") add_problem(c, "needs " id[check_of[outcome[4]]] ", which did not pass")
	else if (word == "unmet") for (n = 4; n <= count && values(c, "requires", list); n++) {
		word = list[outcome[n]]
		add_problem(c, "requires " word ", which is " (word ~ /^\$/ ? "empty or not set" : "not installed"))
	}
}
