# Under --changed or --staged: asks git what differs. Writes `changes`.
# Sets change[1] to change[change_count]: paths from the project, with a slash at the end of a folder's.
# Sets reads_changes, unless a change to the rules makes patterns read every file.

BEGIN {
	GIT_DIFF = "-c diff.relative=false diff --name-only --no-renames --ignore-submodules=none"
	GIT_UNTRACKED = "ls-files --others --exclude-standard --full-name"
	if (scope_flag != "") find_changes()
}

function find_changes(    paths) {
	find_prefix()
	split("", paths)
	if (is_staged) {
		add_listed_paths(GIT_DIFF " --cached --", paths)
	} else {
		add_listed_paths(GIT_DIFF " " merge_base(setting("--changed")) " --", paths)
		add_listed_paths(GIT_UNTRACKED " -- :/", paths)
	}
	list_changes(paths)
	reads_changes = !have_rules_changed()
	if (reads_changes && !is_any_change_inside()) warn(why_nothing_changed(setting("--changed")))
}

function find_prefix(    lines, count) {
	count = ask_git(project, "rev-parse --show-prefix", lines, 0)
	git_prefix = joined_lines(lines, count)
}

function merge_base(ref,    base) {
	base = git_line("merge-base " shell_word(ref) " HEAD")
	if (base != "") return shell_word(base)
	if (commit_named("HEAD") == "") refuse(fill(SAY_NO_COMMIT, ref))
	if (commit_named(ref) == "" && commit_named("origin/" ref) != "") refuse(fill(SAY_REF_IS_REMOTE, ref, ref))
	if (git_line("rev-parse --is-shallow-repository") == "true") refuse(fill(SAY_NO_MERGE_BASE_IN_SHALLOW, ref))
	refuse(fill(SAY_NO_MERGE_BASE, ref))
}

function commit_named(ref) { return git_line("rev-parse --quiet --verify " shell_word(ref "^{commit}")) }

# Marks in `paths` those that git lists, but for the run's reports and logs.
function add_listed_paths(words, paths,    lines, n, path) {
	for (n = ask_git(project, words, lines, 0); n > 0; n--) {
		path = seen_from(git_prefix, unquoted(lines[n]))
		if (is_baseline(path) || !is_own_file(path)) paths[path] = 1
	}
}

function is_baseline(path) { return path in own_role && own_role[path] == "baseline" }

function list_changes(paths,    path, places, slashes, n) {
	for (path in paths) places[++change_count] = "./" path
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

function why_nothing_changed(ref,    is_head) {
	if (is_staged) return SAY_NOTHING_STAGED
	is_head = ref != "HEAD" && ref != "@" && commit_named(ref) == commit_named("HEAD")
	return fill(is_head ? SAY_REF_IS_HEAD : SAY_NO_CHANGE, ref)
}

function have_rules_changed(    names, n, is_rule_file) {
	for (n = values(0, "rule_files", names); n > 0; n--) is_rule_file[names[n]] = 1
	is_rule_file[setting("--verifier")] = 1
	for (n = 1; n <= change_count; n++)
		if (is_baseline(change[n]) || name_of(change[n]) in is_rule_file) return 1
	return 0
}
