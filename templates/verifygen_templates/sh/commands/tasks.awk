# Turns the selected checks into numbered tasks, and prints how many there are. Writes:
#
#   TASK.sh        what the scheduler needs to know of a task, as shell assignments
#   TASK.plan      the rows for its awk programs, if it has any; streams.plan is for those that only read output
#   TASK.names     two lines: the id of its check, as it is shown, and the name of its log
#   all-tasks      what the scheduler needs to know of all tasks together
#   run.selection  for each check, its task or 0, and then its survey or why it was left out

BEGIN {
	LONGEST_LIMIT = 2000000000 # milliseconds; mksh counts in 32 bits
	LONGEST_LOG_ID = 60
	rows_for_tasks = pick_rows_for_tasks() (any_check_has("env") ? rows_with_variables() : "")
	number_tasks()
	write_tasks()
	print tasks + 0
}

# Any check's `env` may hold a secret, so every plan gets those rows, once each, ahead of its own checks.
function rows_with_variables(    c, settings, n, is_picked, picked) {
	for (c = 1; c <= checks; c++) {
		for (n = rows(c, "env", settings); n > 0; n--) {
			if (!(row_text[settings[n]] in is_picked)) picked = picked " " settings[n]
			is_picked[row_text[settings[n]]] = 1
		}
	}
	return picked
}

# In the order of running. A survey goes in front of each stretch of checks with globs that no command divides.
# A command with globs is its own survey.
function number_tasks(    place, c, survey) {
	for (place = 1; place <= checks; place++) {
		c = order[place]
		if (c in left_out) continue
		if (is_command(c)) survey = 0
		else if (has(c, "glob")) {
			if (!survey) survey = ++tasks
			survey_of[c] = survey
			surveyed[survey] = surveyed[survey] " " c
		}
		task_of[c] = ++tasks
		selected_checks++
	}
}

function write_tasks(    c, survey, pipes) {
	for (c = 1; c <= checks; c++) {
		note(job ".selection", task_of[c] + 0, c in left_out ? left_out[c] : survey_of[c] "")
		if (c in left_out) continue
		describe_check(c)
		if (reads_files(c) || has(c, "glob") || asserts(c) || reads_tests(c)) hand_over(task_of[c], c)
		if (is_command(c)) pipes = pipes " " task_of[c] ".out-pipe " task_of[c] ".err-pipe"
	}
	end_notes(job ".selection")
	for (survey in surveyed) {
		describe_survey(survey)
		hand_over(survey, surveyed[survey])
	}
	if (pipes != "") hand_over("streams", "")
	description_file = scratch "/all-tasks"
	assign("vg_optional_tasks", optional_tasks)
	assign("vg_selected_checks", selected_checks + 0)
	assign("vg_pipes", pipes)
	close(description_file)
}

function reads_tests(c) { return has(c, "summary_kinds") }
function counts_tests(c) { return value(c, "kind") == "test" || has(c, "results") || has(c, "min_tests") }

function describe_check(c) {
	start_description(task_of[c], c, limit_of(c))
	assign("vg_its_survey", survey_of[c] "")
	assign("vg_needs", has(c, "needs") ? needed_tasks(c) : "")
	if (!is_required(c)) optional_tasks = optional_tasks " " task_of[c]
	assign("vg_unconfirmed", is_manual(c) && !(id[c] in confirmed))
	assign("vg_cwd", value(c, "cwd"))
	define("vg_check_requires", c in blocked_by ? "vg_obstacle=blocked" : has(c, "requires") ? requires_as_code(c) : ":")
	if (c in blocked_by) leave_problem(task_of[c], blocked_by[c])
	if (is_command(c)) describe_command(c)
	else if (reads_files(c)) assign("vg_verdict_program", verdict_name(c))
	end_description(type[c])
}

# Of the awk program that decides a check on files.
function verdict_name(c) {
	return has(c, "for_each") ? "for_each" : has(c, "path_patterns") ? "path_patterns" : type[c]
}

function leave_problem(task, text,    file) {
	file = scratch "/" task ".result"
	note(file, "problem", text)
	end_notes(file)
}

