# Under --changed or --staged, before any check runs: has every file read if the baseline lists one that was gone
# before these changes. Only that shows who claims its entries (claims.awk). Reads baseline.HASH. Writes no file.

BEGIN { if (reads_changes && uses_baseline() && !has(0, "--listing") && lists_moved_file()) reads_changes = 0 }

function lists_moved_file(    c, entries, total, key, listed, in_base, path, places, count, kinds) {
	split("", entries)
	for (c = 1; c <= checks; c++) if (has(c, "pattern")) total += read_entries(id[c], "finding", entries)
	if (!total) return 0
	for (key in entries) listed[path_in_key(key)] = 1
	split("", in_base)
	list_base(in_base)
	for (path in listed) {
		if (is_at_or_below(path, in_base)) continue
		if (is_changed(path)) return 1
		places[++count] = absolute(path, "./")
	}
	# git has no record of an ignored file, so the disk is asked.
	for (count = ask("kinds", places, count + 0, kinds); count > 0; count--) if (kinds[count] == "missing") return 1
	return 0
}

function list_base(in_base,    base, lines, n) {
	base = is_staged ? commit_named("HEAD") : merge_base(setting("--changed"))
	if (base == "") return # There is no commit yet.
	for (n = ask_git(project, "ls-tree -r --name-only " base, lines, 0); n > 0; n--) in_base[unquoted(lines[n])] = 1
}
