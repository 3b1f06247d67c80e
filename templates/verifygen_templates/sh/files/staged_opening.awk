# Under --staged, once the checks are selected: finds where the index is not what a commit would hold, and where the
# working tree is not the index. Writes `announced` and staged.sh. Sets `blocked_by` for commands that must not run.

BEGIN { if (is_staged && !has(0, "--listing")) open_index() }

function open_index() {
	refuse_unmerged()
	leave_announced()
	if (is_any_command_selected()) find_unstaged()
	print "vg_prefix=" shell_word(git_prefix) > (scratch "/staged.sh")
	close(scratch "/staged.sh")
}

function refuse_unmerged(    listed, path, paths, named) {
	split("", listed)
	split("", paths)
	add_listed_paths(GIT_DIFF " --cached --diff-filter=U -- .", listed)
	for (path in listed) paths[seen_from(git_prefix, path)] = 1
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

# Commands read the working tree. So a staged file with further edits blocks those that it concerns.
function find_unstaged(    listed, n, is_in_commit, path, partly_staged, unstaged, c, named) {
	split("", listed)
	split("", partly_staged)
	split("", unstaged)
	add_listed_paths(GIT_DIFF " -- :/", listed)
	add_listed_paths(GIT_UNTRACKED " -- :/", listed)
	for (n = 1; n <= change_count; n++) is_in_commit[without_last_slash(change[n])] = 1
	for (path in listed) {
		path = seen_from(git_prefix, path)
		if (is_baseline(path)) continue
		if (path in is_in_commit) partly_staged[path] = 1
		else if (!starts_with(path, "../")) unstaged[path] = 1
	}
	for (c = 1; c <= checks; c++) if (is_command(c) && !(c in left_out)) block_if_concerned(c, partly_staged)
	named = some_names(unstaged)
	if (named != "") warn(fill(SAY_COMMANDS_SEE_MORE, named))
}

function block_if_concerned(c, partly_staged,    path, paths, named) {
	split("", paths)
	for (path in partly_staged) if (concerns(path, c)) paths[path] = 1
	named = some_names(paths)
	if (named != "") blocked_by[c] = fill(SAY_PARTLY_STAGED, named)
}

function concerns(path, c) {
	if (has(c, "glob")) return is_among_files(c, path)
	return has(c, "when") ? meets_when(c, path) || widens(path) : !starts_with(path, "../")
}

# Writes what is staged of a file to run.staged-copy, and returns that. A file outside the repository stands for itself.
function staged_copy(path,    lines, count, real, from_top) {
	count = call_tool("link_end " shell_word(path), lines, 0)
	real = without_links(count > 0 ? joined_lines(lines, count) : path)
	from_top = normalised(git_prefix seen_from(project, real))
	if (is_outside_repository(from_top)) return path
	# The copy stays empty if the index lacks the file.
	try_git(project, "cat-file blob " shell_word(":0:" from_top) " >\"$vg_job.staged-copy\"", lines, 0)
	return job ".staged-copy"
}
