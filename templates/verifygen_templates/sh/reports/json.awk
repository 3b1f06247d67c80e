# The report and the list as JSON. Writes through write().

# A GitHub runner takes ##[ for a workflow command anywhere in a line, so that is escaped too.
function json(text,    control) {
	if (text !~ /[\001-\037"#\\]/) return "\"" text "\""
	gsub(/\\/, "&&", text)
	gsub(/"/, "\\\"", text)
	gsub(/\n/, "\\n", text)
	gsub(/##\[/, "#\\u0023[", text)
	while (match(text, /[\001-\037]/)) {
		control = substr(text, RSTART, 1)
		gsub(control, sprintf("\\u%04x", byte_code[control]), text)
	}
	return "\"" text "\""
}

# Members and items each have a comma before them, and the brackets drop the first.
function json_object(members) { return "{" substr(members, 3) "}" }
function json_array(items) { return "[" substr(items, 3) "]" }
function json_item(text) { return ", " json(text) }
function json_member(key, encoded) { return ", \"" key "\": " (encoded == "" ? "null" : encoded) }
function json_string(key, text) { return json_member(key, json(text)) }
function json_string_or_null(key, text) { return json_member(key, text == "" ? "" : json(text)) }
function json_number(key, number) { return json_member(key, number + 0) }
function json_boolean(key, truth) { return json_member(key, truth ? "true" : "false") }

function json_identity(c) {
	return json_string("id", id[c]) json_string("name", check_name(c)) json_boolean("required", is_required(c))
}

function json_type_and_kind(c) { return json_string("type", type[c]) json_string("kind", kind_of(c)) }

function json_tags(c,    tags, count, n, items) {
	count = values(c, "tags", tags)
	for (n = 1; n <= count; n++) items = items json_item(tags[n])
	return json_member("tags", json_array(items))
}

# The first `count` of texts[c, n].
function json_strings(key, texts, c, count,    n, items) {
	for (n = 1; n <= count; n++) items = items json_item(texts[c, n])
	return json_member(key, json_array(items))
}

# The long arrays are written with an item on each line.
function open_json_array(key) {
	write(" \"" key "\": [")
	pending_json_item = ""
}

function add_to_json_array(encoded) {
	if (pending_json_item != "") write("  " pending_json_item ",")
	pending_json_item = encoded
}

function close_json_array(what_follows) {
	if (pending_json_item != "") write("  " pending_json_item)
	write(" ]" what_follows)
}

function write_json(    n, c) {
	write("{\"format\": 1" json_run() json_verdict() ",")
	open_json_array("reasons")
	for (n = 1; n <= reasons; n++) add_to_json_array(json(reason[n]))
	close_json_array(",")
	open_json_array("warnings")
	for (n = 1; n <= warnings; n++) add_to_json_array(json(warning[n]))
	close_json_array(",")
	open_json_array("checks")
	for (c = 1; c <= checks; c++) add_to_json_array(json_entry(c))
	close_json_array(",")
	open_json_array("results")
	for (c = 1; c <= checks; c++)
		if (!is_skipped(c)) add_to_json_array(json_result(c))
	close_json_array("}")
}

function json_run(    parts, shard) {
	if (split(setting("--shard"), parts, "/")) shard = (parts[1] + 0) "/" (parts[2] + 0)
	return json_string("spec_name", setting("spec")) \
		json_string("spec_digest", substr(setting("digest"), length("0x") + 1)) \
		json_string_or_null("commit", setting("--commit")) \
		json_string("scope", reads_only_changes() ? "changed" : "project") \
		json_string_or_null("shard", shard) \
		json_boolean("gate", has(0, "--gate")) \
		json_boolean("stale", is_stale) \
		json_boolean("interrupted", signal)
}

function json_verdict() {
	return json_number("total_checks", checks) \
		json_number("passed", count_with["pass"] + 0) \
		json_number("failed", failures) \
		json_number("skipped", count_with["skip"] + 0) \
		json_boolean("all_required_passed", !required_failures && !signal) \
		json_number("exit_code", exit_code) \
		json_string("completion", completion)
}

function json_entry(c) {
	return json_object(json_identity(c) \
		json_string("status", status[c]) \
		json_string("error", summary[c]) \
		json_boolean("in_scope", is_in_scope(c)) \
		json_string("description", value(c, "description")) \
		json_tags(c))
}

function json_result(c) {
	return json_object(json_identity(c) json_type_and_kind(c) \
		json_string_or_null("command", masked(value(c, "command"))) \
		json_boolean("passed", has_passed(c)) \
		json_number("duration_ms", duration[c]) \
		json_string_or_null("contradiction", contradiction[c]) \
		json_member("contradiction_line", contradiction[c] == "" ? "" : json(quote[c])) \
		json_string("output", output[c]) \
		json_string("error", error[c]) \
		json_member("findings", reads_files(c) ? json_findings(c) : "[]") \
		json_number("findings_total", findings_total[c] + 0) \
		json_number("known_findings", known_findings[c] + 0) \
		json_string("excerpt", excerpt[c]) \
		json_string_or_null("log", is_command(c) ? log_of(task_of[c]) : "") \
		json_member("tests", test_counts[c] == "" ? "" : json_tests(c)) \
		json_strings("gaps", gap, c, gaps[c] + 0))
}

function json_findings(c,    f, items) {
	for (f = 1; f <= findings[c]; f++) {
		items = items ", " json_object(json_string("path", finding_path[c, f]) \
			json_member("line", finding_line[c, f]) \
			json_string_or_null("pattern", finding_pattern[c, f]) \
			json_member("text", (c, f) in finding_text ? json(finding_text[c, f]) : "") \
			json_string_or_null("hint", finding_hint[c, f]))
	}
	return json_array(items)
}

function json_tests(c,    counts) {
	split(test_counts[c], counts, " ")
	return json_object(json_number("passed", counts[1]) \
		json_number("failed", counts[2]) \
		json_number("skipped", counts[3]) \
		json_strings("failing", failing_test, c, failing_tests[c] + 0))
}

function write_json_list(    c) {
	write("{\"spec_name\": " json(setting("spec")) ",")
	open_json_array("checks")
	for (c = 1; c <= checks; c++)
		if (task_of[c]) add_to_json_array(json_object(json_identity(c) json_type_and_kind(c) json_tags(c)))
	close_json_array("}")
}
