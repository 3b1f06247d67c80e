# Calls the shell functions of tools.sh on any number of paths, as few times as a command line allows.
# A path that cannot be read is marked in `unreadable`. Any other failure ends the program.
# Writes JOB.call.

BEGIN {
	TOOLS = ". \"$vg_scratch/tools.sh\" && "
	LONGEST_COMMAND = 110000 # well within what any system takes as the arguments of a program
	SHORT_COMMAND = 500
	SCRATCH_SUFFIX = substr(scratch, length(scratch) - 9)
}

# Adds the lines that the tool prints for the paths to `lines`, and returns how many there are.
function ask(tool, paths, count, lines,    first, last, total) {
	total = 0
	for (first = 1; first <= count; first = last + 1) {
		last = batch_end(paths, first, count)
		total = ask_about_batch(tool, paths, first, last, lines, total)
	}
	return total
}

# After a failure it tries again without the paths that cannot be read.
function ask_about_batch(tool, paths, first, last, lines, total,    tries, words, reached, may_try_again) {
	for (tries = 1; ; tries++) {
		words = batch_words(paths, first, last, "")
		if (words == "") return total
		reached = call_tool(tool words, lines, total)
		if (reached >= 0) return reached
		may_try_again = tool == "list" && tries <= 2 # A folder may change while find reads it.
		if (!mark_unreadable(paths, first, last) && !may_try_again) die(tool ": a utility failed")
	}
}

# The last path that fits on one command line with the first.
function batch_end(paths, first, count,    last, size) {
	for (last = first; last < count; last++) {
		size += length(paths[last + 1]) + 12
		if (size >= LONGEST_COMMAND) break
	}
	return last
}

function batch_words(paths, first, last, after_each,    n, words, part) {
	for (n = first; n <= last; n++) {
		if (!(paths[n] in unreadable)) part = part " " shell_word(paths[n]) after_each
		# Adding to a long string copies it, so that is done seldom.
		if (length(part) > 2000) {
			words = words part
			part = ""
		}
	}
	return words part
}

# Adds the lines that a tool prints after the first `count` of `lines`. Returns the new count, or -1 if it failed.
# Not every awk gives a pipe's status, so success is a last line with the random end of the scratch folder's name.
function call_tool(words, lines, count,    command, line) {
	command = tool_command(words " && echo \"${vg_scratch##*.}\"", "call")
	while ((command | getline line) > 0) lines[++count] = line ""
	close(command)
	return line "" == SCRATCH_SUFFIX ? count - 1 : -1
}

# A command for getline. A long one goes into the file JOB.ENDING, because awk looks a pipe up by its whole command for
# each line that it reads. The braces make a syntax error of a file that is cut short.
function tool_command(words, ending) {
	if (length(words) <= SHORT_COMMAND) return TOOLS words
	print "{ " words "\n}" > (job "." ending)
	close(job "." ending)
	return TOOLS ". \"$vg_job." ending "\""
}

# Returns how many it marked.
function mark_unreadable(paths, first, last,    answers, answered, n, marked) {
	if (call_tool("readable_each" batch_words(paths, first, last, ""), answers, 0) < 0) die("cat failed")
	for (n = first; n <= last; n++) {
		if (paths[n] in unreadable || answers[++answered] != "no") continue
		unreadable[paths[n]] = 1
		marked++
	}
	return marked
}
