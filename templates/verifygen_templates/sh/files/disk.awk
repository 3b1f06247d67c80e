# Walks the folders on the disk, for all selections at once and one level at a time. Reads what find prints.
# Writes no file.

BEGIN {
	# Paths go to find behind this, which no name can hold, so that a line feed in a name does no harm.
	PATH_MARK = ".//./"
	# find tells a kind by how often it prints the path: see listing.tools.sh.
	split("file folder link large huge pointer-sized", KIND_BY_REPEATS, " ")
}

# Until no folder is left that visit() has queued.
function walk(    first, count, places, n) {
	while (folders_walked < folders_queued) {
		first = folders_walked + 1
		count = folders_queued - folders_walked
		folders_walked = folders_queued
		for (n = 1; n <= count; n++) places[n] = PATH_MARK folder_queue[first + n - 1] "."
		read_folders(places, count)
		for (n = 1; n <= count; n++)
			look_into(folder_queue[first + n - 1], places[n], places[n] in unreadable ? "unreadable" : "")
	}
}

function read_folders(places, count,    entries, total, n, place, links, link_count) {
	split("", entry_kind)
	split("", entry_name)
	split("", is_link)
	total = ask_find("list", places, count, entries, entry_kind)
	for (n = 1; n <= total; n++) {
		if (substr(entries[n], length(entries[n]) - 1) == "/.") {
			place = entries[n]
			entry_count[place] = 0
			continue
		}
		entry_name[place, ++entry_count[place]] = substr(entries[n], length(place) + 2)
		if (entry_kind[entries[n]] == "link") links[++link_count] = entries[n]
	}
	for (n = 1; n <= count; n++)
		if (!(places[n] in entry_kind || places[n] in unreadable)) die("find failed")
	follow_links(links, link_count)
}

function follow_links(links, count,    n) {
	for (n = 1; n <= count; n++) {
		is_link[links[n]] = 1
		delete entry_kind[links[n]]
	}
	measure_paths(links, count, entry_kind)
	for (n = 1; n <= count; n++)
		if (entry_kind[links[n]] == "pointer-sized") entry_kind[links[n]] = "file"
}

# Sets kind_by_path for each of the marked paths, through links. Those in `is_expected_missing` need no reason for it.
function measure_paths(paths, count, kind_by_path,    reported, n, others, other_count, kinds) {
	ask_find("measure", paths, count, reported, kind_by_path)
	for (n = 1; n <= count; n++) {
		if (paths[n] in kind_by_path && kind_by_path[paths[n]] != "link") continue
		if (paths[n] in is_expected_missing) kind_by_path[paths[n]] = "missing"
		else others[++other_count] = paths[n]
	}
	if (ask("kinds", others, other_count, kinds) != other_count + 0) die("the shell could not look at the paths")
	# A file that find did not report has a size that is not known.
	for (n = 1; n <= other_count; n++) kind_by_path[others[n]] = kinds[n] == "file" ? "unreadable" : kinds[n]
}

# Fills `entries` with the paths that the tool prints, sets their kinds, and returns how many there are.
function ask_find(tool, paths, count, entries, kind_by_path,    lines, last, n, entry, repeats, total) {
	last = ask(tool, paths, count, lines)
	for (n = 1; n <= last; n++) {
		entry = lines[n]
		while (n < last && index(lines[n + 1], PATH_MARK) != 1) entry = entry "\n" lines[++n]
		if (total && entry == entries[total]) {
			repeats++
		} else {
			repeats = 1
			entries[++total] = entry
		}
		kind_by_path[entry] = KIND_BY_REPEATS[repeats]
	}
	return total + 0
}