function describe_command(c) {
	assign("vg_command", script_of(c))
	assign("vg_takes_files", has(c, "glob"))
	assign("vg_rivals", has(c, "results") ? rival_tasks(c) : "")
	assign("vg_group_title", replace(plain(title_of(c)), "%", "%25"))
	assign("vg_asserts", asserts(c))
	assign("vg_reads_tests", reads_tests(c))
	assign("vg_has_results", has(c, "results"))
	assign("vg_knows_tests", uses_baseline() && counts_tests(c) && !gets_changed_files(c))
	assign("vg_may_need_count", has(c, "results") || has(c, "min_tests") || uses_baseline())
	define("vg_with_its_variables", "vg_exec_command" (has(c, "env") ? variables_as_words(c) : ""))
}

# file_arguments.awk writes TASK.runs, which ends in an exit of its own.
function script_of(c) {
	if (has(c, "glob")) return ". " shell_word(scratch "/" task_of[c] ".runs") "; exit 125"
	return value(c, has(c, "script") ? "script" : "command")
}

# A survey's time limit is the sum of those of its checks. It is shown under the id of the first.
function describe_survey(survey,    members, n, seconds) {
	for (n = split(surveyed[survey], members, " "); n > 0; n--) seconds += limit_of(members[n])
	start_description(survey, members[1], seconds)
	assign("vg_its_survey", "")
	assign("vg_needs", "")
	optional_tasks = optional_tasks " " survey # Under --fail-fast, its checks stop the run, and not the survey.
	assign("vg_unconfirmed", 0)
	assign("vg_cwd", "")
	define("vg_check_requires", ":")
	end_description("survey")
}

function start_description(task, c, seconds,    names_file) {
	names_file = scratch "/" task ".names"
	print plain(one_line(id[c])) "\n" log_name(c) > names_file
	close(names_file)
	description_file = scratch "/" task ".sh"
	assign("vg_limit", sprintf("%d", seconds * 1000 > LONGEST_LIMIT ? LONGEST_LIMIT : seconds * 1000))
}

# The type comes last, so that a file that is cut short has none.
function end_description(task_type) {
	assign("vg_type", task_type)
	close(description_file)
}

function assign(variable, text) { print variable "=" shell_word(text "") > description_file }
function define(function_name, code) { print function_name "() { " code "; }" > description_file }

function needed_tasks(c,    needed, total, n, numbers) {
	total = split(needs_of[c], needed, " ")
	for (n = 1; n <= total; n++) numbers = numbers " " task_of[needed[n]]
	return numbers ""
}

# The tasks that must not run beside this check. An `exclusive` row lists checks whose `results` may match one file.
function rival_tasks(c,    groups, g, n, members, numbers) {
	for (g = rows(0, "exclusive", groups); g > 0; g--) {
		if (!index(" " cell[groups[g], 1] " ", " " c " ")) continue
		for (n = split(cell[groups[g], 1], members, " "); n > 0; n--) numbers = numbers " " task_of[members[n]]
	}
	return numbers ""
}

# Variables are judged now. Programs are looked for when the task's turn comes, as an earlier command may build one.
function requires_as_code(c,    wanted, total, n, search_path, code) {
	code = ":"
	total = values(c, "requires", wanted)
	for (n = 1; n <= total; n++) {
		search_path = shell_word(variable_for(c, "PATH"))
		if (wanted[n] !~ /^\$/) code = code "; vg_require \"$1\" " n " " shell_word(wanted[n]) " " search_path
		else if (variable_for(c, substr(wanted[n], 2)) == "") code = code "; vg_lack " n
	}
	return code
}

# The value that the check's command will see.
function variable_for(c, variable,    settings, n) {
	for (n = rows(c, "env", settings); n > 0; n--)
		if (cell[settings[n], 1] == variable) return cell[settings[n], 2] ""
	if (variable == "LC_ALL") return setting("--locale")
	return variable in ENVIRON ? ENVIRON[variable] "" : ""
}

function variables_as_words(c,    settings, total, n, words) {
	total = rows(c, "env", settings)
	for (n = 1; n <= total; n++) words = words " " shell_word(cell[settings[n], 1] "=" cell[settings[n], 2])
	return words
}

# The number in front makes the name unique even where case is ignored, and never a special one such as "..".
function log_name(c,    safe_id) {
	safe_id = id[c]
	gsub(/[^A-Za-z0-9_.-]+/, "_", safe_id)
	return c "-" substr(safe_id, 1, LONGEST_LOG_ID) ".log"
}
