# The one way for awk to call git. Reads JOB.git, `repository` and `announced`. Writes JOB.refused.

BEGIN {
	is_staged = has(0, "--staged")
	scope_flag = is_staged ? "--staged" : has(0, "--changed") ? "--changed" : ""
	asker = scope_flag != "" ? scope_flag : "'files: git'" # what a message says needs git
	LINK_MODE = "120000"
	SUBMODULE_MODE = "160000"
	C_ESCAPES = "abtnvfr" # of the bytes 7 to 13
}

# Sets git_prefix, the project's path from the top of its repository, and git_may_list, for `files: git`.
# Marks in `is_only_announced` what is in the index and not staged, by its path from that top.
function read_repository_notes(    words, texts, n) {
	for (n = read_notes_if_any(scratch "/repository", words, texts); n > 0; n--) {
		if (words[n] == "prefix") git_prefix = texts[n]
		if (words[n] == "lists") git_may_list = 1
	}
	if (!is_staged) return
	for (n = read_notes(scratch "/announced", words, texts); n > 0; n--) is_only_announced[texts[n]] = 1
}

# Fills `lines` with what git prints, and returns how many there are, or -1 if it failed. `words` are shell words.
function try_git(folder, words, lines, is_submodule,    before) {
	if (is_submodule) before = "leave_repository && "
	# `git commit -a` and `git commit FILE` stage in an index of their own.
	else if (has(0, "--index")) before = "export GIT_INDEX_FILE=" shell_word(setting("--index")) " && "
	return call_tool(before "git_in " shell_word(folder) " " words, lines, 0)
}

# The same, but a failure ends the run.
function ask_git(folder, words, lines, is_submodule,    count, complaint) {
	count = try_git(folder, words, lines, is_submodule)
	complaint = git_complaint()
	if (count < 0) give_up_on_git(why_git_failed(complaint))
	# git only warns of this.
	if (index(complaint, "open directory")) give_up_on_git(fill(SAY_GIT_CANNOT_SEE, asker, complaint))
	return count
}

# Its first line, or "" if it fails.
function git_line(words,    lines) { return try_git(project, words, lines, 0) > 0 ? lines[1] : "" }

function git_complaint(    file, line, text) {
	file = job ".git"
	while ((getline line < file) > 0) text = text (text == "" ? "" : "\n") line
	close(file)
	return shown(text)
}

function is_git_installed(    lines) { return call_tool("has_git", lines, 0) == 0 }

function why_git_failed(complaint,    advice) {
	if (!is_git_installed()) return fill(SAY_NEEDS_GIT, asker, asker)
	advice = "--add safe.directory "
	if (!index(complaint, advice)) return fill(SAY_NEEDS_REPOSITORY, asker, complaint)
	return fill(SAY_DUBIOUS_OWNER, substr(complaint, index(complaint, advice) + length(advice)))
}

function give_up_on_git(message) {
	if (job == scratch "/run") refuse(message)
	printf("") > (job ".refused") # tells the scheduler not to guess at the cause
	die(message)
}

# Sets git_prefix, the project's path from the top of its repository.
function find_prefix(    lines, count) {
	count = ask_git(project, "rev-parse --show-prefix", lines, 0)
	git_prefix = joined_lines(lines, count)
}

# For a run that does not depend on git. Fills `lines` with the entries that a checkout may lack, and returns how many.
function absent_entries(folder, pathspec, lines, is_submodule,    before) {
	before = is_submodule ? "leave_repository && " : ""
	return has(0, "--in-repository") ? call_tool(before "absent_entries " shell_word(folder) " " pathspec, lines, 0) : 0
}

function is_outside_repository(from_top) { return starts_with(from_top "/", "../") }

# An entry of the index is "TAG MODE OBJECT STAGE\tPATH".
function mode_in_entry(line) { return substr(line, 3, 6) }
function path_in_entry(line) { return unquoted(substr(line, index(line, "\t") + 1)) }

# git writes a name that has a control character, a quote or a backslash as C would.
function unquoted(name,    done, at, code) {
	if (substr(name, 1, 1) != "\"") return name
	name = substr(name, 2, length(name) - 2)
	for (at = index(name, "\\"); at > 0; at = index(name, "\\")) {
		code = substr(name, at + 1, 1) ~ /[0-3]/ ? substr(name, at + 1, 3) : substr(name, at + 1, 1)
		done = done substr(name, 1, at - 1) escaped_byte(code)
		name = substr(name, at + 1 + length(code))
	}
	return done name
}

function escaped_byte(code) {
	if (length(code) == 3) return byte[64 * substr(code, 1, 1) + 8 * substr(code, 2, 1) + substr(code, 3, 1)]
	return index(C_ESCAPES, code) ? byte[6 + index(C_ESCAPES, code)] : code
}

# For git's --stdin.
function c_quoted(name) {
	return "\"" replace(replace(replace(replace(name, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n"), "\r", "\\r") "\""
}
