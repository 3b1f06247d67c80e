# Lets known findings follow a file that was moved: each entry of a file that is gone may be claimed once, by a finding
# with the same hash in another file. Reads what git prints, under --staged. Writes no file.

function is_listed_hash(hash,    key) {
	if (!are_hashes_listed) for (key in unmet) listed_hash[hash_in_key(key)] = 1
	are_hashes_listed = 1
	return hash in listed_hash
}

# Claims wait until the end, because files are not searched in order, and the first in the report has the right.
function add_claim(path, line, pattern, text, hash,    claim) {
	if (!(path in claims_of)) claiming_path[++claiming_paths] = path
	claim = path SUBSEP (++claims_of[path])
	claim_line[claim] = line
	claim_pattern[claim] = pattern
	claim_text[claim] = text
	claim_hash[claim] = hash
	claimable[hash] = 0
}

function judge_claims(    p, path, n, claim) {
	if (!claiming_paths) return
	count_claimable()
	sort_texts(claiming_path, 1, claiming_paths)
	for (p = 1; p <= claiming_paths; p++) {
		path = claiming_path[p]
		for (n = 1; n <= claims_of[path]; n++) {
			claim = path SUBSEP n
			if (take_one(claimable, claim_hash[claim])) granted_claims++
			else new_finding(path, claim_line[claim], claim_pattern[claim], claim_text[claim])
		}
	}
	known_total += granted_claims
}

function count_claimable(    key, paths, is_gone) {
	split("", paths)
	for (key in unmet) if (unmet[key] > 0 && hash_in_key(key) in claimable) paths[path_in_key(key)] = 1
	split("", is_gone)
	find_gone_files(paths, is_gone)
	for (key in unmet) if (path_in_key(key) in is_gone) claimable[hash_in_key(key)] += unmet[key]
}

# Marks in `is_gone` those keys of `paths` that the project no longer has.
function find_gone_files(paths, is_gone,    path, places, count, presences, in_index, n) {
	for (path in paths)
		if (is_in_scope(path) && !is_unseen(path) && !(absolute(path, "./") in unreadable))
			places[++count] = absolute(path, "./")
	if (!count) return
	split("", in_index)
	if (is_staged) list_index(in_index)
	else if (ask("presences", places, count, presences) != count) die("the shell could not look at the paths")
	for (n = 1; n <= count; n++)
		if (is_staged ? !(normalised(places[n]) in in_index) : presences[n] == "missing")
			is_gone[starts_with(places[n], "./") ? substr(places[n], 3) : places[n]] = 1
}

# With the folders, since a finding may be one.
function list_index(in_index,    lines, n, path) {
	for (n = ask_git(project, "ls-files --recurse-submodules -- :/", lines, 0); n > 0; n--)
		for (path = unquoted(lines[n]); path != "" && !(path in in_index); path = without_last_slash(folder_of(path)))
			in_index[path] = 1
}

function is_unseen(path) { return gap_count && is_at_or_below(path, unseen_path) }
