# Which values are secret, and the forms in which a command may print one. Reads the environment, and the plan's
# `mask` and `env` rows.

BEGIN {
	SHORTEST_SECRET = 8 # characters
	SHOWN_END = 12 # Test runners shorten a long value to about this many characters from each end.
	LONGEST_UNIT = 16 # A unit is a run of letters and digits, or one other character.
	UNITS_IN_PIECE = 32
	OVERLAP_OF_PIECES = 4
	CHARACTER = "[^\200-\277][\200-\277]*"
	BACKSLASHES = "\\\\(\\\\\\\\?)?" # up to three, for JSON inside JSON
	other_escape["\n"] = BACKSLASHES "n"
	other_escape["\r"] = BACKSLASHES "r"
	other_escape["\t"] = BACKSLASHES "t"
	other_escape[" "] = "[+]"
	other_escape["'"] = "'\\\\''"
}

# The first call fills secret[1] to secret[secret_count] with spellings, and sets longest_secret.
function has_secrets() {
	if (!secrets_are_found) find_secrets()
	secrets_are_found = 1
	return secret_count > 0
}

function find_secrets(    names, n, name, c, settings, text) {
	for (n = values(0, "mask", names); n > 0; n--) is_listed_secret[toupper(names[n])] = 1
	# The shell is given the name, as `ps` would show the value.
	for (name in ENVIRON) add_variable(name, ENVIRON[name] "", name ~ /^[A-Za-z0-9_]+$/ ? "\"$" name "\"" : "''")
	for (c = 0; c <= checks; c++) {
		for (n = rows(c, "env", settings); n > 0; n--) {
			text = cell[settings[n], 2] ""
			add_variable(cell[settings[n], 1], text, shell_word(text))
		}
	}
}

