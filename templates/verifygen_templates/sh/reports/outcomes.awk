# Words what became of each check, and judges the completion.

BEGIN {
	HEADING["files_exist"] = "Missing"
	HEADING["files_absent"] = "Must not exist"
	HEADING["pattern_present"] = "Pattern not found"
	HEADING["pattern_absent"] = "Forbidden pattern found"
	read_rows(job ".ending")
	read_endings()
	spec_name = setting("spec")
	signal = setting("--signal") + 0
	listing = setting("--list") != ""
	for (c = 1; c <= checks; c++) {
		name[c] = has(c, "name") ? value(c, "name") : id[c]
		# gawk 5.2 can crash when a function is given an element that was never set.
		error[c] = summary[c] = output[c] = contradiction[c] = quote[c] = duration[c] = ""
		required[c] = !has(c, "optional")
	}
	for (c = 1; c <= checks && !listing; c++) word_outcome(c)
	if (!listing) judge()
	while ((getline line < (scratch "/warnings")) > 0) say("warning: " line)
}

function add_problem(c, text) {
	if (problems[c]++) error[c] = error[c] "\n" text
	else summary[c] = error[c] = text
}

function word_outcome(c,    n) {
	read_ending(c)
	if (status[c] == "skip") {
		summary[c] = skip_reason[c]
		outside[c] = summary[c] == SAY_OUT_OF_SCOPE
		return skipped++
	}
	total_time += duration[c]
	output[c] = is_manual(c) && status[c] == "pass" ? "confirmed" : output_of(task_of[c])
	if (c in left_notes) read_details(c, scratch "/" task_of[c])
	if (status[c] == "pass") return passed++
	failed++
	blocked += status[c] == "blocked"
	required_failed += required[c]
	n = problems[c] + findings_total[c] - 1
	summary[c] = one_line(problems[c] ? summary[c] : finding_sentence(c, 1)) (n > 0 ? " (and " n " more)" : "")
}

function read_details(c, stem,    words, texts, count, n, parts, patterns, f) {
	count = read_notes_if_any(stem ".result", words, texts)
	rows(c, "pattern", patterns)
	for (n = 1; n <= count; n++)
		if (words[n] == "problem") add_problem(c, shown(texts[n]))
		else if (words[n] == "total") findings_total[c] = texts[n] + 0
		else if (words[n] == "output") output[c] = texts[n]
		else {
			split(words[n], parts, ":")
			finding_path[c, f = ++findings[c]] = shown(texts[n])
			finding_line[c, f] = +parts[1] ? parts[1] : ""
			finding_pattern[c, f] = cell[patterns[parts[2]], 1] ""
			output[c] = output[c] (f > 1 ? "\n" : "") finding_sentence(c, f)
		}
	if ((getline n < (stem = stem ".said")) > 0 && n != "none" && (getline f < stem) > 0) {
		contradiction[c] = n
		quote[c] = f ""
		if (status[c] == "fail") add_problem(c, contradicted(c))
		else say("warning: " id[c] " " contradicted(c))
	}
	close(stem)
}

function place_of(c, f) { return finding_path[c, f] (finding_line[c, f] ? ":" finding_line[c, f] : "") }

function finding_sentence(c, f,    text) {
	text = replace(HEADING[type[c]], "attern ", "attern " quoted(finding_pattern[c, f]) " ")
	return text (has(c, "pattern") ? " in " : ": ") place_of(c, f)
}

function contradicted(c) {
	return "exited 0, but " (contradiction[c] == "nothing_ran" ? "no test ran" : "its output shows a failure") \
		" (" contradiction[c] "): " quote[c]
}

# Only the reasons for the first completion that holds are kept.
function give_reason(rank, text) {
	if (rank < best_rank) { best_rank = rank; reasons = 0 }
	if (rank == best_rank) reason[++reasons] = text
}

function judge(    c, some_passed, completions) {
	split("FAILED BLOCKED IMPLEMENTED_UNVERIFIED PARTIAL DONE", completions, " ")
	give_reason(best_rank = 5, "every required check passed")
	for (c = 1; c <= checks; c++)
		if (!required[c] || outside[c]) continue
		else if (status[c] == "skip") give_reason(4, id[c] " has no evidence: " summary[c])
		else if (contradiction[c]) give_reason(contradiction[c] == "nothing_ran" ? 3 : 1, id[c] " " contradicted(c))
		else if (status[c] == "fail") give_reason(1, id[c] " failed")
		else if (status[c] == "blocked") give_reason(2, id[c] " is blocked: " summary[c])
		else some_passed = 1
	if (!some_passed && best_rank > 3) give_reason(3, "no required check passed")
	completion = completions[best_rank]
	exit_code = signal ? 128 + signal : required_failed || (has(0, "--gate") && best_rank < 5)
}
