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
	if (folders_walked < folders_queued) read_ahead()
	while (folders_walked < folders_queued) {
		first = folders_walked + 1
		count = folders_queued - folders_walked
		folders_walked = folders_queued
		for (n = 1; n <= count; n++) places[n] = place_on_disk(folder_queue[first + n - 1])
		if (!are_all_read(places, count)) read_folders(places, count)
		for (n = 1; n <= count; n++)
			look_into(folder_queue[first + n - 1], places[n], places[n] in unreadable ? "unreadable" : "")
	}
}

function place_on_disk(folder) { return PATH_MARK folder "." }

function are_all_read(places, count,    n) {
	for (n = 1; n <= count; n++)
		if (!(places[n] in entry_kind || places[n] in unreadable)) return 0
	return 1
}

# One call of find for the folders that the globs spell out, such as src/ and src/api/ for src/api/*.py.
# If one is not there, nothing is gained, and the walk reads each level as it gets to it.
function read_ahead(    selection_list, n, progress, places, count, lines, line_count) {
	for (n = split(visitors[""], selection_list, " "); n > 0; n--) progress = progress wanted_in["", selection_list[n]]
	count = add_spelled_out("", progress, places, 0)
	if (count == 1) return
	line_count = call_tool("list 2>/dev/null" batch_words(places, 1, batch_end(places, 1, count), ""), lines, 0)
	take_entries(lines, line_count)
}

# Adds the folder to the first `count` of `places`, and so on down to the first wildcard. Returns the new count.
function add_spelled_out(folder, progress, places, count,    names, name, further) {
	places[++count] = place_on_disk(folder)
	split("", names)
	if (!has_only_names(progress, names)) return count
	for (name in names) {
		further = advance(progress, name "", 1, 1)
		if (goes_on(further)) count = add_spelled_out(folder name "/", further, places, count)
	}
	return count
}

function read_folders(places, count,    lines, line_count) {
	line_count = ask("list", places, count, lines)
	take_entries(lines, line_count)
	if (!are_all_read(places, count)) die("find failed")
}

# From what `list` has printed, in place of those that were read before.
function take_entries(lines, line_count,    entries, total, n, place, links, link_count) {
	split("", entry_kind)
	split("", entry_name)
	split("", is_link)
	total = paths_from_find(lines, line_count, entries, entry_kind)
	for (n = 1; n <= total; n++) {
		if (substr(entries[n], length(entries[n]) - 1) == "/.") {
			place = entries[n]
			entry_count[place] = 0
			continue
		}
		entry_name[place, ++entry_count[place]] = substr(entries[n], length(place) + 2)
		if (entry_kind[entries[n]] == "link") links[++link_count] = entries[n]
	}
	measure_links(links, link_count)
}

function measure_links(links, count,    n) {
	for (n = 1; n <= count; n++) {
		is_link[links[n]] = 1
		delete entry_kind[links[n]]
	}
	measure_paths(links, count, entry_kind)
}

# Sets kind_by_path for each of the marked paths, through links. Those in `is_expected_missing` need no reason for it.
function measure_paths(paths, count, kind_by_path,    lines, line_count, reported, n, others, other_count, kinds) {
	line_count = ask("measure", paths, count, lines)
	paths_from_find(lines, line_count, reported, kind_by_path)
	for (n = 1; n <= count; n++) {
		if (paths[n] in kind_by_path && kind_by_path[paths[n]] != "link") continue
		if (paths[n] in is_expected_missing) kind_by_path[paths[n]] = "missing"
		else others[++other_count] = paths[n]
	}
	if (ask("kinds", others, other_count, kinds) != other_count + 0) die("the shell could not look at the paths")
	# A file that find did not report has a size that is not known.
	for (n = 1; n <= other_count; n++) kind_by_path[others[n]] = kinds[n] == "file" ? "unreadable" : kinds[n]
}

# Fills `entries` with the paths in find's lines, sets their kinds, and returns how many there are.
function paths_from_find(lines, last, entries, kind_by_path,    n, entry, repeats, total) {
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
