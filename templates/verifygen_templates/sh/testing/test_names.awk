# The name by which a test is known from one run to the next. Reads and writes no file.

BEGIN {
	HEX = "[0-9A-Fa-f]"
	HEX_4 = HEX HEX HEX HEX
	DIGITS_4 = "[0-9][0-9][0-9][0-9]"
	# What differs between runs. Each is replaced in turn, since awk and re do not choose alike among alternatives.
	VOLATILE[1] = HEX "+-" HEX "+-" HEX "+-" HEX "+-" HEX_4 HEX_4 HEX_4 "+" # a UUID
	VOLATILE[2] = "0x" HEX "+|@[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]+" # an object's address
	VOLATILE[3] = "[A-Z][a-z][a-z] [A-Z][a-z][a-z] [0-9][0-9] " DIGITS_4 # a date in JavaScript
	VOLATILE[4] = "GMT[-+][0-9]+ [(][^)]*[)]" # and its time zone
	VOLATILE[5] = "[0-9]+[-/][0-9]+[-/][0-9]+" # any other date
	VOLATILE[6] = "[0-9]+:[0-9][0-9:.]*|:" DIGITS_4 "+" # a time of day, or a port
	VOLATILE[7] = DIGITS_4 DIGITS_4 "[0-9]+" # a Unix time
	VOLATILE[8] = "[0-9][0-9.]* ?ms" # a duration
	LONGEST_PLAIN_WORD = 10
}

# A JavaScript file's absolute path, or a path that runners take for a test file by default.
function is_test_file(title) {
	return title ~ /^(\/.*|[A-Z]:.*|([^ ]*[\/._-])?(test|spec)(s?\/[^ ]*|-[^ \/]*)?)\.[cm]?[jt]sx?$/
}

# Whether a failure with this title is that of a file that does not load, or of a hook.
function stands_for_no_test(title) {
	if (title ~ /^(initializationError|classMethod|executionError|TestMain|[^ :]+\.py)$/) return 1
	return title ~ /"(before|after) (all|each)" hook/ || is_test_file(title)
}

# The name without parameters, addresses and times. All cases of a parameterised test share it.
function known_name(suite, title,    test_name, n) {
	test_name = joined_name(suite, without_parameters(title))
	# BusyBox and gawk compile each of those regexes anew, so most names must not get that far.
	if (test_name !~ /@|0x|[0-9][-\/:]|[0-9][0-9][0-9][0-9]|[0-9.] ?ms|-[0-9A-Fa-f]+-|GMT/) return test_name
	for (n = 1; n in VOLATILE; n++) gsub(VOLATILE[n], "#", test_name)
	return test_name
}

# The known name with a mask for each secret. That mask stands for any text when the name is looked for.
function storable_name(suite, title,    bare) {
	bare = without_parameters(title)
	if (!starts_with(masked(title), masked(bare))) bare = title # The cut went through a secret, so mask it first.
	return known_name(without_secrets(suite), without_secrets(bare))
}

# Whether the name has what comes before the first mask of the stored one, and what comes after the last.
function fits_mask(stored_name, test_name,    start, end) {
	start = substr(stored_name, 1, index(stored_name, SAY_MASK) - 1)
	for (end = stored_name; index(end, SAY_MASK); ) end = substr(end, index(end, SAY_MASK) + length(SAY_MASK))
	return starts_with(test_name, start) && ends_with(substr(test_name, length(start) + 1), end)
}

function ends_with(text, end) {
	return length(text) >= length(end) && substr(text, length(text) - length(end) + 1) == end ""
}

function without_parameters(title,    bare) {
	if (title ~ /^\[[0-9]+\]/) return "[#]" # Gradle writes `[1] a, b`, without the name of the method.
	bare = title
	if (title ~ /^(Test|Fuzz)[^ \/]*\// && !index(title, "::"))
		sub(/\/.*/, "", bare) # Go's subtests
	else if (title ~ /^[^[ ({]+(\[.*\](@[^ ]*)?$|\(([^)].*)?\)$|([({].*[)}])?\[[0-9]+\])/)
		sub(/[[({].*/, "", bare) # test_a[1-x], test_a[1]@group, Add(1, 2) or adds(int)[1] a, b
	else
		sub(/ with data set .*| \[.*#[0-9]+\]$/, "", bare) # PHPUnit and Spock
	return bare == "" ? title : bare
}

# A short lower-case word stays: with POSTGRES_PASSWORD=postgres, `test_postgres` gives no password away.
function without_secrets(text,    hidden, masks) {
	hidden = masked(text)
	if (hidden == text "" || without_letters(hidden) != without_letters(text)) return hidden
	masks = (length(hidden) - length(replace(hidden, SAY_MASK, ""))) / length(SAY_MASK)
	return length(text) - length(hidden) <= masks * (LONGEST_PLAIN_WORD - length(SAY_MASK)) ? text : hidden
}

function without_letters(text) {
	gsub(/[a-z*]/, "", text)
	return text ""
}
