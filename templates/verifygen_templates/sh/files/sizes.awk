# `larger_than`: which files of a survey's selection are over a size. Writes their notes to TASK.survey.

BEGIN { LARGEST_SMALL_FILE = 262144 } # of the kind "file": see listing.tools.sh

function note_larger_files(file, s, limit,    n, kind, path, paths, count, lines, larger, kinds) {
	for (n = 1; n <= found_count[s]; n++) {
		kind = kind_found[s, n]
		path = path_found[s, n]
		if (kind == "pointer") {
			if (size_in_pointer(path) > limit + 0) note(file, "file", path)
		} else if (!(kind in is_file_kind)) {
			note(file, kind, path)
		} else if (kind != "file" || limit + 0 < LARGEST_SMALL_FILE) {
			paths[++count] = PATH_MARK substr(path, 3)
		}
	}
	n = ask("larger " limit, paths, count, lines)
	for (n = paths_from_find(lines, n, larger, kinds); n > 0; n--) note(file, "file", without_mark(larger[n]))
	for (n = 1; n <= count; n++) if (paths[n] in unreadable) note(file, "unreadable", without_mark(paths[n]))
}

function without_mark(path) { return "./" substr(path, length(PATH_MARK) + 1) }

# A Git LFS pointer counts as the file that it stands for, so that every checkout gives one verdict.
function size_in_pointer(path,    line, size) {
	while (size == "" && (getline line < path) > 0) if (line ~ /^size [0-9]/) size = substr(line, 6)
	close(path)
	return size + 0
}
