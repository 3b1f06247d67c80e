# Once the checks are selected: finds out what git can do for them. Writes `repository`.

BEGIN { if (!has(0, "--listing")) open_repository() }

function open_repository(    c, wants_git, file) {
	for (c = 1; c <= checks; c++)
		if (!(c in left_out) && value(c, "files") == "git" && has(c, "glob")) wants_git = 1
	if (scope_flag == "" && !wants_git) return
	file = scratch "/repository"
	if (wants_git && !is_staged && can_git_list()) note(file, "lists", "")
	note(file, "prefix", git_prefix "")
	end_notes(file)
}

# Warns if git has no say in the project's files. Any other failure of git ends the run.
function can_git_list(    lines, count, complaint) {
	count = try_git(project, "rev-parse --show-prefix", lines, 0)
	if (count < 0) {
		complaint = git_complaint()
		if (!is_git_installed()) return look_at_all_files(SAY_GIT_IS_MISSING)
		if (index(complaint, "not a git repository (or any")) return look_at_all_files(SAY_NO_REPOSITORY)
		refuse(why_git_failed(complaint))
	}
	git_prefix = joined_lines(lines, count)
	if (git_prefix == "" || try_git(project, "check-ignore --quiet .", lines, 0) < 0) return 1
	return look_at_all_files(SAY_PROJECT_IS_IGNORED)
}

function look_at_all_files(why) {
	warn(fill(SAY_ALL_FILES_COUNT, why))
	return 0
}
