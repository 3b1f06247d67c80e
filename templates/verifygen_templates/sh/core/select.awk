# Decides by the flags which checks run. Gives each check that does not run its reason in `left_out`.
# Reads and writes no file.

BEGIN {
	index_checks()
	select_checks()
}

# `order` has the checks in the order of running. `with_id` lists those that have each id, which a spec may repeat.
function index_checks(    c, tags, n) {
	for (c = 1; c <= checks; c++) {
		order[c] = c
		with_id[id[c]] = with_id[id[c]] " " c
		for (n = values(c, "tags", tags); n > 0; n--) is_tag[tags[n]] = 1
		if (is_manual(c)) is_manual_id[id[c]] = 1
	}
}

function select_checks(    wanted_tags, unwanted_tags, only, by_tags, by_id, c, taken) {
	by_tags = read_tag_flag("--tags", wanted_tags, SAY_NO_SUCH_TAG)
	by_id = read_id_flag("--only", only, with_id, SAY_NO_SUCH_ID)
	read_id_flag("--confirm", confirmed, is_manual_id, SAY_NO_SUCH_MANUAL_ID)
	read_tag_flag("--skip-tags", unwanted_tags, "")
	for (c = 1; c <= checks; c++) {
		if (by_tags && !is_tagged(c, wanted_tags)) left_out[c] = SAY_NOT_BY_TAGS
		else if (by_id && !(id[c] in only)) left_out[c] = SAY_NOT_BY_ONLY
		else if (is_tagged(c, unwanted_tags)) left_out[c] = SAY_BY_SKIP_TAGS
		else taken++
		if (has(c, "when") && is_out_of_scope(c)) left_out[c] = SAY_OUT_OF_SCOPE
	}
	if (!taken) refuse(SAY_NONE_SELECTED)
}

# Marks in `given` the tags of a flag, which are separated by commas, and returns how many there are.
function read_tag_flag(flag, given, complaint_if_unknown,    words, word_count, w, tags, count, n, total) {
	word_count = values(0, flag, words)
	for (w = 1; w <= word_count; w++) {
		gsub(/^[ ,]+|[ ,]+$/, "", words[w])
		count = split(words[w], tags, / *,[ ,]*/)
		for (n = 1; n <= count; n++) {
			if (complaint_if_unknown != "" && !(tags[n] in is_tag)) refuse(fill(complaint_if_unknown, tags[n]))
			given[tags[n]] = 1
		}
		total += count
	}
	return total
}

function read_id_flag(flag, given, known, complaint_if_unknown,    ids, count, n) {
	count = values(0, flag, ids)
	for (n = 1; n <= count; n++) {
		if (!(ids[n] in known)) refuse(fill(complaint_if_unknown, ids[n]))
		given[ids[n]] = 1
	}
	return count
}

function is_tagged(c, wanted,    tags, n) {
	for (n = values(c, "tags", tags); n > 0; n--)
		if (tags[n] in wanted) return 1
	return 0
}
