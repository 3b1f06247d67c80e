# Turns the selected checks into numbered tasks, and prints how many there are.

# A script for schedule.sh. The type comes last, so that one that is cut short has none.
function describe(task, c, kind, seconds, needs,    file) {
	file = scratch "/" task ".sh"
	printf("vg_limit=%d vg_needs=\"%s\" ", (seconds + 0 > 2e6 ? 2e9 : seconds * 1000), needs) > file
	print "vg_id=" shell_word(plain(id[c])) " vg_command=" shell_word(value(c, "command")) > file
	print "vg_kind=" value(c, "kind") " vg_inferred=" has(c, "kind_inferred") " vg_asserts=" asserts(c) > file
	print "vg_reads_tests=" reads_tests(c) > file
	print "vg_obstacle=" (kind == "manual" && !(id[c] in confirmed) ? "unconfirmed" : "") > file
	print "vg_requirements() { :" (kind == "survey" ? "" : requirements_of(c)) "; }" > file
	print "vg_optional=" (kind == "survey" || has(c, "optional")) " vg_type=" kind > file
	close(file)
}

# `requires` as shell code.
function requirements_of(c,    list, count, n, variable, code) {
	count = values(c, "requires", list)
	for (n = 1; n <= count; n++) {
		variable = substr(list[n], 2)
		if (list[n] !~ /^\$/) code = code "; vg_require " n " " shell_word(list[n])
		else if ((variable == "LC_ALL" ? setting("--locale") : ENVIRON[variable]) == "") code = code "; vg_lack " n
	}
	return code
}

function reads_tests(c) {
	if (!is_command(c)) return 0
	return value(c, "kind") ~ /^(test|lint|typecheck|build)$/ || has(c, "results") || has(c, "min_tests")
}

# Any check's `env` may hold a secret, so every task's plan gets those rows, once each, ahead of its own checks.
function rows_with_variables(    c, settings, n, is_picked, picked) {
	for (c = 1; c <= checks; c++) {
		for (n = rows(c, "env", settings); n > 0; n--) {
			if (!(row_text[settings[n]] in is_picked)) picked = picked " " settings[n]
			is_picked[row_text[settings[n]]] = 1
		}
	}
	return picked
}

BEGIN {
	rows_for_tasks = pick_rows_for_tasks() rows_with_variables()
	for (place = 1; place <= checks; place++) {
		if ((c = order[place]) in left_out) continue
		# A survey goes in front of each stretch of checks with globs that no command divides.
		if (type[c] == "command") survey = 0
		if (has(c, "glob")) {
			if (!survey) first_member[survey = ++tasks] = c
			surveyed[survey_of[c] = survey] = surveyed[survey] " " c
			survey_limit[survey] += limit_of(c)
		}
		waits_for = survey_of[c] ""
		count = split(needs_of[c], list, " ")
		for (n = 1; n <= count; n++) waits_for = waits_for " " task_of[list[n]]
		describe(task_of[c] = ++tasks, c, type[c], limit_of(c), waits_for)
		if (type[c] ~ /_/ || asserts(c) || reads_tests(c)) hand_over(tasks, c)
	}
	for (survey in surveyed) {
		describe(survey, first_member[survey], "survey", survey_limit[survey])
		hand_over(survey, surveyed[survey])
	}
	for (c = 1; c <= checks; c++) note(job ".selection", task_of[c] + 0, c in left_out ? left_out[c] : survey_of[c] "")
	end_notes(job ".selection")
	print tasks + 0
}
