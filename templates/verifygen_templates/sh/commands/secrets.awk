# Hides the secrets of the whole run: masked(text) in a text, and masked_piece in a stream that comes in pieces.
# Reads the environment, and the plan's `mask` and `env` rows. Writes no file.

BEGIN {
	SHORTEST_SECRET = 8 # characters
	LONGEST_HELD_LINE = 1048576 # bytes
}

# The first call fills secret[1] to secret[secret_count].
function has_secrets() {
	if (!secrets_are_found) find_secrets()
	secrets_are_found = 1
	return secret_count > 0
}

function find_secrets(    names, n, name, c, settings) {
	for (n = values(0, "mask", names); n > 0; n--) is_listed_secret[toupper(names[n])] = 1
	for (name in ENVIRON)
		if (names_a_secret(name)) add_spellings(ENVIRON[name] "")
	for (c = 0; c <= checks; c++)
		for (n = rows(c, "env", settings); n > 0; n--)
			if (names_a_secret(cell[settings[n], 1])) add_spellings(cell[settings[n], 2] "")
}

function names_a_secret(name) {
	name = toupper(name)
	return name in is_listed_secret || name ~ /TOKEN|SECRET|PASSWORD|CREDENTIAL|_KEY$/
}

# A value of several lines, such as a private key, is often printed with other line ends, indented, or in part.
function add_spellings(raw_value,    whole, with_lf, lines, n, added) {
	whole = without_outer_space(raw_value)
	with_lf = replace(replace(whole, "\r\n", "\n"), "\r", "\n")
	added = add_secret(whole) + add_secret(with_lf) + add_secret(replace(with_lf, "\n", "\r\n"))
	for (n = split(with_lf, lines, "\n"); n > 0; n--) added += add_secret(without_outer_space(lines[n] ""))
	if (!added && whole != "") add_secret(raw_value)
}

function without_outer_space(text) {
	sub(/^[ \t\r\n]+/, "", text)
	sub(/[ \t\r\n]+$/, "", text)
	return text
}

# Returns 1 if it is long enough to be one.
function add_secret(text,    first_bytes) {
	first_bytes = text
	gsub(/[\200-\277]/, "", first_bytes)
	if (length(first_bytes) < SHORTEST_SECRET) return 0
	if (!(text in is_secret)) secret[++secret_count] = text
	is_secret[text] = 1
	return 1
}

function masked(text) { return has_secrets() ? masked_behind_colour(masked_up_to(text, length(text), 0)) : text }

# The text up to byte `stop`, with one mask for each stretch of secrets that overlap. Its first `hidden` bytes belong to
# a stretch that has its mask already. Counts in masks_made, and sets hidden_past_stop to how far the last stretch
# reaches beyond `stop`.
function masked_up_to(text, stop, hidden,    start_of, n, start, end, further, done) {
	for (n = 1; n <= secret_count; n++) start_of[n] = index(text, secret[n])
	for (n = earliest_secret(start_of); n && start_of[n] <= stop; n = earliest_secret(start_of)) {
		start = start_of[n]
		end = start + length(secret[n]) - 1
		if (start > hidden) {
			done = done substr(text, hidden + 1, start - hidden - 1) SAY_MASK
			masks_made++
		}
		if (end > hidden) hidden = end
		further = index(substr(text, start + 1), secret[n])
		start_of[n] = further ? start + further : 0
	}
	hidden_past_stop = hidden > stop ? hidden - stop : 0
	return hidden < stop ? done substr(text, hidden + 1, stop - hidden) : done ""
}

function earliest_secret(start_of,    n, earliest) {
	earliest = 0
	for (n = 1; n <= secret_count; n++)
		if (start_of[n] && (!earliest || start_of[n] < start_of[earliest])) earliest = n
	return earliest
}

# A line loses its colour codes if they split a secret, as those of `grep --color` can.
function masked_behind_colour(text,    size, line, bare, done) {
	if (!index(text, "\033") || !holds_secret(without_colour(text))) return text
	while (text != "") {
		size = match(text, /\r\n?|\n/) ? RSTART + RLENGTH - 1 : length(text)
		line = substr(text, 1, size)
		text = substr(text, size + 1)
		bare = without_colour(line)
		done = done (holds_secret(bare) ? masked_up_to(bare, length(bare), 0) : line)
	}
	return done
}

function without_colour(text) {
	if (index(text, "\033")) gsub(COLOUR_CODE, "", text)
	return text
}

function holds_secret(text,    n) {
	for (n = 1; n <= secret_count; n++)
		if (index(text, secret[n])) return 1
	return 0
}

# Gives, piece by piece, what `masked` gives for a whole stream. It holds back an end that may be the start of a secret
# (undecided_end, of which hidden_start bytes have their mask), and the last unfinished line (line_awaiting_colour).
function masked_piece(stream, bytes, is_last,    stop, decided, finished, lines) {
	if (!has_secrets()) return bytes
	bytes = undecided_end[stream] bytes
	stop = is_last ? length(bytes) : bytes_decided(bytes)
	decided = masked_up_to(bytes, stop, hidden_start[stream] + 0)
	hidden_start[stream] = hidden_past_stop
	undecided_end[stream] = substr(bytes, stop + 1)

	if (is_last || length(line_awaiting_colour[stream]) > LONGEST_HELD_LINE) finished = length(decided)
	else finished = last_line_end(decided)
	if (finished || is_last) {
		lines = line_awaiting_colour[stream] substr(decided, 1, finished)
		line_awaiting_colour[stream] = ""
	}
	line_awaiting_colour[stream] = line_awaiting_colour[stream] substr(decided, finished + 1)
	return masked_behind_colour(lines "")
}

# How many come before an end that begins a secret.
function bytes_decided(bytes,    size, held, n, end, at) {
	size = length(bytes)
	for (n = 1; n <= secret_count; n++) {
		end = size < length(secret[n]) ? bytes : substr(bytes, size - length(secret[n]) + 2)
		for (at = index(end, substr(secret[n], 1, 1)); at; at = index(end, substr(secret[n], 1, 1))) {
			end = substr(end, at)
			if (starts_with(secret[n], end) && length(end) > held) held = length(end)
			end = substr(end, 2)
		}
	}
	return size - held
}

# Its place, or 0. It looks at a short stretch at a time, from the back.
function last_line_end(text,    start, stretch) {
	if (!index(text, "\n") && !index(text, "\r")) return 0
	for (start = length(text) - (length(text) - 1) % 128; start > 0; start -= 128) {
		stretch = substr(text, start, 128)
		if (match(stretch, /[\r\n][^\r\n]*$/)) return start + RSTART - 1
	}
}
