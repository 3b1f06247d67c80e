# One walk and one pass of grep for several checks. Writes TASK.survey for each, with what it still has to look at,
# and under --staged TASK.copy, with the name of the folder that holds the staged files. A pattern check that has
# passed already gets its TASK.result instead.
#
# Checks that agree on which files count share a selection, s.

BEGIN {
	POINTER_START = "version https://git-lfs.github.com/spec/v1"
	read_repository_notes()
	read_links()
	survey_checks()
	exit PASSED
}

function survey_checks(    c, s) {
	for (c = 1; c <= checks; c++) enlist(c)
	if (ask_what_git_knows()) walk_what_git_knows()
	for (s = 1; s <= selection_count; s++)
		if (!is_from_git[s]) start_walk(s, s)
	walk()
	sift_together()
	for (c = 1; c <= checks; c++) {
		if (is_cleared(c)) leave_pass(c)
		else leave_survey(c)
	}
}

function enlist(c,    by_git, key, glob_rows, n, s) {
	by_git = value(c, "files") == "git" && (git_may_list || is_staged)
	key = by_git SUBSEP is_narrowed(c) SUBSEP reads_contents(c) SUBSEP has(c, "larger_than")
	for (n = split(rows_of[c, "glob"] rows_of[c, "exclude"], glob_rows, " "); n > 0; n--)
		key = key row_key[glob_rows[n]] row_text[compiled(glob_rows[n], "routes")]
	if (!(key in selection_by_key)) {
		s = ++selection_count
		selection_by_key[key] = s
		describe_selection(s, c, by_git || is_staged)
		wanted_at_start[s] = start_progress(c, "glob")
		unwanted_at_start[s] = start_progress(c, "exclude")
		if (by_git) is_by_git[s] = some_are_by_git = 1
	}
	selection_of[c] = selection_by_key[key]
	enlist_for_sifting(c, selection_of[c])
}

function describe_selection(s, c, from_git) {
	first_check_of[s] = c
	is_from_git[s] = from_git
	reads_text[s] = reads_contents(c)
	needs_content[s] = reads_text[s] || has(c, "larger_than") # Folders do not count then, and staged files are copied.
	changes_only[s] = is_narrowed(c)
}

function start_walk(s, globs_of) { visit("", s, wanted_at_start[globs_of], unwanted_at_start[globs_of]) }

# Returns 0 if the run does not depend on git, and git tells of nothing that the checkout may lack.
function ask_what_git_knows(    lines) {
	if (some_are_by_git || scope_flag != "") {
		list_known(some_are_by_git && !is_staged ? "untracked" : "tracked")
	} else {
		if (absent_entries(project, some_glob_goes_up ? ":/" : ".", lines, 0) < 1) return 0
		find_prefix()
		list_known("absent")
	}
	return 1
}

# A selection from the disk is also walked, as a twin, through git's files, to find those that the disk lacks.
function walk_what_git_knows(    s, twin) {
	for (s = 1; s <= selection_count; s++) {
		if (is_from_git[s]) {
			start_walk(s, s)
		} else if (may_lack_files) {
			twin = selection_count + s
			gaps_of[twin] = s
			describe_selection(twin, first_check_of[s], 1)
			start_walk(twin, s)
		}
	}
	walk_known()
	confirm_held()
}

# walk.awk calls this with all that a selection's globs match.
function collect(s, kind, path, globs) {
	if (kind == "folder" && needs_content[s]) return
	if (is_staged && has_links && s in is_by_git && is_behind_link(path)) return
	if (changes_only[s] && kind != "unreadable" && is_unchanged(s, path))
		return leave_unread(s in gaps_of ? gaps_of[s] : s, kind, path)
	if (s in gaps_of) return collect_gap(s, kind, path)
	if (is_from_git[s] && (kind == "file" || kind == "folder") && (needs_content[s] || !is_staged))
		hold_for_confirming(s, path, globs)
	else accept(s, kind, path, globs)
}

function collect_gap(twin, kind, path) {
	if (kind == "submodule") accept(gaps_of[twin], kind, path, "")
	else if (key_of(path) in is_sparse && kind != "missing") hold_for_confirming(twin, path, "")
}

function accept(s, kind, path, globs,    n) {
	if (kind == "missing" || kind == "other" || (kind == "folder" && needs_content[s])) return
	if (kind == "pointer-sized") kind = needs_content[s] && is_lfs_pointer(path) ? "pointer" : "file"
	if (reads_text[s] && (kind == "file" || kind == "large") && is_own_verifier("./", path)) return
	# A pattern check hears from sift.awk which files to read, and takes them for small unless it is told otherwise.
	if (kind != "file" || !has(first_check_of[s], "pattern")) {
		n = ++found_count[s]
		kind_found[s, n] = kind
		path_found[s, n] = "./" path
	}
	if (kind != "file" && kind != "large") has_obstacles[s] = 1
	if (!(kind in is_file_kind)) return
	files_found[s]++
	if (!index(globs_with_matches[s] " ", globs " ")) globs_with_matches[s] = globs_with_matches[s] globs
	offer_for_sifting(s, kind, "./" path)
}

# Whether it only stands in for a file that Git LFS has not fetched.
function is_lfs_pointer(path,    file, line) {
	file = "./" path
	if ((getline line < file) <= 0) line = ""
	close(file)
	return starts_with(line, POINTER_START)
}

# Whether a pattern check has nothing left to read or to report, so that it need not start a program of its own.
function is_cleared(c) {
	if (type[c] != "pattern_absent" && type[c] != "pattern_present") return 0
	if (!is_sifted_clean(c) || has(c, "match_any") || uses_baseline()) return 0
	return !(selection_of[c] in has_obstacles) && files_searched(c) > 0
}

function files_searched(c) { return files_found[selection_of[c]] - count_skipped_binaries(c) }

function leave_pass(c,    file) {
	file = scratch "/" value(c, "task") ".result"
	note(file, "total", 0)
	note(file, "output", fill(SAY_FILES_CHECKED, counted(files_searched(c), "file")))
	end_notes(file)
}

function leave_survey(c,    stem, file, s) {
	stem = scratch "/" value(c, "task")
	file = stem ".survey"
	s = selection_of[c]
	note(file, "count", files_found[s] + 0)
	note(file, "globs", globs_with_matches[s] "")
	note(file, "emptied", changes_only[s] && !is_command(c) && !files_searched(c) && is_emptied(c, s))
	if (has(c, "larger_than")) note_larger_files(file, s, value(c, "larger_than"))
	else note_files(file, c, s)
	end_notes(file)
	if (!is_staged || !needs_content[s]) return
	print name_of(job) ".staged" > (stem ".copy")
	close(stem ".copy")
}

function note_files(file, c, s,    n) {
	for (n = 1; n <= found_count[s]; n++)
		if (!reads_text[s] || !is_skipped_binary(c, path_found[s, n])) note(file, kind_found[s, n], path_found[s, n])
}
