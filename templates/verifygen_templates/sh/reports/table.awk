# A table of five columns for a terminal: an id, a name, and three more. Writes through write().

BEGIN {
	COLUMNS = 5
	ID_COLUMN = 1
	NAME_COLUMN = 2
	NARROWEST_COLUMN = 16
	ONE_CHARACTER = "^." TRAIL "*"
	note_widths("zero_width", -1)
	note_widths("double_width", 1)
}

# The spec lists its characters that take no column, or two.
function note_widths(key, extra,    characters, n) {
	for (n = values(0, key, characters); n > 0; n--) extra_width[characters[n]] = extra
}

function width_of(text,    total) {
	if (text !~ /[\200-\377]/) return length(text)
	while (match(text, ONE_CHARACTER)) {
		total += 1 + extra_width[substr(text, 1, RLENGTH)]
		text = substr(text, RLENGTH + 1)
	}
	return total
}

function repeated(character, count,    text) {
	for (; count > 0; count--) text = text character
	return text
}

# Colours the text. Without a code, the colour is that of the status or completion that it names.
function paint(text, code) {
	if (setting("--colour") == "" || text == "") return text
	if (!code) code = text ~ /^(PASS|DONE)/ ? 32 : text ~ /^FAIL/ ? 31 : text == "SKIP" ? 2 : 33
	return "\033[" code "m" text "\033[0m"
}

# The first row is the heading. A name that only repeats the id is left out, and the column if all do.
function add_row(check_id, name, third, fourth, fifth) {
	table_rows++
	if (name == check_id "") name = ""
	if (name != "" && table_rows > 1) has_names = 1
	set_cell(ID_COLUMN, check_id)
	set_cell(NAME_COLUMN, name)
	set_cell(3, third)
	set_cell(4, fourth)
	set_cell(5, fifth)
}

function set_cell(column, text) {
	text = one_line(text)
	table[table_rows, column] = text
	if (width_of(text) > column_width[column]) column_width[column] = width_of(text)
}

function is_shown_column(column) { return column != NAME_COLUMN || has_names }

function terminal_columns() {
	if (ENVIRON["COLUMNS"] ~ /^0*[1-9][0-9]*$/) return ENVIRON["COLUMNS"] + 0
	return setting("--columns") + 0 ? setting("--columns") + 0 : 80
}

# Narrows the widest columns until the table fits. The ids keep their width.
function fit_columns(room,    column, total, widest) {
	for (column = 1; column <= COLUMNS; column++) {
		if (is_shown_column(column)) total += column_width[column] + (column > 1 ? 2 : 0)
	}
	for (; total > room; total--) {
		widest = NAME_COLUMN
		for (column = NAME_COLUMN; column <= COLUMNS; column++)
			if (column_width[column] > column_width[widest]) widest = column
		if (column_width[widest] <= NARROWEST_COLUMN) return
		column_width[widest]--
	}
}

function write_table(    column, row) {
	fit_columns(terminal_columns())
	for (column = 1; column <= COLUMNS; column++) {
		heading[column] = table[1, column]
		table["rule", column] = repeated("-", column_width[column])
	}
	write_row(1)
	write_row("rule")
	for (row = 2; row <= table_rows; row++) write_row(row)
}

# On as many lines as its cells need.
function write_row(row,    goes_on, line, column, piece, padding) {
	do {
		goes_on = 0
		line = ""
		for (column = 1; column <= COLUMNS; column++) {
			if (!is_shown_column(column)) continue
			piece = take_line(row SUBSEP column, column_width[column])
			padding = repeated(" ", column_width[column] - width_of(piece))
			if (heading[column] == "Status" && row + 0 > 1) piece = paint(piece)
			line = line (heading[column] == "Time" ? padding piece : piece padding) "  "
			if (table[row, column] != "") goes_on = 1
		}
		sub(/ +$/, "", line)
		write(line)
	} while (goes_on)
}

# Takes one line off a cell, at a space if there is one.
function take_line(key, room,    rest, line, character) {
	rest = table[key]
	table[key] = ""
	if (length(rest) <= room) return rest
	while (match(rest, ONE_CHARACTER)) {
		character = substr(rest, 1, RLENGTH)
		room -= width_of(character)
		if (room < 0) break
		line = line character
		rest = substr(rest, length(character) + 1)
	}
	if (rest ~ /^ /) rest = substr(rest, 2)
	else if (rest != "" && match(line, / [^ ]*$/)) {
		rest = substr(line, RSTART + 1) rest
		line = substr(line, 1, RSTART - 1)
	}
	table[key] = rest
	return line
}
