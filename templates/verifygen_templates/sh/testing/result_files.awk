# Lists the files on disk that the check's `results` match. Reads and writes no file of the scratch folder.
# Fills result_path[1] to result_path[result_count], in the order of their bytes, and result_kind by path.

function list_result_files() {
	visit("", 1, start_progress(THIS_CHECK, "results"), "")
	walk()
	sort_texts(result_path, 1, result_count + 0)
}

function collect(s, kind, path, globs) {
	if (kind == "folder" || path in result_kind) return
	result_kind[path] = kind
	result_path[++result_count] = path ""
}

# For tools that report no trouble with a path, so any failure ends the program.
function ask_about_dates(tool, numbered_paths, count, lines,    first, last, total) {
	total = 0
	for (first = 1; first <= count; first = last + 1) {
		last = batch_end(numbered_paths, first, count)
		total = call_tool(tool batch_words(numbered_paths, first, last, ""), lines, total)
		if (total < 0) die(tool ": a utility failed")
	}
	return total
}
