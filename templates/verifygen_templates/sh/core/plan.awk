# Reads JOB.plan: the rows that sections 1 and 2 printed, or a task's share of them.
#
# A row has a key and cells: `with tags a b` has the key "tags", and cell[row, 1] is "a". Checks are numbered
# from 1, and `c` is always such a number. "Check" 0 holds the rows of the whole spec, and those of the flags.

BEGIN {
	THIS_CHECK = 1 # The plan of a task that decides a check holds no other.
	read_rows(job ".plan")
	project = setting("--project")
	reads_changes = cell[rows_of[THIS_CHECK, "task"] + 0, 2] + 0
}

# \036 starts a row, and \037 ends its key and each of its cells.
function read_rows(file,    c, source, row) {
	RS = "\036"
	FS = "\037"
	c = 0
	while ((getline < file) > 0) {
		row = keep_row()
		if (row_key[row] == "end" || row_key[row] == "") continue
		if (row_key[row] == "check") c = start_check(row)
		if (row_key[row] == "compiled") c = ++compiled_checks
		if (row_key[row] == "check" || row_key[row] == "compiled") source = 0
		if (row_key[row] == "from") source = row_by_text[c, cell[row, 1], cell[row, 2]]
		if (source && !((source, row_key[row]) in compiled_row)) compiled_row[source, row_key[row]] = row
		rows_of[c, row_key[row]] = rows_of[c, row_key[row]] " " row
		all_rows_of[c] = all_rows_of[c] " " row
		if (c) is_key_of_a_check[row_key[row]] = 1
	}
	close(file)
	RS = "\n"
	FS = " "
	if (row_key[row] != "end") die(file " is cut short")
}

# Stores the record that was just read, and returns its number.
function keep_row(    row, n) {
	row = ++row_count
	row_key[row] = $2
	row_text[row] = RS $0
	row_size[row] = NF - 3
	for (n = 3; n < NF; n++) cell[row, n - 2] = cell_text($n "", $2)
	if ($2 != "from") row_by_text[checks + 0, $2, cell[row, 1]] = row
	return row
}

# In a word that starts with %, %XX is a byte and %* is a run of bytes beyond ASCII. Values of flags come as typed.
function cell_text(word, key) {
	if (word !~ /^%/ || key ~ /^-/) return word
	return decoded(replace(substr(word, 2), "%*", "[%80-%FF]*"))
}

function start_check(row) {
	id[++checks] = cell[row, 1]
	type[checks] = cell[row, 2]
	return checks
}

function has(c, key) { return rows_of[c, key] != "" }
function any_check_has(key) { return key in is_key_of_a_check }

# Fills `list` with the numbers of a check's rows that have this key, and returns how many there are.
function rows(c, key, list) { return split(rows_of[c, key], list, " ") }

# The first cell of the last such row, or "".
function value(c, key,    list) { return cell[list[rows(c, key, list)], 1] "" }
function setting(key) { return value(0, key) }

# Fills `list` with the cells of all such rows, and returns how many there are.
function values(c, key, list,    numbers, count, r, n, total) {
	count = rows(c, key, numbers)
	for (r = 1; r <= count; r++)
		for (n = 1; n <= row_size[numbers[r]]; n++) list[++total] = cell[numbers[r], n]
	return total + 0
}

# The first row with this key that was compiled from the glob or pattern in `row`, or 0.
function compiled(row, key) { return (row, key) in compiled_row ? compiled_row[row, key] : 0 }

function is_command(c) { return type[c] == "command" }
function is_manual(c) { return type[c] == "manual" }
function reads_files(c) { return !is_command(c) && !is_manual(c) }
function reads_contents(c) { return has(c, "pattern") || (is_command(c) && has(c, "glob")) }
function gets_changed_files(c) { return reads_changes && is_command(c) && has(c, "glob") }
function is_required(c) { return !has(c, "optional") }
function uses_baseline() { return has(0, "baseline") || has(0, "--baseline") }
function asserts(c) { return has(c, "output_present") || has(c, "output_absent") }
function title_of(c) { return one_line(id[c] (has(c, "name") ? ": " value(c, "name") : "")) }

# The hint of the pattern in this row, or "".
function hint_of(c, row,    key) {
	key = c SUBSEP "hint" SUBSEP cell[row, 1]
	return key in row_by_text ? cell[row_by_text[key], 2] : ""
}

function with_hint(sentence, hint) { return hint == "" ? sentence : fill(SAY_WITH_HINT, sentence, hint) }

# A check's time limit, in seconds.
function limit_of(c) {
	if (has(c, "timeout")) return value(c, "timeout")
	if (has(0, "--timeout")) return setting("--timeout")
	return has(c, "default_timeout") ? value(c, "default_timeout") : setting("timeout")
}

# Writes TASK.plan with the checks in `members`, so that a task starts no slower in a large spec.
# Each gets a `task` row, with the number of its own task in `task_of`.
function hand_over(task, members,    file, list, count, n) {
	file = scratch "/" task ".plan"
	if (rows_for_tasks == "") rows_for_tasks = pick_rows_for_tasks()
	put_rows(file, rows_for_tasks)
	for (n = split(members, list, " "); n > 0; n--) {
		put_rows(file, all_rows_of[list[n]])
		printf("\036\037task\037%d\037%d\037", task_of[list[n]], reads_changes) > file
	}
	printf("\036\037end\037") > file
	close(file)
}

function pick_rows_for_tasks(    list, count, n, picked) {
	count = split(all_rows_of[0], list, " ")
	for (n = 1; n <= count; n++)
		if (row_key[list[n]] ~ /^(--.*|spec|runtime_file|timeout|baseline|mask)$/) picked = picked " " list[n]
	return picked
}

function put_rows(file, numbers,    list, count, n) {
	count = split(numbers, list, " ")
	for (n = 1; n <= count; n++) printf("%s", row_text[list[n]]) > file
}
