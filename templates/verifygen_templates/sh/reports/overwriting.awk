# Before any check runs: refuses a report that would replace the spec or a baseline, even one yet to be written.

BEGIN { refuse_to_overwrite() }

function refuse_to_overwrite(    reports, typed, count, n, origins, inputs, answer) {
	count = values(0, "--report", reports)
	values(0, "--report-as-typed", typed)
	for (n = has(0, "--home") ? rows(0, "origin", origins) : 0; n > 0; n--)
		inputs = inputs " " shell_word(absolute(cell[origins[n], 1], setting("--home")))
	if (has(0, "baseline")) inputs = inputs " " shell_word(absolute(setting("baseline"), project))
	if (has(0, "--baseline")) inputs = inputs " " shell_word(absolute(setting("--baseline"), setting("--callers-folder")))
	for (n = 1; n <= count && inputs != ""; n++)
		if (call_tool("find_among " shell_word(reports[n]) inputs, answer, 0) == 1)
			refuse(fill(SAY_WOULD_OVERWRITE, typed[n]))
}
