# The matcher: tries a pattern's program at one place of the text, and backtracks as Python's re does.
# It sees the text from view_start to view_end. Reads and writes no file.
#
# A step either holds, and may move the cursor on, or fails, and then the latest choice is taken up again.
#   text S, fold S          S comes next in the narrow text, or in the folded one
#   one SET                 a member of the set comes next
#   greedy SET MIN MAX      so many members come next: first as many as can be, and then ever fewer
#   lazy SET MIN MAX        the same, but first as few
#   boundary SET IS         with 1, a member is on just one side of the cursor; with 0, that is not so
#   at PLACE                start, line_start, end, line_end, or last_line_end, which is $ without (?m)
#   fork N                  a choice: first the next step, and else the one N steps on
#   jump N                  go N steps on
#   match                   the pattern is found
# A SET is two words: a bracket for the narrow text, and a rule for wide characters (wide.awk).
# "-" is no rule, or no MAX. registers.awk has the other steps.

BEGIN {
	NO_LIMIT = 1e10
	undo_count = 0 # how many changes of registers backtracking may have to undo
}

# Loads the program if this is its first use.
function first_step_of(row,    program, n) {
	if (row in first_step) return first_step[row]
	first_step[row] = loaded_steps + 1
	for (program = compiled(row, "program"); row_key[program] == "program"; program++)
		for (n = 1; n <= row_size[program]; n++) load_step(cell[program, n])
	return first_step[row]
}

function load_step(text,    words) {
	split(text, words, " ")
	loaded_steps++
	step_name[loaded_steps] = words[1]
	step_first[loaded_steps] = decoded(words[2] "")
	step_second[loaded_steps] = words[3] ""
	step_least[loaded_steps] = words[4] + 0
	step_most[loaded_steps] = words[5] == "-" ? NO_LIMIT : words[5] + 0
}

# Sets match_start and match_end if it does.
function matches_at(step, at) {
	cursor = at
	choice_count = 0
	while (step && step_name[step] != "match") {
		step = take_step(step)
		if (!step && choice_count) step = backtrack()
	}
	if (undo_count) undo_changes_to(0)
	match_start = at
	match_end = cursor
	return step != 0
}

# Returns the step to go on with, or 0 if this one fails.
function take_step(step,    name, holds) {
	name = step_name[step]
	if (name == "fold") holds = takes_literal(step_first[step], folded_at(cursor, length(step_first[step])))
	else if (name == "text") holds = takes_literal(step_first[step], narrow_at(cursor, length(step_first[step])))
	else if (name == "greedy") holds = takes_most(step)
	else if (name == "one") holds = is_member(step_first[step], step_second[step], cursor++)
	else if (name == "boundary") holds = is_at_boundary(step)
	else if (name == "at") holds = is_at_place(step_first[step])
	else if (name == "lazy") holds = takes_fewest(step)
	else if (name == "jump") return step + step_first[step]
	else if (name == "fork") {
		push_choice(step, step + step_first[step])
		holds = 1
	} else return take_register_step(step)
	return holds ? step + 1 : 0
}

function takes_literal(literal, ahead) {
	cursor += length(literal)
	return ahead == literal && cursor <= view_end
}

function takes_most(step,    nearest) {
	nearest = cursor + step_least[step]
	cursor = end_of_run(step_first[step], step_second[step], cursor, cursor + step_most[step])
	if (cursor > nearest) push_choice(step, nearest)
	return cursor >= nearest
}

function takes_fewest(step,    nearest, farthest) {
	nearest = cursor + step_least[step]
	farthest = cursor + step_most[step]
	cursor = end_of_run(step_first[step], step_second[step], cursor, nearest)
	if (cursor < nearest) return 0
	if (cursor < farthest) push_choice(step, farthest)
	return 1
}

# As in Python 3.12, neither \b nor \B holds in an empty text.
function is_at_boundary(step,    before, after) {
	before = is_member(step_first[step], step_second[step], cursor - 1)
	after = is_member(step_first[step], step_second[step], cursor)
	return view_end > view_start && (before != after) == step_least[step]
}

function is_at_place(place) {
	if (place == "start") return cursor == view_start
	if (place == "line_start") return cursor == view_start || narrow_at(cursor - 1, 1) == "\n"
	if (cursor == view_end) return 1
	if (place == "end" || narrow_at(cursor, 1) != "\n") return 0
	return place == "line_end" || cursor + 1 == view_end
}

# -- Choices

# For greedy and lazy, `way_on` is the last position to try. For any other step, it is the step to go on with.
function push_choice(step, way_on) {
	choice_count++
	choice_step[choice_count] = step
	choice_cursor[choice_count] = cursor
	choice_way_on[choice_count] = way_on
	choice_undo_count[choice_count] = undo_count
}

# Goes back to the latest choice that has something left to try. Returns the step to go on with, or 0.
function backtrack(    step) {
	for (; choice_count; choice_count--) {
		step = choice_step[choice_count]
		cursor = choice_cursor[choice_count]
		if (undo_count) undo_changes_to(choice_undo_count[choice_count])
		if (step_name[step] == "greedy") cursor--
		else if (step_name[step] != "lazy") {
			step = choice_way_on[choice_count]
			choice_count--
			return step
		} else if (is_member(step_first[step], step_second[step], cursor)) cursor++
		else continue
		choice_cursor[choice_count] = cursor
		if (cursor == choice_way_on[choice_count]) choice_count--
		return step + 1
	}
	return 0
}

# -- Sets

function is_member(bracket, rule, at,    character) {
	if (at < view_start || at >= view_end) return 0
	character = narrow_at(at, 1)
	return character == WIDE && rule != "-" ? is_in_wide_set(rule, code_at(at)) : is_in_bracket(bracket, character)
}

# Remembered, since BusyBox compiles a regex at each use.
function is_in_bracket(bracket, character,    key) {
	key = character bracket
	if (!(key in bracket_holds)) bracket_holds[key] = character ~ bracket
	return bracket_holds[key]
}

# Where the members from `at` on end, or `limit`. Once a run proves long, awk's own match takes ever longer strides.
function end_of_run(bracket, rule, at, limit,    start) {
	if (limit > view_end) limit = view_end
	start = at
	while (at < limit && is_member(bracket, rule, at)) {
		at++
		if (at - start > 4 && match(narrow_at(at, 2 * (at - start) + 80), "^" bracket "*")) at += RLENGTH
	}
	return at < limit ? at : limit
}
