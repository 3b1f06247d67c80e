# One walk and one pass of grep for several checks. Writes TASK.survey for each, with what it still has to look at,
# and under --staged TASK.copy, with the name of the folder that holds the staged files. A pattern check that has
# passed already gets its TASK.result instead.
#
# Checks that agree on which files count share a selection, s.

BEGIN {
	read_repository_notes()
	survey_checks()
	exit PASSED
}

function survey_checks(    c, s) {
	for (c = 1; c <= checks; c++) enlist(c)
	for (s = 1; s <= selection_count; s++)
		if (!is_from_git[s]) start_walk(s, s)
	walk()
	if (some_are_from_git || scope_flag != "") consult_git()
	sift_together()
	for (c = 1; c <= checks; c++) {
		if (is_cleared(c)) leave_pass(c)
		else leave_survey(c)
	}
}

function enlist(c,    from_git, key, glob_rows, n, s) {
	from_git = is_staged || (git_may_list && value(c, "files") == "git")
	key = from_git SUBSEP is_narrowed(c) SUBSEP has(c, "pattern")
	for (n = split(rows_of[c, "glob"] rows_of[c, "exclude"], glob_rows, " "); n > 0; n--)
		key = key row_key[glob_rows[n]] row_text[compiled(glob_rows[n], "routes")]
	if (!(key in selection_by_key)) {
		s = ++selection_count
		selection_by_key[key] = s
		describe_selection(s, c, from_git)
		wanted_at_start[s] = set_out(c, "glob")
		unwanted_at_start[s] = set_out(c, "exclude")
		if (from_git) some_are_from_git = 1
	}
	selection_of[c] = selection_by_key[key]
	enlist_for_sifting(c, selection_of[c])
}

function describe_selection(s, c, from_git) {
	first_check_of[s] = c
	is_from_git[s] = from_git
	reads_text[s] = has(c, "pattern")
	changes_only[s] = is_narrowed(c)
}

function start_walk(s, globs_of) { visit("", s, wanted_at_start[globs_of], unwanted_at_start[globs_of]) }

# A selection from the disk gets a twin, which looks among git's files for those that the disk lacks.
function consult_git(    s, twin) {
	list_known(some_are_from_git && !is_staged)
	for (s = 1; s <= selection_count; s++) {
		if (is_from_git[s]) {
			start_walk(s, s)
		} else if (scope_flag != "" && may_lack_files) {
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
function collect(s, kind, path, globs,    is_certain) {
	if (kind == "folder" && reads_text[s]) return
	if (changes_only[s] && kind != "unreadable" && !is_changed(path)) return
	if (s in gaps_of) return collect_gap(s, kind, path)
	if (kind != "folder" && !(kind in is_file_kind)) is_certain = 1
	else if (reads_text[s]) is_certain = !is_from_git[s] && scope_flag == ""
	else is_certain = !is_from_git[s] || is_staged
	if (is_certain) accept(s, kind, path, globs)
	else hold_for_confirming(s, kind, path, globs)
}

function collect_gap(twin, kind, path) {
	if (kind == "submodule") accept(gaps_of[twin], kind, path, "")
	else if (key_of(path) in is_sparse && kind != "missing") hold_for_confirming(twin, kind, path, "")
}

function accept(s, kind, path, globs,    n) {
	if (kind == "missing" || kind == "other" || (kind == "folder" && reads_text[s])) return
	# A pattern check hears from sift.awk which files to read, and takes them for small unless it is told otherwise.
	if (kind != "file" || !reads_text[s]) {
		n = ++found_count[s]
		kind_found[s, n] = kind
		path_found[s, n] = "./" path
	}
	if (kind != "file" && kind != "large") has_obstacles[s] = 1
	if (!(kind in is_file_kind)) return
	files_found[s]++
	if (!index(fruitful_globs[s] " ", globs " ")) fruitful_globs[s] = fruitful_globs[s] globs
	offer_for_sifting(s, kind, "./" path)
}

# Whether a pattern check has nothing left to read or to report, so that it need not start a program of its own.
function is_cleared(c) {
	if (!is_sifted_clean(c) || has(c, "match_any") || uses_baseline()) return 0
	return !(selection_of[c] in has_obstacles) && files_searched(c) > 0
}

function files_searched(c) { return files_found[selection_of[c]] - count_left_out(c) }

function leave_pass(c,    file) {
	file = scratch "/" value(c, "task") ".result"
	note(file, "total", 0)
	note(file, "output", fill(SAY_FILES_CHECKED, counted(files_searched(c), "file")))
	end_notes(file)
}

function leave_survey(c,    stem, file, s, n) {
	stem = scratch "/" value(c, "task")
	file = stem ".survey"
	s = selection_of[c]
	note(file, "count", files_found[s] + 0)
	note(file, "globs", fruitful_globs[s] "")
	for (n = 1; n <= found_count[s]; n++)
		if (!reads_text[s] || !is_left_out(c, path_found[s, n])) note(file, kind_found[s, n], path_found[s, n])
	end_notes(file)
	if (!is_staged) return
	print name_of(job) ".staged" > (stem ".copy")
	close(stem ".copy")
}
