# How a line of output or a test's name is shown, and the list of failing tests. Reads and writes no file.

BEGIN {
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
