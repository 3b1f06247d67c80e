# One walk and one pass of grep for several checks. Leaves each the entries that it still has to look at.
# Checks with the same globs and excludes share a selection, s.

BEGIN {
	if (reads_changes) for (n = read_notes(scratch "/changes", words, texts); n > 0; n--) changed[texts[n]] = 1
	for (c = 1; c <= checks; c++) enlist(c)
	walk()
	sift_together()
	for (c = 1; c <= checks; c++) leave_notes(c)
	exit 10
}

function enlist(c,    key, narrow, list, n, s, filters) {
	key = narrow = reads_changes && has(c, "pattern") && !has(c, "match_any")
	for (n = split(rows_of[c, "glob"] rows_of[c, "exclude"], list, " "); n > 0; n--) 
		key = key row_key[list[n]] row_text[compiled(list[n], "routes")]
	if (!(key in selection_by_key)) {
		changes_only[selection_by_key[key] = ++selections] = narrow
		visit("", selections, set_out(c, "glob"), set_out(c, "exclude"))
	}
	s = selection_of[c] = selection_by_key[key]
	enlist_for_sifting(c, s)
}

function is_changed(path) {
	gsub(/\n/, "\001", path)
	while (sub("[^/]*[^/.][^/]*/[.][.]/", "", path)) continue
	while (path != "" && !(path in changed)) sub("[^/]*/?$", "", path)
	return path != ""
}

function collect(s, kind, path, globs,    n) {
	if (kind != "folder" && kind != "unreadable") {
		if (changes_only[s] && !is_changed(path)) return
		file_count[s]++
		if (!index(fruitful[s] " ", globs " ")) fruitful[s] = fruitful[s] globs
		offer_for_sifting(s, kind, "./" path)
	}
	kind_found[s, n = ++found_count[s]] = kind
	path_found[s, n] = "./" path
}

function leave_notes(c,    file, s, n, path) {
	file = scratch "/" value(c, "task") ".survey"
	s = selection_of[c]
	note(file, "count", file_count[s] + 0)
	note(file, "globs", fruitful[s] "")
	for (n = 1; n <= found_count[s]; n++)
		if (!is_ruled_out(c, path_found[s, n])) note(file, kind_found[s, n], path_found[s, n])
	end_notes(file)
}
