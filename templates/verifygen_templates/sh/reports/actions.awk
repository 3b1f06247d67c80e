# Inside GitHub Actions: a log group for each check, annotations, and a step summary. Writes through write().

BEGIN { HALF_A_SUMMARY = 450000 } # GitHub drops a summary of over 1 MiB.

function in_actions() { return setting("--token") != "" }

# Between these, the runner obeys no workflow command.
function suspend_commands() { write("::stop-commands::" setting("--token")) }
function resume_commands() { write("::" setting("--token") "::") }

function command_data(text) { return replace(plain(one_line(text)), "%", "%25") }
function command_property(text) { return replace(replace(command_data(text), ":", "%3A"), ",", "%2C") }

function write_workflow_log(    c, n) {
	for (c = 1; c <= checks; c++) {
		# A live run has had its groups already, and a quiet one wants none.
		if (setting("--live") setting("--quiet") == "" && !is_left_out(c)) write_group(c)
		if (needs_attention(c)) write_annotations(c)
	}
	for (n = 1; n <= warnings; n++) write("::warning::" command_data(warning[n]))
}

function write_group(c,    lines) {
	write("::group::" toupper(status[c]) " " command_data(title_of(c)))
	suspend_commands()
	lines = check_lines(c)
	if (lines != "") write(without_last_line_feed(lines))
	resume_commands()
	write("::endgroup::")
}

function write_annotations(c) {
	if (is_skipped(c) || error[c] != "") annotate(c, "", summary[c] "\n" tally_lines(c))
	if (findings[c]) annotate_findings(c)
}

function annotate_findings(c,    workspace, folder, f, place) {
	workspace = setting("--workspace")
	folder = starts_with(project, workspace) ? substr(project, length(workspace) + 1) : ""
	for (f = 1; f <= findings[c]; f++) {
		place = "file=" command_property(folder finding_path[c, f]) ","
		if (finding_line[c, f] != "") place = place "line=" finding_line[c, f] ","
		annotate(c, place, one_line(finding_sentence(c, f)) "\n")
	}
}

function annotate(c, place, lines,    level, parts, count, n, message) {
	level = is_failure(c) && is_required(c) ? "error" : "warning"
	count = split(without_last_line_feed(as_lines(value(c, "description")) lines), parts, "\n")
	for (n = 1; n <= count; n++) message = message (n > 1 ? "%0A" : "") command_data(parts[n])
	write("::" level " " place "title=" command_property(title_of(c)) "::" message)
}

# In HTML without blank lines, where Markdown means nothing.
function write_summary(    c, n) {
	write("<h3>" xml_line(fill(SAY_REPORT_TITLE, setting("spec"))) "</h3>")
	write("<p>" counts_sentence() "<br>Completion: <b>" with_scope(completion) "</b></p>")
	write("<table><tr><th>Check<th>Status<th>Required<th>Outcome")
	for (c = 1; c <= checks; c++)
		if (!is_left_out(c)) write_if_it_fits("table", summary_row(c))
	write("</table>")
	if (left_out_sentence() != "") write_if_it_fits("rest", "<p>" xml_line(left_out_sentence()) "</p>")
	for (n = 1; n <= warnings; n++) write_if_it_fits("rest", "<p>" xml_line(fill(SAY_WARNING, warning[n])) "</p>")
	for (c = 1; c <= checks; c++)
		if (needs_attention(c)) write_if_it_fits("rest", summary_details(c))
	write("")
}

function summary_row(c,    between) {
	between = summary[c] != "" && tally_of(c) != "" ? "; " : ""
	return "<tr><td>" xml_line(title_of(c)) "<td>" toupper(status[c]) "<td>" yes_or_no(is_required(c)) \
		"<td>" xml_line(summary[c] between tally_of(c))
}

function summary_details(c,    text) {
	text = xml(without_last_line_feed(check_lines(c)))
	gsub(/\n/, "\\&#10;", text)
	return "<details><summary>" xml_line(title_of(c)) "</summary><pre>" text "</pre></details>"
}

function write_if_it_fits(half, line) {
	summary_size[half] += length(line)
	if (summary_size[half] < HALF_A_SUMMARY) write(line)
}
