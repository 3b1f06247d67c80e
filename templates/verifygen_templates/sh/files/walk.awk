# Walks the project for every selection of files at once, one level of folders at a time.
# Folders that no glob can reach, or that are excluded, are never opened.

# Paths go to find behind this mark, which no name can hold, so that a newline in a name does no harm.
BEGIN {
	MARK = ".//./"
	SEALED = "^[.]([.]|git|verifygen(-run[.].*)?)$"
	split("file folder link large huge", KIND_BY_REPEATS, " ")
}

function visit(folder, s, wanted, unwanted) {
	if (!(folder in visitors)) queue[++queued] = folder
	visitors[folder] = visitors[folder] " " s
	wanted_in[folder, s] = wanted
	unwanted_in[folder, s] = unwanted
}

function walk(    first, last, roots, n, list, v) {
	for (first = 1; first <= queued; first = last + 1) {
		last = queued
		for (n = first; n <= last; n++) roots[n - first + 1] = MARK queue[n] "."
		read_folders(roots, last - first + 1)
		for (n = first; n <= last; n++)
			for (v = split(visitors[queue[n]], list, " "); v > 0; v--) look_into(queue[n], list[v])
	}
}

# Sets entry_kind by the entry as find spells it, and the entries of each root.
function read_folders(roots, count,    entry, links, total, kinds, files, found) {
	split("", entry_kind)
	split("", entry_name)
	split("", is_link)
	list_entries(roots, count)
	for (entry in entry_kind) if (entry_kind[entry] == "link") is_link[links[++total] = entry] = 1
	for (total = ask("kinds", links, total, kinds); total > 0; total--)
		if (kinds[total] == "file") entry_kind[files[++found] = links[total]] = "unreadable"
		else entry_kind[links[total]] = kinds[total]
	list_entries(files, found)
}

function list_entries(roots, count,    lines, last, n, entry, previous, repeats, root) {
	last = ask("list", roots, count, lines)
	for (n = 1; n <= last; n++) {
		for (entry = lines[n]; n < last && substr(lines[n + 1], 1, 5) != MARK; ) entry = entry "\n" lines[++n]
		repeats = entry == previous ? repeats + 1 : 1
		entry_kind[previous = entry] = KIND_BY_REPEATS[repeats]
		if (substr(entry, length(entry) - 1) == "/.") entries[root = entry] = 0
		else if (repeats == 1) entry_name[root, ++entries[root]] = substr(entry, length(root) + 2)
	}
	for (n = 1; n <= count; n++) if (!(roots[n] in entry_kind || roots[n] in unreadable)) die("find failed")
}

function look_into(folder, s,    root, wanted, unwanted, list, n, named) {
	root = MARK folder "."
	if (root in unreadable) return collect(s, "unreadable", sub(/\/$/, "", folder) ? folder : ".")
	wanted = wanted_in[folder, s]
	unwanted = unwanted_in[folder, s]
	entry_kind[root "/.."] = "folder"
	entry_name[root, 0] = ".."
	# Without a wildcard, only the named entries matter, however many there are.
	for (n = split(wanted, list, " "); n > 0 && step_kind[list[n]] !~ /[*~]/; n--)
		if (step_kind[list[n]] == "=") named[step_text[list[n]]] = 1
	if (n) for (n = 0; n <= entries[root]; n++) consider(folder, entry_name[root, n], s, wanted, unwanted)
	else for (n in named) if ((root "/" n) in entry_kind) consider(folder, n "", s, wanted, unwanted)
}

function consider(folder, name, s, wanted, unwanted,    entry, kind, is_folder, globs, list, n) {
	kind = entry_kind[entry = MARK folder "./" name]
	is_folder = kind == "folder"
	wanted = advance(wanted, name, is_folder && !(entry in is_link), !is_folder || name !~ SEALED)
	if (wanted == "" || (folder name) in own_report || kind == "missing" || kind == "other") return
	if (unwanted != "") unwanted = advance(unwanted, name, 1, name != "..")
	if (unwanted != "" && arrivals(unwanted, is_folder || kind == "unreadable") != "") return
	if ((globs = arrivals(wanted, is_folder)) != "" || kind == "unreadable") collect(s, kind, folder name, globs)
	if (!is_folder) return
	for (n = split(wanted, list, " "); n > 0; n--)
		if (step_kind[list[n]] ~ /[*~=]/) return visit(folder name "/", s, wanted, unwanted)
}
