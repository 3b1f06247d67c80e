# Gathers what became of each check, with secrets masked. Reads run.ending, `warnings`, and each task's
# TASK.result and TASK.tests. read_ending gives the status. Every report is made from these, by check:
#
#   status, duration      pass, fail, blocked or skip; milliseconds
#   error, summary        every problem, one on a line; the first problem or finding, on one line
#   output, excerpt       the end of what a command printed, or the findings; its start and end
#   findings              how many are listed in finding_path, finding_line, finding_pattern, finding_text, finding_hint
#   contradiction, quote  how the output contradicts exit status 0; the line that shows it
#   test_counts           "PASSED FAILED SKIPPED", or ""; `failing_tests` names are in failing_test
#   gaps                  how many things that it could not look at are in `gap`

function read_outcomes(    c) {
	read_run_warnings()
	for (c = 1; c <= checks; c++) {
		# gawk 5.2 can crash when a function is given an element that was never set.
		error[c] = summary[c] = output[c] = excerpt[c] = duration[c] = ""
		contradiction[c] = quote[c] = test_counts[c] = ""
		read_ending(c)
		if (status[c] == "skip") summary[c] = skip_reason[c]
		else read_result(c)
		count_with[status[c]]++
		total_time += duration[c]
	}
	failures = count_with["fail"] + count_with["blocked"]
}

function read_run_warnings(    line) {
	while ((getline line < (scratch "/warnings")) > 0) add_warning(one_line(shown(line)))
}

function add_warning(text) { warning[++warnings] = text }

# What is said of other checks holds paths, which are never masked, and no output.
function masked_if_command(c, text) { return is_command(c) ? masked(text) : text }

function add_problem(c, text) {
	text = masked_if_command(c, text)
	if (problems[c]++) error[c] = error[c] "\n" text
	else summary[c] = error[c] = text
}

function read_result(c,    f) {
	if (is_command(c)) {
		output[c] = output_of(task_of[c])
		excerpt[c] = excerpt_of(task_of[c])
	} else if (is_manual(c) && has_passed(c)) output[c] = SAY_CONFIRMED
	if (c in left_notes) {
		take_notes(c, scratch "/" task_of[c] ".result")
		take_notes(c, scratch "/" task_of[c] ".tests")
		if (has(c, "glob")) take_notes(c, scratch "/" task_of[c] ".chosen")
	}
	for (f = 1; f <= findings[c]; f++) output[c] = (f > 1 ? output[c] "\n" : "") finding_sentence(c, f)
	if (!has_passed(c)) summarise(c)
}

function take_notes(c, file,    words, texts, count, n, text) {
	count = read_notes_if_any(file, words, texts)
	for (n = 1; n <= count; n++) {
		text = shown(texts[n])
		if (words[n] == "problem") add_problem(c, text)
		else if (words[n] == "warning") add_warning(id[c] ": " masked_if_command(c, text))
		else if (file ~ /[.]tests$/) take_note_on_tests(c, words[n], text)
		else take_note_on_files(c, words[n], text)
	}
}

function take_note_on_tests(c, word, text) {
	if (word == "counts") test_counts[c] = text
	else if (word == "failing") failing_test[c, ++failing_tests[c]] = masked(text)
	else if (word == "contradiction") contradiction[c] = text
	else if (word == "quote") quote[c] = masked(text)
	else die("unknown note " word " on the tests of " id[c])
}

function take_note_on_files(c, word, text) {
	if (word ~ /^[0-9]+:[0-9]+$/) add_finding(c, word, text)
	else if (word == "text") finding_text[c, findings[c]] = text
	else if (word == "total") findings_total[c] = text + 0
	else if (word == "known") known_findings[c] = text + 0
	else if (word == "output") output[c] = text
	else if (word == "gap") gap[c, ++gaps[c]] = text
	else die("unknown note " word " on the files of " id[c])
}

# `numbers` is LINE:PATTERN, with 0 for what a finding does not have.
function add_finding(c, numbers, path,    patterns, parts, f) {
	rows(c, "pattern", patterns)
	split(numbers, parts, ":")
	f = ++findings[c]
	finding_path[c, f] = path
	finding_line[c, f] = parts[1] + 0 ? parts[1] "" : ""
	finding_pattern[c, f] = parts[2] + 0 ? masked(cell[patterns[parts[2]], 1] "") : ""
	finding_hint[c, f] = parts[2] + 0 ? hint_of(c, patterns[parts[2]]) : ""
}

function summarise(c,    others) {
	summary[c] = one_line(problems[c] ? summary[c] : finding_sentence(c, 1))
	others = problems[c] + findings_total[c] - 1
	if (others > 0) summary[c] = fill(SAY_AND_OTHERS, summary[c], others)
}

function has_passed(c) { return status[c] == "pass" }
function is_skipped(c) { return status[c] == "skip" }
function is_failure(c) { return status[c] == "fail" || status[c] == "blocked" }
function is_in_scope(c) { return !is_skipped(c) || summary[c] != SAY_OUT_OF_SCOPE }
function check_name(c) { return has(c, "name") ? value(c, "name") : id[c] }
function kind_of(c) { return has(c, "kind") ? value(c, "kind") : "custom" }
function place_of(c, f) { return finding_path[c, f] (finding_line[c, f] == "" ? "" : ":" finding_line[c, f]) }

function finding_sentence(c, f,    sentence) {
	if (finding_line[c, f] == "" && (c, f) in finding_text) return finding_path[c, f] " " finding_text[c, f]
	sentence = FINDING_SENTENCE[type[c]]
	if (!index(sentence, "{pattern}")) return fill(sentence, place_of(c, f))
	return with_hint(fill(sentence, finding_pattern[c, f], place_of(c, f)), finding_hint[c, f])
}

function contradiction_sentence(c) {
	return fill(contradiction[c] == "nothing_ran" ? SAY_NOTHING_RAN : SAY_FAILURE_IN_OUTPUT, quote[c])
}
