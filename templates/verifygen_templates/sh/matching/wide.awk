# What the matcher needs to know of wide characters. Reads each unicode_*.txt when it is first needed.

BEGIN {
	UNICODE_FILE["w"] = "unicode_word.txt"
	UNICODE_FILE["d"] = "unicode_digit.txt"
	UNICODE_FILE["s"] = "unicode_space.txt"
	UNICODE_FILE["lower"] = "unicode_lower.txt"
}

# A rule is the letters of some tables, and then some code points, each after a plus. Each table that holds the code,
# and each of those codes that it reaches, flips whether it belongs: "w" is \w, "w+128" is \W, and "+233+234" is U+00E9.
function is_in_wide_set(rule, code,    parts, n, flips) {
	if (!((rule, code) in wide_set_holds)) {
		for (n = split(rule, parts, "+"); n > 1; n--) flips += (code >= parts[n] + 0)
		for (n = length(parts[1]); n > 0; n--) flips += is_in_unicode_table(substr(parts[1], n, 1), code)
		wide_set_holds[rule, code] = flips % 2
	}
	return wide_set_holds[rule, code]
}

function is_in_unicode_table(table, code,    n) {
	n = unicode_range_from(table, code)
	return n && code <= range_last[table, n]
}

function lower_case_of(code,    n) {
	n = unicode_range_from("lower", code)
	return n && code == range_first["lower", n] ? range_last["lower", n] : code
}

# The last range that starts at the code or before it, or 0.
function unicode_range_from(table, code,    low, high, middle) {
	if (!(table in range_count)) load_unicode_table(table)
	low = 0
	high = range_count[table]
	while (low < high) {
		middle = int((low + high + 1) / 2)
		if (range_first[table, middle] <= code) low = middle
		else high = middle - 1
	}
	return low
}

function load_unicode_table(table,    file, callers_separator, line, words, count, n) {
	file = scratch "/" UNICODE_FILE[table]
	callers_separator = RS
	RS = "\n"
	while ((getline line < file) > 0) {
		if (line ~ /^#/) continue
		count = split(line, words, " ")
		for (n = 1; n <= count; n++) add_unicode_range(table, words[n])
	}
	close(file)
	RS = callers_separator
	if (!(table in range_count)) not_linked(UNICODE_FILE[table])
}

function add_unicode_range(table, text,    ends, count) {
	count = split(text, ends, /[-:]/)
	range_count[table]++
	range_first[table, range_count[table]] = ends[1] + 0
	range_last[table, range_count[table]] = ends[count] + 0
}
