# Masks secrets: masked(text) in a text, and masked_piece in a stream that comes in pieces.

BEGIN {
	GROWTH_OF_SECRET = 32 # how many times longer escapes and colour codes may make one
	LONGEST_PIECE = 4096 # bytes. Each mask costs the length of the piece that it is in.
}

function masked(text) { return masked_piece("", text, 1) }

# Gives, piece by piece, the same however a stream is cut up. It holds back an end in which a secret may start
# (undecided_end), of which hidden_start bytes have their mask already.
function masked_piece(stream, bytes, is_last,    size, stop, done) {
	if (!has_secrets()) return bytes
	size = length(bytes)
	if (size > LONGEST_PIECE && size > GROWTH_OF_SECRET * longest_secret) {
		done = masked_piece(stream, substr(bytes, 1, int(size / 2)), 0)
		return done masked_piece(stream, substr(bytes, int(size / 2) + 1), is_last)
	}
	bytes = without_colour_in_secrets(undecided_end[stream] bytes)
	stop = is_last ? length(bytes) : bytes_decided(bytes)
	undecided_end[stream] = substr(bytes, stop + 1)
	return masked_up_to(stream, bytes, stop)
}

# The text up to byte `stop`, with one mask for each stretch of secrets that overlap. Counts in masks_made.
function masked_up_to(stream, text, stop,    hidden, spellings, total, start_of, end_of, n, start, done) {
	hidden = hidden_start[stream] + 0
	total = find_first_secrets(text, spellings, start_of, end_of)
	for (n = earliest_secret(start_of, total); n && start_of[n] <= stop; n = earliest_secret(start_of, total)) {
		start = start_of[n]
		if (start > hidden) {
			done = done substr(text, hidden + 1, start - hidden - 1) SAY_MASK
			masks_made++
		}
		if (end_of[n] > hidden) hidden = end_of[n]
		start_of[n] = find_secret(substr(text, start + 1), spellings[n]) ? start + RSTART : 0
		end_of[n] = start_of[n] + RLENGTH - 1
	}
	hidden_start[stream] = hidden > stop ? hidden - stop : 0
	return hidden < stop ? done substr(text, hidden + 1, stop - hidden) : done ""
}

# Lists the spellings that are in the text, each with its first place, and returns how many there are.
function find_first_secrets(text, spellings, start_of, end_of,    n, total) {
	may_have_escapes = index(text, "\\") || index(text, "%")
	may_have_escaped_blanks = index(text, "+")
	for (n = 1; n <= secret_count; n++) {
		if (!find_secret(text, secret[n])) continue
		spellings[++total] = secret[n]
		start_of[total] = RSTART
		end_of[total] = RSTART + RLENGTH - 1
	}
	return total + 0
}

# Sets RSTART and RLENGTH, as match does.
function find_secret(text, spelling,    anchor) {
	anchor = anchor_of[spelling]
	if (anchor != "" && !index(text, anchor)) return 0
	if (anchor != spelling && (may_have_escapes || may_have_escaped_blanks && index(spelling, " ")))
		return match_first(text, escaped_regex(spelling), anchor)
	RLENGTH = length(spelling)
	return RSTART = index(text, spelling)
}

# mawk 20200120 stops at a match that it can reach in two ways, even if there is an earlier one.
# The anchor, which every match holds, saves most calls of match: BusyBox compiles the regex for each.
function match_first(text, regex, anchor,    start, size) {
	while ((anchor == "" || index(text, anchor)) && match(text, regex) && (!start || RSTART < start)) {
		start = RSTART
		size = RLENGTH
		text = substr(text, 1, start + size - 2)
	}
	RLENGTH = size
	return RSTART = start + 0
}

function earliest_secret(start_of, total,    n, earliest) {
	earliest = 0
	for (n = 1; n <= total; n++)
		if (start_of[n] && (!earliest || start_of[n] < start_of[earliest])) earliest = n
	return earliest
}

function holds_secret(text,    spellings, start_of, end_of) {
	return find_first_secrets(text, spellings, start_of, end_of)
}

# A line with a secret loses its colour codes. They may split it, as those of `grep --color` do.
function without_colour_in_secrets(text,    size, line, bare, done) {
	if (!index(text, "\033") || !holds_secret(without_colour(text))) return text
	while (text != "") {
		size = match(text, /\r\n?|\n/) ? RSTART + RLENGTH - 1 : length(text)
		line = substr(text, 1, size)
		text = substr(text, size + 1)
		bare = without_colour(line)
		done = done (holds_secret(bare) ? bare : line)
	}
	return done
}

function without_colour(text) {
	if (index(text, "\033")) gsub(COLOUR_CODE, "", text)
	return text
}

# How many bytes can be passed on. A secret may start in the last line, or earlier if it has several lines.
function bytes_decided(bytes,    earliest, last_line, bare, lines) {
	earliest = length(bytes) - GROWTH_OF_SECRET * longest_secret
	if (earliest < 0) earliest = 0
	last_line = last_line_end(bytes)
	if (last_line <= earliest) return earliest
	bare = without_colour(substr(bytes, earliest + 1, last_line - earliest))
	for (lines in first_lines_of_secret)
		if (substr(bare, length(bare) - length(lines) + 1) == lines "") return earliest
	return last_line
}

# The place of the last line end, or 0. It looks at a short stretch at a time, from the back.
function last_line_end(text,    start, stretch) {
	if (!index(text, "\n") && !index(text, "\r")) return 0
	for (start = length(text) - (length(text) - 1) % 128; start > 0; start -= 128) {
		stretch = substr(text, start, 128)
		if (match(stretch, /[\r\n][^\r\n]*$/)) return start + RSTART - 1
	}
}
