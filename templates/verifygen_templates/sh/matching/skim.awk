# Rules files out in awk, for sift.awk: reads each once, and tries the cheap tests of all its patterns. Writes no file.
#
# grep sees one line at a time. This sees a whole text, so it serves patterns such as \n{9}, which have no filter.

BEGIN {
	BLOCKS_AT_ONCE = 16 # BusyBox compiles a regex at each use, so a locator gets a long stretch of text.
	keeps_plain_text_whole = 1
}

function can_be_skimmed(row) { return compiled(row, "locator") || compiled(row, "least") }

function queue_for_skimming(row, path,    raw) {
	if (!can_be_skimmed(row)) return
	raw = has(check_of_pattern[row], "raw")
	if (!((raw, path) in rows_to_skim)) path_to_skim[raw, ++count_to_skim[raw]] = path
	rows_to_skim[raw, path] = rows_to_skim[raw, path] " " row
	if (!(row in skim_regex)) prepare_locator(row)
}

# In a stretch every line has a line feed before it. Most locators then start with plain text, which is far quicker
# to look for: gawk and BusyBox would compile the regex anew for each file.
function prepare_locator(row,    regex) {
	regex = skim_regex[row] = replace(regex_in(row, "locator"), "(^|\n)", "\n")
	sub(/(.[?]|[[($\\.^]).*/, "", regex)
	plain_start[row] = regex
}

# Marks is_ruled_out[row, path] where the file cannot hold the pattern.
function skim_queued_files(    n, paths) {
	for (reads_raw = 0; reads_raw <= 1; reads_raw++) {
		for (n = 1; n <= count_to_skim[reads_raw]; n++) paths[n] = path_to_skim[reads_raw, n]
		# A file that cannot be read looks empty. scan.awk finds out which one it was.
		if (!read_files(paths, count_to_skim[reads_raw] + 0)) split("", is_ruled_out)
	}
}

# Called by reading.awk.
function wants_text(path) { return 1 }

function on_text(path,    list, n, row) {
	stretch_count = 0
	for (n = split(rows_to_skim[reads_raw, path], list, " "); n > 0; n--) {
		row = list[n]
		if (is_too_short_for(compiled(row, "least")) || !is_in_stretches(skim_regex[row], plain_start[row]))
			is_ruled_out[row, path] = 1
	}
}

# `least` is a row with the fewest characters, and the fewest line feeds, that a match holds.
function is_too_short_for(least,    line_feeds, block, text) {
	if (!least) return 0
	if (text_size < cell[least, 1] + 0) return 1
	for (block = 1; block <= block_count && line_feeds < cell[least, 2] + 0; block++) {
		text = narrow_block[block]
		line_feeds += gsub(/\n/, "", text)
	}
	return line_feeds < cell[least, 2] + 0
}

function is_in_stretches(regex, start,    n) {
	if (regex == "") return 1
	if (!stretch_count) join_blocks()
	for (n = 1; n <= stretch_count; n++) {
		if (start != "" && !index(stretch[n], start)) continue
		if (start == regex || stretch[n] ~ regex) return 1
	}
	return 0
}

# Sets `stretch` to the folded text, after a line feed, in long parts that overlap.
function join_blocks(    block, text) {
	text = "\n"
	for (block = 1; block <= block_count; block++) {
		text = text folded_block[block]
		if (block % BLOCKS_AT_ONCE && block < block_count) continue
		stretch[++stretch_count] = text substr(folded_block[block + 1], 1, BLOCK_OVERLAP)
		text = ""
	}
}