# `word` gives the value to the shell. One that names a file, as SSH_KEY_PATH does, is no secret.
function add_variable(name, text, word,    urls, n) {
	name = toupper(name)
	if (name in is_listed_secret || names_a_secret(name) && (text !~ /^\// || system("test -e " word))) add_spellings(text)
	for (n = split(text, urls, /:\/\//); n > 1; n--) add_url(urls[n] "")
}

function names_a_secret(name) {
	return name ~ /TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|_AUTH$/ || ("_" name "_") ~ /_(KEY|PASS|PAT)_/
}

# `url` starts after the ://. A password may hold / or @. Digits before a / are a port.
function add_url(url,    login, password) {
	if (match(url, "^[^[ \t\r\n/:]*:[^ \t\r\n@]*(@[^ \t\r\n/@]*)*@") && url !~ "^[^:]*:[0-9]+[/?#,]") {
		login = substr(url, 1, RLENGTH - 1)
		password = substr(login, index(login, ":") + 1)
		if (characters_in(password) >= SHORTEST_SECRET) add_password(password)
		else add_spellings(login)
	}
	if (match(url, /[?&;]password=[^ \t\r\n&;]*/)) add_password(substr(url, RSTART + 10, RLENGTH - 10))
}

function add_password(text,    done) {
	add_spellings(text)
	while (match(text, /%[0-9A-Fa-f][0-9A-Fa-f]/)) {
		done = done substr(text, 1, RSTART - 1) decoded(toupper(substr(text, RSTART, 3)))
		text = substr(text, RSTART + 3)
	}
	add_spellings(done text)
}

# The texts to mask: the value with either line end, each of its lines, and the ends of a long one.
function add_spellings(raw_value,    whole, with_lf, lines, n, added, end) {
	whole = without_outer_space(raw_value)
	with_lf = replace(replace(whole, "\r\n", "\n"), "\r", "\n")
	added = add_secret(whole) + add_secret(with_lf) + add_secret(replace(with_lf, "\n", "\r\n"))
	for (n = split(with_lf, lines, "\n"); n > 0; n--) added += add_secret(without_outer_space(lines[n] ""))
	if (!added && whole != "") add_secret(raw_value)
	if (characters_in(whole) < 2 * SHOWN_END) return
	for (n = 1; n <= SHOWN_END; n++) end = end CHARACTER
	if (match(whole, end)) add_secret(substr(whole, RSTART, RLENGTH))
	if (match(whole, end "$")) add_secret(substr(whole, RSTART))
}

function without_outer_space(text) {
	sub(/^[ \t\r\n]+/, "", text)
	sub(/[ \t\r\n]+$/, "", text)
	return text
}

function characters_in(text) { return length(text) - gsub(/[\200-\277]/, "", text) }

# Returns 1 if it is long enough. The regex for a long secret would be slow, so it is cut into pieces that overlap.
function add_secret(text,    units, total, size, last, start) {
	if (characters_in(text) < SHORTEST_SECRET) return 0
	for (; match(text, /[A-Za-z0-9]+|[^A-Za-z0-9][\200-\277]*/); text = substr(text, size + 1)) {
		size = RLENGTH < LONGEST_UNIT ? RLENGTH : LONGEST_UNIT
		units[++total] = substr(text, 1, size)
	}
	last = total > UNITS_IN_PIECE ? total - UNITS_IN_PIECE + 1 : 1
	for (start = 1; start < last; start += UNITS_IN_PIECE - OVERLAP_OF_PIECES) add_piece(units, start)
	add_piece(units, last)
	return 1
}

# Its anchor is its longest run of letters and digits, which no escape changes.
function add_piece(units, start,    text, runs, n) {
	for (n = start; n < start + UNITS_IN_PIECE && n in units; n++) text = text units[n]
	if (start > 1) sub(/^[\r\n]+/, "", text) # Else every line of live output would be held back.
	if (text == "" || text in anchor_of) return
	secret[++secret_count] = text
	anchor_of[text] = ""
	for (n = split(text, runs, /[^A-Za-z0-9]+/); n > 0; n--)
		if (length(runs[n]) > length(anchor_of[text])) anchor_of[text] = runs[n] ""
	if (length(text) > longest_secret) longest_secret = length(text)
	for (n = 0; match(substr(text, n + 1), /[\r\n]/); n += RSTART) first_lines_of_secret[substr(text, 1, n + RSTART)] = 1
}

# Matches the spelling with any of its characters escaped, letters and digits aside: a/b, a\/b, a%2Fb or a\u002fb.
function escaped_regex(spelling,    rest, regex) {
	if (spelling in regex_of_secret) return regex_of_secret[spelling]
	for (rest = spelling; match(rest, /[^A-Za-z0-9][\200-\277]*/); rest = substr(rest, RSTART + RLENGTH))
		regex = regex substr(rest, 1, RSTART - 1) "(" escapes_of(substr(rest, RSTART, RLENGTH)) ")"
	return regex_of_secret[spelling] = regex rest
}

function escapes_of(character,    size, n, code, point, forms) {
	size = length(character)
	for (n = 1; n <= size; n++) {
		code = byte_code[substr(character, n, 1)]
		forms = forms sprintf("((%%(25)?|%sx)%s|%s%03o)", BACKSLASHES, in_any_case("%02x", code), BACKSLASHES, code)
		point = n > 1 ? point * 64 + code % 64 : size == 1 ? code : code % (size == 2 ? 32 : size == 3 ? 16 : 8)
	}
	if (point < 65536) forms = forms "|" utf16_escape(point)
	else forms = forms "|" utf16_escape(55232 + int(point / 1024)) utf16_escape(56320 + point % 1024)
	if (character in other_escape) forms = forms "|" other_escape[character]
	return forms "|(" BACKSLASHES ")?" (index("\\^$.[|()*+?{", character) ? "\\" : "") character
}

function utf16_escape(unit) { return BACKSLASHES "u" in_any_case("%04x", unit) }

function in_any_case(format, number,    digits) {
	digits = sprintf(format, number)
	return digits ~ /[a-f]/ ? "(" digits "|" toupper(digits) ")" : digits
}
