# Compares a check's findings with the baseline, and passes on the new ones. Reads and writes through baseline.awk.
#
# A finding's key is its path, a space, and a hash of its lines. Of findings with one key, the first so many are known.

BEGIN {
	minds_baseline = uses_baseline() && (USES_BASELINE[type[THIS_CHECK]] || has(THIS_CHECK, "for_each"))
	if (minds_baseline) open_known_findings()
}

# `unmet` has, by key, how many of the baseline's findings have not come up yet. `unmet_1` has those of format 1,
# which hashed only a finding's first line.
function open_known_findings() {
	pattern_total = values(THIS_CHECK, has(THIS_CHECK, "for_each") ? "paths" : "pattern", pattern_text)
	is_partial = is_narrowed(THIS_CHECK) || has(0, "--staged")
	accepts_all = updates_baseline() && !is_partial
	has_entries = read_baseline("finding", unmet) > 0
	has_format_1_entries = read_baseline("finding-1", unmet_1) > 0
}

# A file's findings come pattern by pattern, so they wait until they can be judged in the order of their lines.
function compare_with_baseline(path, line, pattern, text) {
	# A pattern that a file lacks has no line, and is known by its own text.
	if (!line) return judge_finding(path, 0, pattern, pattern ? pattern_text[pattern] : "", "")
	if (path != held_file) judge_held_findings()
	held_file = path
	held_text[line] = text
	held_later_lines[line, pattern] = ""
	if (line > last_held_line) last_held_line = line
}

# For a finding that was just given, and whose match goes on beyond its first line.
function extend_finding(line, pattern, later_lines) { held_later_lines[line, pattern] = later_lines }

function judge_held_findings(    line, pattern) {
	for (line = 1; line <= last_held_line; line++) {
		if (!(line in held_text)) continue
		for (pattern = 1; pattern <= pattern_total; pattern++)
			if ((line, pattern) in held_later_lines)
				judge_finding(held_file, line, pattern, held_text[line], held_later_lines[line, pattern])
	}
	split("", held_text)
	split("", held_later_lines)
	last_held_line = 0
}

function judge_last_findings() {
	judge_held_findings()
	judge_claims()
}

function judge_finding(path, line, pattern, text, later_lines,    key, is_known) {
	key = finding_key(path, text later_lines)
	if (accepts_all) {
		is_known = ++accepted[key]
	} else {
		is_known = take_one(unmet, key)
		if (has_format_1_entries && take_one(unmet_1, line ? finding_key(path, text) : key)) is_known = 1
	}
	if (is_known) known_total++
	else if (has_entries && is_listed_hash(hash_in_key(key))) add_claim(path, line, pattern, text, hash_in_key(key))
	else new_finding(path, line, pattern, text)
}

function take_one(counts, key) { return key in counts && counts[key] > 0 && counts[key]-- }

# Indentation, line ends and blank lines do not count.
function finding_key(path, text,    lines, count, n, hash, separator) {
	if (!index(text, "\n")) return path " " sprintf("%014.0f", text_hash(trimmed(text), 0))
	count = split(text, lines, "\n")
	for (n = 1; n <= count; n++) {
		if (trimmed(lines[n]) == "") continue
		hash = text_hash(separator trimmed(lines[n]), hash + 0)
		separator = "\n"
	}
	return path " " sprintf("%014.0f", hash)
}

function trimmed(text) { return match(text, /[^\t-\r ](.*[^\t-\r ])?/) ? substr(text, RSTART, RLENGTH) : "" }

# A check that reads only the changed files can speak only for those.
function is_in_scope(path) { return !(reads_changes && is_partial) || is_changed(path) }

# For a check that could read all that it listed. `file` takes its advice.
function close_known_findings(file,    key, fixed) {
	if (accepts_all) {
		for (key in accepted) leave_entry("finding", key, accepted[key])
		if (gap_count) keep_unseen_entries()
		end_entries()
	} else if (updates_baseline()) {
		note(file, "warning", SAY_NOT_UPDATED)
	} else if (!gap_count) {
		fixed = count_unmet(unmet) + count_unmet(unmet_1) - granted_claims
		if (fixed) note(file, "warning", fixed == 1 ? SAY_FINDING_FIXED : fill(SAY_FINDINGS_FIXED, fixed))
	}
}

# Those of files that are not here to read, and of files that may have been moved there.
function keep_unseen_entries(    key, is_hash_seen, paths, is_gone) {
	for (key in accepted) if (!(key in unmet)) is_hash_seen[hash_in_key(key)] = 1
	split("", paths)
	for (key in unmet) if (!(key in accepted || hash_in_key(key) in is_hash_seen)) paths[path_in_key(key)] = 1
	split("", is_gone)
	find_gone_files(paths, is_gone)
	for (key in unmet)
		if (is_unseen(path_in_key(key)) || (path_in_key(key) in is_gone && !(hash_in_key(key) in is_hash_seen)))
			leave_entry("finding", key, unmet[key])
	for (key in unmet_1) if (is_unseen(path_in_key(key))) leave_entry("finding-1", key, unmet_1[key])
}

function count_unmet(counts,    key, total) {
	for (key in counts) if (counts[key] > 0 && is_in_scope(path_in_key(key))) total += counts[key]
	return total + 0
}
