# Under --changed or --staged: asks git what differs. Writes `changes` and `scope`, unless nothing does.
# Sets change[1] to change[change_count]: paths from the project, with a slash at the end of a folder's.
# Sets reads_changes, unless a change to the rules makes patterns read every file.

BEGIN {
	GIT_DIFF = "-c diff.relative=false diff --name-only --no-renames --ignore-submodules=none"
	GIT_UNTRACKED = "ls-files --others --exclude-standard --full-name"
	if (scope_flag != "") find_changes(setting("--changed"))
}

function find_changes(ref,    paths) {
	find_prefix()
	split("", paths)
	if (is_staged) {
		add_listed_paths(GIT_DIFF " --cached --", paths)
	} else {
		add_listed_paths(GIT_DIFF " " merge_base(ref) " --", paths)
		add_listed_paths(GIT_UNTRACKED " -- :/", paths)
	}
	if (!is_staged && !lists_any_file(paths)) return check_whole_project(ref)
	end_notes(scratch "/scope")
	if (minds_paths()) add_unlisted_changes(paths)
	list_changes(paths)
	reads_changes = !have_rules_changed()
	if (reads_changes && !is_any_change_inside()) warn(is_staged ? SAY_NOTHING_STAGED : fill(SAY_NO_CHANGE_HERE, ref))
}

# git lists a worktree or another repository as a folder. That alone is no change to this one.
function lists_any_file(paths,    path) {
	for (path in paths) if (path !~ "/$") return 1
	return 0
}

# The run goes on as if the flag had not been given.
function check_whole_project(ref,    list, n) {
	warn(fill(SAY_NO_CHANGE, ref))
	for (n = rows(0, "--changed", list); n > 0; n--) row_key[list[n]] = ""
	rows_of[0, "--changed"] = scope_flag = ""
}

# Whether it matters to any check which paths have changed.
function minds_paths() { return any_check_has("when") || any_check_has("glob") || any_check_has("paths") }

function merge_base(ref,    base) {
	base = git_line("merge-base " shell_word(ref) " HEAD")
	if (base != "") return shell_word(base)
	if (commit_named("HEAD") == "") refuse(fill(SAY_NO_COMMIT, ref))
	if (commit_named(ref) == "" && commit_named("origin/" ref) != "") refuse(fill(SAY_REF_IS_REMOTE, ref, ref))
	if (git_line("rev-parse --is-shallow-repository") == "true") refuse(fill(SAY_NO_MERGE_BASE_IN_SHALLOW, ref))
	refuse(fill(SAY_NO_MERGE_BASE, ref))
}

function commit_named(ref) { return git_line("rev-parse --quiet --verify " shell_word(ref "^{commit}")) }

# Marks in `paths` those that git lists, from the top of the repository, but for the run's reports and logs.
function add_listed_paths(words, paths,    lines, n, path) {
	for (n = ask_git(project, words, lines, 0); n > 0; n--) {
		path = seen_from(git_prefix, unquoted(lines[n]))
		if (is_baseline(path) || !is_own_file(path)) paths[unquoted(lines[n])] = 1
	}
}

function is_baseline(path) { return path in own_role && own_role[path] == "baseline" }

function list_changes(paths,    path, places, slashes, n) {
	for (path in paths) places[++change_count] = "./" seen_from(git_prefix, path)
	if (ask("slashes", places, change_count, slashes) != change_count + 0)
		die("the shell could not look at the changes")
	for (n = 1; n <= change_count; n++) {
		change[n] = substr(places[n], 3) slashes[n]
		note(scratch "/changes", "path", change[n])
	}
	end_notes(scratch "/changes")
}

function is_any_change_inside(    n) {
	for (n = 1; n <= change_count; n++)
		if (!starts_with(change[n], "../")) return 1
	return 0
}

function have_rules_changed(    names, n, is_rule_file) {
	for (n = values(0, "rule_files", names); n > 0; n--) is_rule_file[names[n]] = 1
	is_rule_file[setting("--verifier")] = 1
	for (n = 1; n <= change_count; n++)
		if (is_baseline(change[n]) || last_part(change[n]) in is_rule_file) return 1
	return 0
}

# A folder keeps its slash.
function last_part(path) { return substr(path, length(folder_of(without_last_slash(path))) + 1) }
