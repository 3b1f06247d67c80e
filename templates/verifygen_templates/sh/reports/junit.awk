# The report as JUnit XML. Writes through write().

# With nothing that a GitHub runner would take for a workflow command: ##[ anywhere, or :: first on a line.
function xml(text,    done) {
	text = printable(text)
	if (text !~ /[&<>"#:]/) return text
	gsub(/&/, "\\&amp;", text)
	gsub(/</, "\\&lt;", text)
	gsub(/>/, "\\&gt;", text)
	gsub(/"/, "\\&quot;", text)
	gsub(/##\[/, "#\\&#35;[", text)
	text = "\n" text
	while (match(text, /\n[^!-~\n]*::/)) {
		done = done substr(text, 1, RSTART + RLENGTH - 3) "&#58;:"
		text = substr(text, RSTART + RLENGTH)
	}
	return substr(done text, 2)
}

function xml_line(text) { return xml(one_line(text)) }
function attribute(key, text) { return " " key "=\"" xml_line(text) "\"" }
function time_attribute(ms) { return sprintf(" time=\"%d.%03d\"", ms / 1000, ms % 1000) }

# GitLab adds up the files of all shards, so there each lists only its own checks.
function is_in_junit(c) { return !(is_left_out(c) && has(0, "--shard") && ENVIRON["GITLAB_CI"] == "true") }

function write_junit(    c, omitted, totals) {
	for (c = 1; c <= checks; c++) omitted += !is_in_junit(c)
	totals = attribute("name", setting("spec")) attribute("tests", checks - omitted) \
		attribute("failures", count_with["fail"] + 0) attribute("errors", count_with["blocked"] + 0) \
		time_attribute(total_time)
	write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>")
	write("<testsuites" totals ">")
	write("  <testsuite" totals attribute("skipped", count_with["skip"] - omitted) ">")
	for (c = 1; c <= checks; c++)
		if (is_in_junit(c)) write_test_case(c)
	write_junit_warnings()
	write("  </testsuite>")
	write("</testsuites>")
}

function write_test_case(c,    class, text, element, attributes) {
	class = one_line(id[c])
	attributes = attribute("name", distinct_case_name(class, one_line(check_name(c)))) attribute("classname", class)
	write("    <testcase" attributes time_attribute(duration[c]) ">")
	text = xml(without_last_line_feed(check_lines(c)))
	if (!has_passed(c)) {
		element = status[c] == "fail" ? "failure" : status[c] == "blocked" ? "error" : "skipped"
		attributes = attribute("message", summary[c]) (is_failure(c) && !is_required(c) ? " type=\"optional\"" : "")
		write("      <" element attributes ">" text "</" element ">")
	} else if (text != "") write("      <system-out>" text "</system-out>")
	write("    </testcase>")
}

# Readers collapse cases of one name and class, which could hide a failure.
function distinct_case_name(class, name) {
	while ((class, name) in case_uses) {
		case_uses[class, name]++
		name = name " (" case_uses[class, name] ")"
	}
	case_uses[class, name] = 1
	return name
}

function write_junit_warnings(    n, text) {
	for (n = 1; n <= warnings; n++) text = text (n > 1 ? "\n" : "") one_line(warning[n])
	if (warnings) write("    <system-err>" xml(text) "</system-err>")
}
