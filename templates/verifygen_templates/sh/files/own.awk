# A run's own files, which no check looks at: its reports, its logs and the baseline. Reads `own`. Writes no file.

BEGIN { read_own_files() }

function read_own_files(    words, texts, n) {
	for (n = read_notes_if_any(scratch "/own", words, texts); n > 0; n--) add_own_file(words[n], texts[n])
}

# `role` is report, baseline or logs.
function add_own_file(role, path) {
	own_role[path] = role
	if (role == "logs") log_start = path == "." ? "./" : "./" path "/"
}

# Of the folder for logs only the logs are hidden, so that `--log-dir src` hides no source.
function is_own_file(path) {
	if (index(path, "/../")) path = normalised(path)
	if (path in own_role) return 1
	return log_start != "" && path ~ /[.]log$/ && "./" folder_of(path) == log_start && name_of(path) ~ /^[0-9]+-/
}
