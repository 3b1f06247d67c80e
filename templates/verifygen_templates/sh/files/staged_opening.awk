# Under --staged, once the checks are selected: finds where the index is not what a commit would hold, and where the
# working tree is not the index. Writes `announced` and staged.sh.

BEGIN { if (is_staged && !has(0, "--listing")) open_index() }

function open_index() {
	refuse_unmerged()
	leave_announced()
	if (is_any_command_selected()) warn_of_unstaged()
	if (has(0, "baseline") && !has(0, "--baseline")) warn_of_unstaged_baseline(setting("baseline"))
	print "vg_prefix=" shell_word(git_prefix) > (scratch "/staged.sh")
	close(scratch "/staged.sh")
}

function refuse_unmerged(    paths, named) {
	split("", paths)
	add_listed_paths(GIT_DIFF " --cached --diff-filter=U -- .", paths)
	named = some_names(paths)
	if (named != "") refuse(fill(SAY_UNMERGED, named))
}

# The files of `git add -N`, from the top of the repository. The index lists them, but a commit leaves them out.
function leave_announced(    question, lines, n, is_to_be_committed) {
	question = GIT_DIFF " --cached --diff-filter=d"
	for (n = ask_git(project, question " --ita-invisible-in-index --", lines, 0); n > 0; n--)
		is_to_be_committed[lines[n]] = 1
	for (n = ask_git(project, question " --ita-visible-in-index --", lines, 0); n > 0; n--)
		if (!(lines[n] in is_to_be_committed)) note(scratch "/announced", "path", unquoted(lines[n]))
	end_notes(scratch "/announced")
}

function is_any_command_selected(    c) {
	for (c = 1; c <= checks; c++)
		if (is_command(c) && !(c in left_out)) return 1
	return 0
}

function warn_of_unstaged(    paths, named) {
	split("", paths)
	add_listed_paths(GIT_DIFF " -- .", paths)
	add_listed_paths(GIT_UNTRACKED " -- .", paths)
	named = some_names(paths)
	if (named != "") warn(fill(SAY_COMMANDS_SEE_MORE, named))
}

# git lists nothing for one outside its repository.
function warn_of_unstaged_baseline(name,    question, lines) {
	question = "ls-files --modified --others --exclude-standard -- " literal_pathspec(name)
	if (try_git(project, question, lines, 0) > 0) warn(fill(SAY_BASELINE_UNSTAGED, name))
}
