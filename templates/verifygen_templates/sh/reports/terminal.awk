# The report and the list for a terminal. Writes through write().

BEGIN {
	BOLD = 1
	MOST_REASONS = 10
}

function write_terminal(    c) {
	if (setting("--quiet") != "" && setting("--output") == "") return write_quietly()
	write(paint(one_line(fill(SAY_REPORT_TITLE, setting("spec"))), BOLD) "\n" project_line())
	write_statuses()
	write_tallies()
	for (c = 1; c <= checks; c++)
		if (needs_attention(c)) write_details(c)
	write_ending()
}

# The checks that failed or were blocked, and the completion. Nothing, if all is well.
function write_quietly(    c, failures) {
	for (c = 1; c <= checks; c++) failures += is_failure(c)
	printf "" > destination
	if (!failures && !exit_code) return
	if (project_line() != "") write(project_line())
	for (c = 1; c <= checks; c++)
		if (is_failure(c)) write_details(c)
	write_ending()
}

function project_line() {
	if (!has(0, "--elsewhere")) return ""
	return one_line(fill(SAY_PROJECT, shown(project == "/" ? project : substr(project, 1, length(project) - 1)))) "\n"
}

function write_details(c) {
	write(paint(toupper(status[c])) " " title_of(c) (is_required(c) ? "" : " (optional)"))
	write(as_lines(check_lines(c), "  ", "  "))
}

function write_ending() {
	write(counts_sentence())
	write("Completion: " with_scope(paint(completion)))
	write_reasons()
}

function write_statuses(    c, time) {
	add_row("ID", "Check", "Status", "Required", "Time")
	for (c = 1; c <= checks; c++) {
		if (is_left_out(c)) continue
		time = is_skipped(c) ? "" : sprintf("%d.%02ds", duration[c] / 1000, duration[c] % 1000 / 10)
		add_row(id[c], check_name(c), toupper(status[c]), yes_or_no(is_required(c)), time)
	}
	if (table_rows == 1) return
	write_table()
	write("")
}

# What the checks that passed have counted, and which were not run.
function write_tallies(    c, lines) {
	for (c = 1; c <= checks; c++)
		if (has_passed(c) && tally_of(c) != "") lines = lines one_line(id[c]) ": " tally_of(c) "\n"
	lines = lines as_line(left_out_sentence())
	if (lines != "") write(lines)
}

# All the checks that were left out are summed up in one reason.
function write_reasons(    c, is_for_left_out, n, others, not_run) {
	for (c = 1; c <= checks; c++)
		if (is_left_out(c)) is_for_left_out[fill(SAY_NO_EVIDENCE, id[c], summary[c])] = 1
	for (n = 1; n <= reasons; n++) {
		if (reason[n] in is_for_left_out) not_run++
		else if (++others <= MOST_REASONS) write("  - " one_line(reason[n]))
	}
	if (others > MOST_REASONS) write("  - " fill(SAY_AND_MORE, others - MOST_REASONS))
	if (not_run) write("  - " fill(SAY_SOME_NOT_RUN, counted(not_run, "required check")))
}

function write_terminal_list(    c, tags, count, n, listed) {
	add_row("ID", "Check", "Type", "Required", "Tags")
	for (c = 1; c <= checks; c++) {
		if (!task_of[c]) continue
		count = values(c, "tags", tags)
		listed = ""
		for (n = 1; n <= count; n++) listed = listed (n > 1 ? ", " : "") tags[n]
		add_row(id[c], check_name(c), type[c], yes_or_no(is_required(c)), listed)
	}
	write_table()
}
