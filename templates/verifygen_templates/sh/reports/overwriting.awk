# Before any check runs: refuses a report that would replace the spec or a baseline, even one yet to be written.

BEGIN { refuse_to_overwrite() }

function refuse_to_overwrite(    reports, typed, count, n, inputs, answer) {
	count = values(0, "--report", reports)
	values(0, "--report-as-typed", typed)
	if (has(0, "--home")) inputs = spec_paths("origin") spec_paths("included")
	if (has(0, "baseline")) inputs = inputs " " shell_word(absolute(setting("baseline"), project))
	if (has(0, "--baseline")) inputs = inputs " " shell_word(absolute(setting("--baseline"), setting("--callers-folder")))
	for (n = 1; n <= count && inputs != ""; n++)
		if (call_tool("find_among " shell_word(reports[n]) inputs, answer, 0) == 1)
			refuse(fill(SAY_WOULD_OVERWRITE, typed[n]))
}

# The path in each row with this key, as words for the shell.
function spec_paths(key,    list, n, words) {
	for (n = rows(0, key, list); n > 0; n--) words = words " " shell_word(absolute(cell[list[n], 1], setting("--home")))
	return words
}
