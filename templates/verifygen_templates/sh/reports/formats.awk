# The reports for programs. Neither holds text that a GitHub runner would take for a workflow command.

function json(text,    char) {
	if (text !~ /[\001-\037"#\\]/) return "\"" text "\""
	text = replace(replace(replace(replace(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n"), "##[", "#\\u0023[")
	while (match(text, /[\001-\037]/))
		text = replace(text, char = substr(text, RSTART, 1), sprintf("\\u%04x", byte_code[char]))
	return "\"" text "\""
}

# Each of these gives a member with a comma before it, and object() drops the first comma.
function raw(key, content) { return ", \"" key "\": " (content == "" ? "null" : content) }
function string(key, text, is_null) { return raw(key, is_null ? "" : json(text)) }
function boolean(key, truth) { return raw(key, truth ? "true" : "false") }
function object(members) { return "{" substr(members, 3) "}" }
function names(c) { return string("id", id[c]) string("name", name[c]) boolean("required", required[c]) }
function kinds(c) { return string("type", type[c]) string("kind", has(c, "kind") ? value(c, "kind") : "custom") }

function write_json(    shard, c, n, line) {
	write("{\"format\": 1" string("spec_name", spec_name) string("spec_digest", setting("digest")) ",")
	n = split(setting("--shard"), shard, "/")
	line = string("scope", has(0, "--changed") ? "changed" : "project") boolean("gate", has(0, "--gate")) \
		string("shard", (shard[1] + 0) "/" (shard[2] + 0), !n) boolean("interrupted", signal) \
		raw("total_checks", checks) raw("passed", passed + 0) raw("failed", failed + 0) raw("skipped", skipped + 0) \
		boolean("all_required_passed", !required_failed && !signal) raw("exit_code", exit_code)
	write(substr(line, 2) string("completion", completion) ",\n \"reasons\": [")
	for (n = 1; n <= reasons; n++) write("  " json(reason[n]) (n < reasons ? "," : ""))
	write(" ],\n \"checks\": [")
	for (c = 1; c <= checks; c++) {
		line = names(c) string("status", status[c]) string("error", summary[c]) boolean("in_scope", !outside[c])
		write("  " object(line) (c < checks ? "," : ""))
	}
	write(" ],\n \"results\": [")
	n = passed + failed
	for (c = 1; c <= checks; c++) if (status[c] != "skip") write("  " json_result(c) (--n ? "," : ""))
	write(" ]}")
}

function json_result(c,    f, list, is_clean) {
	for (f = 1; f <= findings[c]; f++)
		list = list ", " object(string("path", finding_path[c, f]) raw("line", finding_line[c, f]) \
			string("pattern", finding_pattern[c, f], !has(c, "pattern")))
	is_clean = contradiction[c] == ""
	return object(names(c) kinds(c) string("command", value(c, "command"), !has(c, "command")) \
		boolean("passed", status[c] == "pass") raw("duration_ms", duration[c]) \
		string("contradiction", contradiction[c], is_clean) string("contradiction_line", quote[c], is_clean) \
		string("output", output[c]) string("error", error[c]) \
		raw("findings", "[" substr(list, 3) "]") raw("findings_total", findings_total[c] + 0))
}

function xml(text,    done) {
	if ((text = printable(text)) !~ /[&<>"#:]/) return text
	gsub(/&/, "\\&amp;", text)
	gsub(/</, "\\&lt;", text)
	gsub(/>/, "\\&gt;", text)
	gsub(/"/, "\\&quot;", text)
	gsub(/##\[/, "#\\&#35;[", text)
	for (text = "\n" text; match(text, /\n[^!-~\n]*::/); text = substr(text, RSTART + RLENGTH))
		done = done substr(text, 1, RSTART + RLENGTH - 3) "&#58;:"
	return substr(done text, 2)
}

function attribute(key, text) { return " " key "=\"" xml(one_line(text)) "\"" }
function time_attribute(ms) { return sprintf(" time=\"%d.%03d\"", ms / 1000, ms % 1000) }

function write_junit(    totals, c, class, label, uses, text, tag, more) {
	totals = attribute("name", spec_name) attribute("tests", checks) attribute("failures", failed - blocked) \
		attribute("errors", blocked + 0) time_attribute(total_time)
	write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" totals ">")
	write("  <testsuite" totals attribute("skipped", skipped + 0) ">")
	for (c = 1; c <= checks; c++) {
		# Readers collapse cases of one name and class, which could hide a failure.
		class = one_line(id[c])
		for (label = one_line(name[c]); (class, label) in uses; ) label = label " (" (++uses[class, label]) ")"
		uses[class, label] = 1
		write("    <testcase" attribute("name", label) attribute("classname", class) time_attribute(duration[c]) ">")
		text = details(c)
		tag = status[c] == "fail" ? "failure" : status[c] == "blocked" ? "error" : "skipped"
		more = attribute("message", summary[c]) (required[c] || tag == "skipped" ? "" : " type=\"optional\"")
		if (status[c] == "pass") { tag = "system-out"; more = "" }
		if (text != "") write("      <" tag more ">" xml(substr(text, 1, length(text) - 1)) "</" tag ">")
		write("    </testcase>")
	}
	write("  </testsuite>\n</testsuites>")
}
