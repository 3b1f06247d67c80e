# Paths, as text. Reads and writes no file.
#
# Patterns for a slash are strings here, since to BusyBox [^\/] leaves out the backslash too.

# With the slash at its end, or "".
function folder_of(path) { return match(path, "^.*/") ? substr(path, 1, RLENGTH) : "" }
function name_of(path) { return substr(path, length(folder_of(path)) + 1) }
function without_last_slash(path) { return path ~ "/$" ? substr(path, 1, length(path) - 1) : path }
function absolute(path, folder) { return path ~ "^/" ? path : folder path }

# `path` as seen from `folder`, which is "" or has a slash at its end. Both start from the same place.
function seen_from(folder, path,    up) {
	for (; !starts_with(path, folder); folder = folder_of(without_last_slash(folder))) up = up "../"
	path = without_last_slash(substr(path, length(folder) + 1))
	return up (path == "" ? "." : path)
}

# Whether the path, or a folder above it, is a key of `places`.
function is_at_or_below(path, places) {
	while (path != "" && !(path in places)) path = without_last_slash(folder_of(path))
	return path != ""
}

# Fills `names` with a path's parts. Given a plain "/", BWK awk would split at line feeds too.
function split_path(path, names) { return split(path, names, "[/]") }

# a/./b/../c is a/c. It keeps the .. at the start of a path, and loses a slash at either end.
function normalised(path,    names, count, n, kept, depth) {
	count = split_path(path, names)
	for (n = 1; n <= count; n++) {
		if (names[n] == ".." && depth && kept[depth] != "..") depth--
		else if (names[n] != "" && names[n] != ".") kept[++depth] = names[n]
	}
	path = ""
	for (n = 1; n <= depth; n++) path = path (n > 1 ? "/" : "") kept[n]
	return path
}

function joined_lines(lines, count,    n, text) {
	for (n = 1; n <= count; n++) text = text (n > 1 ? "\n" : "") lines[n]
	return text ""
}
