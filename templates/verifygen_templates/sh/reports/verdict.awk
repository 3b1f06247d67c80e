# Judges the run from the outcomes. Sets `completion`, its `reasons` in `reason`, and `exit_code`.
# Looks for `stale`, which says that the spec has changed.

function judge(    c, some_passed, words, texts) {
	rank_completions()
	completion = "DONE"
	give_reason("DONE", SAY_ALL_PASSED)
	is_stale = read_notes_if_any(scratch "/stale", words, texts) >= 0
	if (is_stale) give_reason("PARTIAL", SAY_OLDER_THAN_SPEC)
	for (c = 1; c <= checks; c++) {
		if (is_required(c) && is_in_scope(c)) some_passed += judge_check(c)
		if (is_required(c) && is_failure(c)) required_failures++
	}
	if (!some_passed && completion != "IMPLEMENTED_UNVERIFIED") give_reason("IMPLEMENTED_UNVERIFIED", SAY_NONE_PASSED)
	signal = setting("--signal") + 0
	if (signal) exit_code = 128 + signal
	else exit_code = required_failures || is_stale || (has(0, "--gate") && completion != "DONE")
}

# Returns 1 if the check is evidence for DONE.
function judge_check(c) {
	if (is_skipped(c)) give_reason("PARTIAL", fill(SAY_NO_EVIDENCE, id[c], summary[c]))
	else if (contradiction[c] != "") judge_contradiction(c)
	else if (status[c] == "fail") give_reason("FAILED", fill(SAY_CHECK_FAILED, id[c]))
	else if (status[c] == "blocked") give_reason("BLOCKED", fill(SAY_CHECK_IS_BLOCKED, id[c], summary[c]))
	else return 1
	return 0
}

function judge_contradiction(c) {
	give_reason(contradiction[c] == "nothing_ran" ? "IMPLEMENTED_UNVERIFIED" : "FAILED", id[c] " " contradiction_sentence(c))
}

function rank_completions(    names, n) {
	for (n = split("DONE PARTIAL IMPLEMENTED_UNVERIFIED BLOCKED FAILED", names, " "); n > 0; n--) badness[names[n]] = n
}

# The worst completion that is given wins, and only its reasons are kept.
function give_reason(allowed, text) {
	if (badness[allowed] > badness[completion]) {
		completion = allowed
		reasons = 0
	}
	if (allowed == completion) reason[++reasons] = text
}
