# Messages from one program to another, and to the user. `scratch` is the run's folder, and `job` is how the
# names of this task's files there start.
#
# A note is a word and any text, on one line. The last note of a file is "end", so that a cut is noticed.

BEGIN {
	scratch = ENVIRON["vg_scratch"]
	job = ENVIRON["vg_job"]
	# The exit statuses that carry a verdict are ones that no failing awk gives.
	PASSED = 10
	FAILED = 11
	OUT_OF_SCOPE = 12
	BLOCKED = 13
}

function say(message) { print "verify: " plain(message) > "/dev/stderr" }

function die(message) {
	say(message)
	exit 2
}

# Called in place of a function or table that the linker left out. The file `not-linked` makes the run exit 2.
function not_linked(name) {
	print name > (scratch "/not-linked")
	exit 2
}

# Before any task starts: ends the run for a reason that the user can mend. "refused" tells the shell not to guess.
function refuse(message) {
	print "refused"
	die(message)
}

# Leaves a warning about the whole run.
function warn(message) {
	print one_line(shown(message)) >> (scratch "/warnings")
	close(scratch "/warnings")
}

# In the text, \001 is written as \001\002, and a line feed as \001\003.
function note(file, word, text) {
	if (text ~ /[\001\n]/) text = replace(replace(text, "\001", "\001\002"), "\n", "\001\003")
	print word " " text > file
}

function end_notes(file) {
	note(file, "end", "")
	close(file)
}

# Fills `words` and `texts`, and returns how many notes there are.
function read_notes(file, words, texts,    count) {
	count = read_notes_if_any(file, words, texts)
	if (count < 0) die(file " is missing")
	return count
}

# The same, but returns -1 if there is no such file.
function read_notes_if_any(file, words, texts,    line, count, space, status) {
	for (status = (getline line < file); status > 0; status = (getline line < file)) {
		space = index(line, " ")
		words[++count] = substr(line, 1, space - 1)
		line = substr(line, space + 1)
		texts[count] = index(line, "\001") ? replace(replace(line, "\001\003", "\n"), "\001\002", "\001") : line
	}
	close(file)
	if (status < 0 && !count) return -1
	if (words[count] != "end") die(file " is cut short")
	return count - 1
}
