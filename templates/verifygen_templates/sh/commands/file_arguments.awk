# Puts the names of a command's files in place of {files}, in as few runs as will hold them. Reads JOB.survey.
# Writes JOB.runs, if there is a file, and JOB.chosen for the report. Exits with the best verdict that the check can have.

BEGIN {
	FILES_MARK = "${vg_files:?}"
	LONGEST_SCRIPT = 100000 # bytes. Linux takes 128 KiB in one argument.
	BYTES_BESIDE_A_NAME = 9 # its end, and the pointer to it
	MOST_PROBLEMS = 100
	exit choose_files()
}

function choose_files(    count, file, n) {
	count = read_survey()
	if (!count && !gap_count && !problem_count) {
		if (is_narrowed(THIS_CHECK)) return OUT_OF_SCOPE
		if (!has(THIS_CHECK, "allow_empty")) problem(no_file_matches())
	}
	if (count && !problem_count) write_runs(count)
	file = job ".chosen"
	sort_texts(problem_text, 1, problem_count + 0)
	for (n = 1; n <= problem_count && n <= MOST_PROBLEMS; n++) note(file, "problem", problem_text[n])
	for (n = 1; n <= gap_count; n++) {
		note(file, "gap", gap_text[n])
		note(file, "problem", gap_text[n])
	}
	if (!count && !gap_count && !problem_count) note(file, "output", fill(SAY_FILES_CHECKED, counted(0, "file")))
	end_notes(file)
	return problem_count ? FAILED : gap_count ? BLOCKED : PASSED
}

# surveyed.awk calls this too.
function problem(text) { problem_text[++problem_count] = text }

# Each run has a shell of its own, and the first that fails gives the status.
# The braces make a syntax error of a file that is cut short.
function write_runs(count,    file, script, pieces, marks, room, words, total, used, n, word) {
	file = job ".runs"
	script = value(THIS_CHECK, "script")
	marks = split_at_marks(script, pieces)
	room = (LONGEST_SCRIPT - length(script)) / marks
	sort_texts(surveyed_path, 1, count)
	print "{" > file
	for (n = 1; n <= count; n++) {
		if (surveyed_path[n] == surveyed_path[n - 1]) continue
		word = as_argument(substr(surveyed_path[n], 3))
		if (total && used + length(word) + BYTES_BESIDE_A_NAME > room) {
			write_run(file, pieces, marks, words, total)
			total = used = 0
		}
		words[++total] = word
		used += length(word) + BYTES_BESIDE_A_NAME
	}
	write_run(file, pieces, marks, words, total)
	print "exit \"${1:-0}\"\n}" > file
	close(file)
}

# Returns how many marks there are, which is one less than the pieces.
function split_at_marks(script, pieces,    marks, at) {
	for (at = index(script, FILES_MARK); at; at = index(script, FILES_MARK)) {
		pieces[++marks] = substr(script, 1, at - 1)
		script = substr(script, at + length(FILES_MARK))
	}
	pieces[marks + 1] = script
	return marks
}

# From the command's folder, and quoted. A program would take -a, +a or @a for an option.
function as_argument(path,    name) {
	name = seen_from(ENVIRON["vg_commands_folder"], project path)
	return shell_word((name ~ /^[-+@]/ ? "./" : "") name)
}

# The script is one word, which is quoted piece by piece. The space keeps a leading dash from being read as an option.
function write_run(file, pieces, marks, words, total,    m, n) {
	printf("/bin/sh -c ' '%s", shell_word(pieces[1])) > file
	for (m = 1; m <= marks; m++) {
		for (n = 1; n <= total; n++) printf("%s", shell_word((n > 1 ? " " : "") words[n])) > file
		printf("%s", shell_word(pieces[m + 1])) > file
	}
	print " || set -- \"$@\" \"$?\"" > file
}
