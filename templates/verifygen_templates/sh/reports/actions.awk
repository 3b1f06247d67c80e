# Inside GitHub Actions: a log group for each check, annotations, and a step summary.

function suspend_commands() { if (token != "") write("::stop-commands::" token) }
function resume_commands() { if (token != "") write("::" token "::") }
function data(text) { return replace(plain(one_line(text)), "%", "%25") }
function property(text) { return replace(replace(data(text), ":", "%3A"), ",", "%2C") }

function write_log(    folder, c, f, start, end, line) {
	folder = setting("--workspace")
	folder = index(project, folder) == 1 ? substr(project, length(folder) + 1) : ""
	for (c = 1; c <= checks; c++) {
		write("::group::" toupper(status[c]) " " data(title_of(c)))
		write("::stop-commands::" token "\n" details(c) "::" token "::\n::endgroup::")
		start = required[c] && status[c] != "pass" ? "::error " : "::warning "
		end = "title=" property(title_of(c)) "::"
		if (error[c] contradiction[c] != "") write(start end data(error[c] == "" ? contradicted(c) : summary[c]))
		for (f = 1; f <= findings[c]; f++) {
			line = finding_line[c, f] ? ",line=" finding_line[c, f] : ""
			write(start "file=" property(folder finding_path[c, f]) line "," end data(finding_sentence(c, f)))
		}
	}
}

function td(text) { return "<td>" xml(one_line(text)) }

# In HTML, where Markdown means nothing. GitHub drops a summary of over 1 MiB.
function write_summary(    c, line, size) {
	write("<h3>" xml(one_line("Verification Report: " spec_name)) "</h3>")
	write("<p>" counts() "<br>Completion: <b>" completion "</b></p>")
	write("<table><tr><th>ID<th>Check<th>Status<th>Required<th>Reason")
	for (c = 1; c <= checks; c++) {
		line = "<tr>" td(id[c]) td(name[c]) td(toupper(status[c])) td(yes_or_no(c)) td(summary[c])
		if ((size += length(line)) < 900000) write(line)
	}
	write("</table>\n")
}
