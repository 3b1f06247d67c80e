# `for_each`: every file that the globs match needs its companions, which are `paths` with its name filled in.
# Reads JOB.survey. Writes JOB.result.

BEGIN { inspect_companions() }

function inspect_companions(    files, file_total, templates, template_total, n, t, companion, presence) {
	for (n = read_survey(); n > 0; n--)
		if (surveyed_kind[n] != "folder") files[++file_total] = substr(surveyed_path[n], 3)
	template_total = values(THIS_CHECK, "paths", templates)
	split("", presence)
	for (n = 1; n <= file_total; n++)
		for (t = 1; t <= template_total; t++) {
			companion[n, t] = filled_path(templates[t], files[n])
			presence[companion[n, t]] = ""
		}
	if (is_staged) look_in_index(presence)
	look_on_disk(presence)
	find_unseen_paths(presence)
	for (n = 1; n <= file_total; n++)
		for (t = 1; t <= template_total; t++) judge_companion(files[n], t, companion[n, t], presence[companion[n, t]])
	conclude_files(file_total + 0)
}

function judge_companion(file, number, path, presence) {
	if (presence == "unreadable") problem(fill(SAY_CANNOT_READ, path))
	if (presence == "missing") finding_with_reason(file, number, fill(SAY_NEEDS_COMPANION, path))
	if (presence == "unseen") unseen_path[file] = "companion" # An update of the baseline must keep its entries.
}

# tests/{dir}/test_{stem}.py is tests/src/test_a.py for src/a.py, and tests/test_a.py for a.py.
function filled_path(template, file,    filling, path) {
	filling["{dir}"] = index(file, "/") ? without_last_slash(folder_of(file)) : "."
	filling["{name}"] = filling["{stem}"] = name_of(file)
	if (match(filling["{name}"], /.[.][^.]+$/)) filling["{stem}"] = substr(filling["{name}"], 1, RSTART)
	for (; match(template, /[{](dir|name|stem)[}]/); template = substr(template, RSTART + RLENGTH))
		path = path substr(template, 1, RSTART - 1) filling[substr(template, RSTART, RLENGTH)]
	path = "/" path template
	gsub("/([.]?/)+", "/", path)
	return path == "/" ? "." : substr(path, 2)
}

# Sets the `presence` of the paths that lie in the repository. In `is_in_index`, a folder has a slash at its end.
function look_in_index(presence,    lines, n, path, is_in_index, end, is_file) {
	read_repository_notes()
	read_links()
	is_in_index["/"] = is_in_index[""] = 1
	for (n = ask_git(project, "ls-files --full-name --recurse-submodules -- :/", lines, 0); n > 0; n--) {
		path = unquoted(lines[n])
		if (path in is_only_announced) continue
		for (; !(path in is_in_index); path = folder_of(without_last_slash(path))) is_in_index[path] = 1
	}
	for (path in presence) {
		end = end_of_path(git_prefix path)
		is_file = end in is_in_index && !(end in link_target) && path !~ "/$"
		if (!is_outside_repository(end)) presence[path] = is_file || (end "/") in is_in_index ? "present" : "missing"
	}
}

# Sets the `presence` of the other paths. They are followed one name at a time, with one call of find for each level.
function look_on_disk(presence,    path, reached, places, count, is_wanted) {
	split("", reached) # by path, the folder that it has been followed to
	for (path in presence) if (presence[path] == "") reached[path] = ""
	do {
		count = 0
		split("", is_wanted)
		for (path in reached)
			if (presence[path] == "" && !is_wanted[reached[path]]++) places[++count] = place_on_disk(reached[path])
		if (count) read_folders(places, count)
		for (path in reached) if (presence[path] == "") follow_one_name(path, reached, presence)
	} while (count)
}

function follow_one_name(path, reached, presence,    place, rest, name, kind) {
	place = place_on_disk(reached[path])
	rest = substr(path, length(reached[path]) + 1)
	name = index(rest, "/") ? substr(rest, 1, index(rest, "/") - 1) : rest
	if (place in unreadable) kind = "unreadable"
	else if (name == "." || name == "..") kind = "folder"
	else kind = (place "/" name) in entry_kind ? entry_kind[place "/" name] : "missing"
	if (kind == "missing" || kind == "unreadable") presence[path] = kind
	else if (rest == name) presence[path] = "present"
	else if (kind != "folder") presence[path] = "missing"
	else if (rest == name "/") presence[path] = "present"
	else reached[path] = reached[path] name "/"
}

# walk.awk names it, but nothing is walked here.
function collect(s, kind, path, globs) { die("no walk was started") }
