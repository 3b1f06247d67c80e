# The report for people.

# In columns. The spec lists its characters that take none, or two.
function width(text,    total) {
	if (text !~ /[\200-\377]/) return length(text)
	for (; match(text, "^." TRAIL "*"); text = substr(text, RLENGTH + 1)) total += 1 + extra[substr(text, 1, RLENGTH)]
	return total
}

BEGIN {
	for (n = values(0, "zero_width", list); n > 0; n--) extra[list[n]] = -1
	for (n = values(0, "double_width", list); n > 0; n--) extra[list[n]] = 1
}

function repeated(char, count,    text) {
	while (count-- > 0) text = text char
	return text
}

# Takes one line off a cell of the table, at a space if there is one.
function take_line(key, room,    text, line, char) {
	text = table[key]
	if (length(text) <= room) { line = text; text = "" }
	for (; match(text, "^." TRAIL "*") && (room -= width(char = substr(text, 1, RLENGTH))) >= 0; line = line char)
		text = substr(text, length(char) + 1)
	if (text != "" && !sub(/^ /, "", text) && match(line, / [^ ]*$/)) {
		text = substr(line, RSTART + 1) text
		line = substr(line, 1, RSTART - 1)
	}
	table[key] = text
	return line
}

function paint(text, code) {
	if (!code) code = text ~ /^(PASS|DONE)/ ? 32 : text ~ /^FAIL/ ? 31 : text == "SKIP" ? 2 : 33
	return setting("--colour") == "" || text == "" ? text : "\033[" code "m" text "\033[0m"
}

function set_cell(n, text,    size) {
	if ((size = width(table[table_rows, n] = one_line(text))) > column[n]) column[n] = size
}

function add_row(a, b, c, d, e) {
	table_rows += table_rows == 1 ? 2 : 1
	set_cell(1, a); set_cell(2, b); set_cell(3, c); set_cell(4, d); set_cell(5, e)
}

# The widest columns give way until the table fits.
function write_table(    room, n, total, widest, r, line, more, piece, gap) {
	room = ENVIRON["COLUMNS"] ~ /^0*[1-9][0-9]*$/ ? ENVIRON["COLUMNS"] + 0 : setting("--columns") + 0
	if (room < 8) room = room ? 8 : 80
	for (n = 1; n <= 5; n++) total += column[n] = column[n] > room ? room : column[n]
	for (; total + 8 > room; total--) {
		for (widest = n = 1; n <= 5; n++) if (column[n] > column[widest]) widest = n
		if (column[widest] > 8) column[widest]--
	}
	for (n = 1; n <= 5; n++) table[2, n] = repeated("-", column[n])
	for (r = 1; r <= table_rows || r < 3; r += !more) {
		line = more = ""
		for (n = 1; n <= 5; n++) {
			gap = repeated(" ", column[n] - width(piece = take_line(r SUBSEP n, column[n])))
			if (!listing && n == 3 && r > 2) piece = paint(piece)
			line = line (!listing && n == 5 ? gap piece : piece gap) "  "
			if (table[r, n] != "") more = 1
		}
		sub(/ +$/, "", line)
		write(line)
	}
}

function prefixed(text, first, rest) {
	if ((text = printable(text)) == "") return ""
	sub(/\n+$/, "", text)
	gsub(/\n/, "\n" rest, text)
	text = first text "\n"
	gsub(/ +\n/, "\n", text)
	return text
}

# Why a check did not pass, its findings, and what its command printed.
function details(c,    text, f) {
	if (status[c] == "skip") return summary[c] "\n"
	text = prefixed(error[c]) (findings[c] ? HEADING[type[c]] ":\n" : "")
	for (f = 1; f <= findings[c]; f++)
		text = text one_line("  " place_of(c, f) (has(c, "pattern") ? "  " : "") finding_pattern[c, f]) "\n"
	if (findings_total[c] > findings[c]) text = text "  and " (findings_total[c] - findings[c]) " more\n"
	return has(c, "command") ? text prefixed(value(c, "command"), "$ ", "> ") prefixed(output[c], "| ", "| ") : text
}

function title_of(c) { return one_line(id[c] (has(c, "name") ? ": " name[c] : "")) }
function yes_or_no(c) { return required[c] ? "yes" : "no" }
function counts() { return sprintf("Passed: %d  Failed: %d  Skipped: %d", passed, failed, skipped) }

function write_terminal(    c, time, n) {
	write(paint("Verification Report: " one_line(spec_name), 1) "\n")
	add_row("ID", "Check", "Status", "Required", "Time")
	for (c = 1; c <= checks; c++) {
		time = status[c] == "skip" ? "" : sprintf("%d.%02ds", duration[c] / 1000, duration[c] % 1000 / 10)
		add_row(id[c], name[c], toupper(status[c]), yes_or_no(c), time)
	}
	write_table()
	write()
	for (c = 1; c <= checks; c++)
		if (status[c] ~ /fail|blocked/) {
			write(paint(toupper(status[c])) " " title_of(c) (required[c] ? "" : " (optional)"))
			write(prefixed(details(c), "  ", "  "))
		}
	write(counts() "\nCompletion: " paint(completion))
	for (n = 1; n <= reasons && n <= 10; n++) write("  - " one_line(reason[n]))
	if (reasons > 10) write("  - and " (reasons - 10) " more")
}
