# Writes the reports, or the list, into the temporary folder.

function write(line) { print line > destination }

function open_report(format) {
	close(destination)
	destination = job "." format
	return format in wanted
}

function write_list(    c, n, count, tags, text, members, left) {
	for (c = 1; c <= checks; c++) left += task_of[c] > 0
	if (open_report("json")) write("{" substr(string("spec_name", spec_name), 3) ", \"checks\": [")
	add_row("ID", "Check", "Type", "Required", "Tags")
	for (c = 1; c <= checks; c++) {
		if (!+task_of[c]) continue
		count = values(c, "tags", tags)
		text = members = ""
		for (n = 1; n <= count; n++) { text = text ", " tags[n]; members = members ", " json(tags[n]) }
		add_row(id[c], name[c], type[c], yes_or_no(c), substr(text, 3))
		write("  " object(names(c) kinds(c) raw("tags", "[" substr(members, 3) "]")) (--left ? "," : ""))
	}
	write("]}")
}

BEGIN {
	for (n = values(0, "--formats", list); n > 0; n--) wanted[list[n]] = 1
	token = setting("--token")
	destination = job ".log"
	if (listing) write_list()
	else {
		if (open_report("json")) write_json()
		if (open_report("junit")) write_junit()
		if (open_report("summary")) write_summary()
	}
	in_log = open_report("terminal") && setting("--output") == ""
	if (!in_log) destination = "/dev/stderr"
	if (token != "" && !listing) write_log()
	if (!in_log) { token = ""; destination = job ".terminal" }
	suspend_commands()
	if (listing) write_table()
	else if ("terminal" in wanted) write_terminal()
	resume_commands()
	# Last, since on a full disk it stays empty.
	open_report("verdict")
	write(exit_code + 0)
}
