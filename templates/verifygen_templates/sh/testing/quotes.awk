# What the programs that judge tests share: quoting a line or a name, the failing tests, and their notes.

BEGIN {
	TESTS_NOTES = job ".tests"
	exited_well = ENVIRON["vg_command_outcome"] == "pass"
	MOST_FAILING = 100
	LONGEST_QUOTE = 200
}

# The printable UTF-8 in the first bytes.
function as_quote(masked_text,    rest, kept) {
	sub(/^ +/, "", masked_text)
	rest = substr(masked_text, 1, LONGEST_QUOTE)
	while (match(rest, "[ -~]+|" UTF8)) {
		kept = kept substr(rest, RSTART, RLENGTH)
		rest = substr(rest, RSTART + RLENGTH)
	}
	sub(/^ +/, "", kept)
	sub(/ +$/, "", kept)
	return kept ""
}

# Adds to failing_name[1] to failing_name[failing_count].
function add_failing(masked_name,    quote) {
	if (failing_count == MOST_FAILING) return
	quote = as_quote(masked_name)
	if (quote == "" || quote in is_failing) return
	is_failing[quote] = 1
	failing_name[++failing_count] = quote
}

# mawk prints a number above 2^31 as 3e+09.
function in_digits(number) { return sprintf("%.0f", number) }

function counted_tests(number, noun) { return in_digits(number) " " noun (number == 1 ? "" : "s") }
function joined_name(suite, title) { return suite == "" ? title "" : suite "." title }

function add_test_problem(text) {
	note(TESTS_NOTES, "problem", text)
	is_unearned = 1
}

# TASK.cases opens with the kind of the baseline's entries that it gives. A case that is no test has `is_test` 0.
function start_cases(kind) { note(job ".cases", "kind", kind) }

function leave_case(status, is_test, suite, title, short_name) {
	note(job ".cases", status, is_test "\t" suite "\t" title "\t" short_name)
}

# Some runners name a test after its file's absolute path, which differs from one checkout to the next.
function without_folder(text) { return project != "/" && index(text, "/") ? replace(text, shown(project), "") : text }
