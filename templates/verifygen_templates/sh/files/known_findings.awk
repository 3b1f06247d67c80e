# Holds a check's findings against the baseline, and passes on the new ones. Reads and writes through baseline.awk.
#
# A finding's key is its path and the hash of its line. Of equal ones, the first so many are known.

BEGIN {
	minds_baseline = uses_baseline() && type[THIS_CHECK] != "files_exist"
	if (minds_baseline) open_known_findings()
}

# `unmet_count` has, by key, how many of the baseline's findings have not come up yet.
function open_known_findings() {
	pattern_total = values(THIS_CHECK, "pattern", pattern_text)
	is_updating = updates_baseline()
	is_partial = is_narrowed(THIS_CHECK) || has(0, "--staged")
	listed_total = read_baseline("finding", unmet_count) + read_baseline("finding-1", unmet_count)
}

function takes_all() { return is_updating && !is_partial && !gap_count }

# A file's findings come pattern by pattern, so they wait until they can be judged in the order of their lines.
function hold_against_baseline(path, line, pattern, text) {
	# A pattern that a file lacks has no line, and is known by its own text.
	if (!line) return judge_finding(path, 0, pattern, "", finding_key(path, pattern ? pattern_text[pattern] : ""))
	if (path != held_file) judge_held_findings()
	held_file = path
	held_text[line] = text
	is_held[line, pattern] = 1
	if (line > last_held_line) last_held_line = line
}

function judge_held_findings(    line, key, pattern) {
	for (line = 1; line <= last_held_line; line++) {
		if (!(line in held_text)) continue
		key = finding_key(held_file, held_text[line])
		for (pattern = 1; pattern <= pattern_total; pattern++)
			if ((line, pattern) in is_held) judge_finding(held_file, line, pattern, held_text[line], key)
	}
	split("", held_text)
	split("", is_held)
	last_held_line = 0
}

function finding_key(path, text) {
	if (!match(text, /[^\t-\r ](.*[^\t-\r ])?/)) return path " 00000000000000"
	return path " " sprintf("%014.0f", text_hash(substr(text, RSTART, RLENGTH), 0))
}

function judge_finding(path, line, pattern, text, key) {
	if (takes_all()) met_count[key]++
	else if (--unmet_count[key] < 0) return new_finding(path, line, pattern, text)
	known_total++
}

# For a check that could read all that it listed. `file` takes its advice.
function close_known_findings(file,    key, fixed) {
	if (takes_all()) {
		for (key in met_count) leave_entry("finding", key, met_count[key])
		end_entries()
	} else if (is_updating) {
		note(file, "warning", SAY_NOT_UPDATED)
	} else if (!gap_count) {
		fixed = count_fixed()
		if (fixed) note(file, "warning", fixed == 1 ? SAY_FINDING_FIXED : fill(SAY_FINDINGS_FIXED, fixed))
	}
}

# A check that read only the changed files can speak only for those.
function count_fixed(    key, fixed) {
	if (!(reads_changes && is_partial)) return listed_total - known_total
	for (key in unmet_count)
		if (is_changed(path_in_key(key)) && unmet_count[key] > 0) fixed += unmet_count[key]
	return fixed + 0
}

function path_in_key(key) { return substr(key, 1, length(key) - length(" 00000000000000")) }
