# Searches the text of text.awk for the pattern of a row: picks the places at which matcher.awk is to try it.
# Reads and writes no file.

BEGIN { SHORT_LINE = 200 } # Up to here, trying every place is as quick as a locator.

function is_in_text(row) { return search_text(row, 0, 0, text_size) }

# Makes `bytes` the text.
function is_found_in(row, bytes) {
	start_text()
	add_to_text(bytes)
	finish_text()
	return is_in_text(row)
}

# Looks for the first match from `at` on. The pattern sees only what lies between `start` and `end`.
# Returns whether there is one, and sets match_start and match_end.
function search_text(row, at, start, end,    step, near_end, locator, last_likely, hit) {
	step = first_step_of(row)
	view_start = start
	view_end = end
	if (step_name[step] == "at" && step_first[step] == "start") return at == start && matches_at(step, at)
	near_end = compiled(row, "near_end")
	if (near_end && at < end - cell[near_end, 1]) at = end - cell[near_end, 1]
	locator = end - start > SHORT_LINE || end - start == text_size ? compiled(row, "locator") : 0
	last_likely = locator ? -1 : end
	while (at <= end) {
		if (at > last_likely) {
			hit = next_locator_hit(cell[locator, 1], at)
			if (hit < 0) return 0
			at = start_of_lead(cell[locator, 2], cell[locator, 3] + 0, hit, at)
			last_likely = hit + 1 # A locator for the start of a line hits the line feed before it.
		}
		if (matches_at(step, at)) return 1
		at = last_hopeless_start(step, at) + 1
	}
	return 0
}

# A locator has three cells: a regex for the folded text, which every match holds; a bracket for the lead, which is
# what can stand between the start of the match and that; and how long the lead can be.
function next_locator_hit(regex, at,    size) {
	for (; at <= view_end; at = window_end) {
		size = view_end - at + 1
		# A hit in the overlap may be cut short. The next window has it whole.
		if (match(folded_at(at, size), regex) && at + RSTART <= window_end && RSTART <= size) return at + RSTART - 1
	}
	return -1
}

function start_of_lead(bracket, longest, hit, earliest,    at) {
	if (earliest < hit - longest) earliest = hit - longest
	at = hit
	while (at > earliest && is_in_bracket(bracket, folded_at(at - 1, 1))) at--
	return at
}

# After a failure at `at`, some of the next places are sure to fail as well: the rest of the line if the pattern starts
# with ^, and the rest of the run if it starts with a repeat that could take all of that run.
function last_hopeless_start(step, at,    run_end) {
	if (step_name[step] == "at" && step_first[step] == "line_start") return end_of_run("[^\n]", "-", at, view_end)
	if (step_name[step] != "greedy" && step_name[step] != "lazy") return at
	run_end = end_of_run(step_first[step], step_second[step], at, at + step_most[step] + 1)
	return run_end <= at + step_most[step] ? run_end : at
}
