# What a file check starts from. Reads JOB.survey. Writes no file.

# Sets surveyed_kind and surveyed_path, which has ./ in front, and returns how many there are. A kind is folder, file,
# large or huge. The small files of a pattern check are not listed. Also sets file_count, globs_with_files and the gaps.
function read_survey(    words, texts, count, n, total) {
	count = has(THIS_CHECK, "glob") ? read_notes(job ".survey", words, texts) : 0
	file_count = texts[1] + 0
	globs_with_files = texts[2] " "
	is_emptied_by_change = texts[3] + 0
	for (n = 4; n <= count; n++) {
		if (words[n] == "unreadable") {
			problem(fill(SAY_CANNOT_READ, substr(texts[n], 3)))
		} else if (words[n] ~ /^(sparse|submodule|pointer)$/) {
			unseen_path[substr(texts[n], 3)] = words[n]
		} else {
			surveyed_kind[++total] = words[n]
			surveyed_path[total] = texts[n]
		}
	}
	list_gaps()
	return total + 0
}

# Sets gap_text[1] to gap_text[gap_count], from `unseen_path`.
function list_gaps() {
	gap_count = 0
	add_gap("sparse", SAY_OUTSIDE_SPARSE)
	add_gap("submodule", SAY_SUBMODULE_ABSENT)
	if (!has(THIS_CHECK, "skip_binary")) add_gap("pointer", SAY_LFS_POINTERS)
}

function add_gap(kind, sentence,    path, paths, named) {
	split("", paths)
	for (path in unseen_path) if (unseen_path[path] == kind) paths[path] = 1
	named = some_names(paths)
	if (named != "") gap_text[++gap_count] = fill(sentence, named)
}

function no_file_matches(    globs, count, n, text) {
	count = values(THIS_CHECK, "glob", globs)
	for (n = 1; n <= count; n++) text = text (n > 1 ? ", " : "") quoted(globs[n])
	return fill(SAY_NO_FILE_MATCHES, text)
}
