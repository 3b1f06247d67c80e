# Holds a run to the number of tests that the baseline knows. Reads the task's entries; writes no file.
# A comparison fills shortfall[1] to shortfall[shortfall_count] with sentences, and sets new_tests.

BEGIN {
	# The kinds of entries.
	BY_NAME = "test"
	BY_NUMBER = "tests"
}

function add_shortfall(text) { shortfall[++shortfall_count] = text }

function counted_tests(number, noun) { return in_digits(number) " " noun (number == 1 ? "" : "s") }

# A check that has lost its `results` is still held to the number of the names.
function known_number(    entries, test_name, names_total) {
	read_baseline(BY_NAME, entries)
	for (test_name in entries) names_total += entries[test_name]
	split("", entries)
	read_baseline(BY_NUMBER, entries)
	return entries[""] + 0 > names_total + 0 ? entries[""] + 0 : names_total + 0
}

function compare_known_number(ran_count,    known_count) {
	known_count = known_number()
	if (ran_count >= known_count) new_tests = ran_count - known_count
	else add_shortfall(fill(SAY_FEWER_THAN_KNOWN, counted_tests(ran_count, "test"), in_digits(known_count)))
}

function compare_unknown_number(    known_count) {
	known_count = known_number()
	if (known_count == 0) return
	add_shortfall(fill(SAY_CANNOT_COUNT, fill(SAY_BASELINE_KNOWS, counted_tests(known_count, "test"))))
}
