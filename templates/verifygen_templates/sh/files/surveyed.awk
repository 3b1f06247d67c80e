# What a file check starts from. Reads JOB.survey. Writes no file.

# Sets surveyed_kind and surveyed_path, which has ./ in front, and returns how many there are. A kind is folder, file,
# large or huge. The small files of a pattern check are not listed. Also sets file_count, and globs_with_files.
function read_survey(    words, texts, count, n, total, sparse, submodules, pointers) {
	if (!has(THIS_CHECK, "glob")) return 0
	count = read_notes(job ".survey", words, texts)
	file_count = texts[1] + 0
	globs_with_files = texts[2] " "
	split("", sparse)
	split("", submodules)
	split("", pointers)
	for (n = 3; n <= count; n++) {
		if (words[n] == "unreadable") {
			problem(fill(SAY_CANNOT_READ, substr(texts[n], 3)))
		} else if (words[n] == "sparse") {
			sparse[substr(texts[n], 3)] = 1
		} else if (words[n] == "submodule") {
			submodules[substr(texts[n], 3)] = 1
		} else if (words[n] == "pointer") {
			pointers[substr(texts[n], 3)] = 1
		} else {
			surveyed_kind[++total] = words[n]
			surveyed_path[total] = texts[n]
		}
		if (words[n] ~ /^(sparse|submodule|pointer)$/) unseen_path[substr(texts[n], 3)] = 1
	}
	add_gap(SAY_OUTSIDE_SPARSE, sparse)
	add_gap(SAY_SUBMODULE_ABSENT, submodules)
	if (!has(THIS_CHECK, "skip_binary")) add_gap(SAY_LFS_POINTERS, pointers)
	return total + 0
}

function add_gap(sentence, paths,    named) {
	named = some_names(paths)
	if (named != "") gap_text[++gap_count] = fill(sentence, named)
}
