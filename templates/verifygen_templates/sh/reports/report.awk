# The last program of a run. Reads run.ending, in which publish.sh says what it wants, and writes run.json,
# run.junit, run.summary and run.terminal as asked, and then the exit status to run.verdict.

BEGIN {
	read_rows(job ".ending")
	read_endings()
	if (setting("--list") != "") write_list()
	else write_reports()
	# Last, since on a full disk it stays empty.
	write_to(job ".verdict")
	write(exit_code + 0)
}

function write(line) { print line > destination }

function write_to(file) {
	if (destination != "" && destination != "/dev/stderr") close(destination)
	destination = file
}

# If the format is wanted, what is written next goes to its file.
function open_report(format,    formats, n) {
	for (n = values(0, "--formats", formats); n > 0; n--) {
		if (formats[n] != format) continue
		write_to(job "." format)
		return 1
	}
	return 0
}

function write_list() {
	read_run_warnings()
	say_warnings()
	if (open_report("json")) write_json_list()
	if (!open_report("terminal")) return
	if (in_actions()) suspend_commands()
	write_terminal_list()
	if (in_actions()) resume_commands()
}

function write_reports() {
	read_outcomes()
	judge()
	say_warnings()
	if (open_report("json")) write_json()
	if (open_report("junit")) write_junit()
	if (open_report("summary")) write_summary()
	if (in_actions() && setting("--output") == "" && open_report("terminal")) {
		write_workflow_log()
		suspend_commands()
		write_terminal()
		resume_commands()
		return
	}
	if (open_report("terminal")) write_terminal()
	# Standard output is for the report alone, and a runner reads standard error too.
	write_to("/dev/stderr")
	if (in_actions()) write_workflow_log()
}

function say_warnings(    n) {
	for (n = 1; n <= warnings; n++) say(one_line(fill(SAY_WARNING, warning[n])))
}
