# The matcher's steps for lookaround, atomic groups, backreferences, and loops over more than one character.
# Reads and writes no file. R is the number of a register, and most steps use the one after it too.
#
#   mark R                  note how many choices there are, and where the cursor is
#   cut R                   drop the choices that were made since the mark
#   rewind R                put the cursor back to the mark
#   back N                  move the cursor N characters back
#   fail
#   save R                  note one end of a group
#   same R CASE             the group's text comes next; CASE is exact, ascii or unicode
#   unless R N              go N steps on if the group has not matched
#   reset R                 a loop starts
#   turn R MIN              count a turn of the loop, and note where it starts
#   while R N MIN MAX       a choice: first another turn, and else leave the loop, N steps on
#   until R N MIN MAX       the same, but first leave
#
# Groups and loops hold positions plus one, so that 0 is unset. Each change is logged, so that backtracking can undo it.

function set_register(r, content) {
	undo_count++
	changed_register[undo_count] = r
	former_content[undo_count] = register[r]
	register[r] = content
}

function undo_changes_to(count) {
	for (; undo_count > count; undo_count--) register[changed_register[undo_count]] = former_content[undo_count]
}

# Returns the step to go on with, or 0 if this one fails.
function take_register_step(step,    name, r) {
	name = step_name[step]
	r = step_first[step] + 0
	if (name == "fail") return 0
	if (name == "while" || name == "until") return step_after_loop_test(step, r)
	if (name == "unless") return has_group_matched(r) ? step + 1 : step + step_second[step]
	if (name == "same") return takes_group_again(r, step_second[step]) ? step + 1 : 0
	if (name == "back") {
		cursor -= step_first[step]
		return cursor >= view_start ? step + 1 : 0
	}
	if (name == "cut") choice_count = register[r]
	else if (name == "rewind") cursor = register[r + 1]
	else if (name == "save") set_register(r, cursor + 1)
	else if (name == "mark") set_both_registers(r, choice_count, cursor)
	else if (name == "reset") set_both_registers(r, 0, 0)
	else if (name == "turn") count_turn(r, step_second[step] + 0)
	else die("unknown step " name)
	return step + 1
}

function set_both_registers(r, first, second) {
	set_register(r, first)
	set_register(r + 1, second)
}

function count_turn(r, fewest) {
	if (register[r] >= fewest) set_register(r + 1, cursor + 1)
	set_register(r, register[r] + 1)
}

function step_after_loop_test(step, r,    another_turn, way_out, is_greedy) {
	another_turn = step + 1
	way_out = step + step_second[step]
	if (register[r] < step_least[step]) return another_turn
	# As in re, a turn that matched nothing is the last.
	if (register[r] >= step_most[step] || register[r + 1] == cursor + 1) return way_out
	is_greedy = step_name[step] == "while"
	push_choice(step, is_greedy ? way_out : another_turn)
	return is_greedy ? another_turn : way_out
}

function has_group_matched(r) { return register[r] && register[r + 1] >= register[r] }

function takes_group_again(r, case_rule,    at, end) {
	if (!has_group_matched(r)) return 0
	at = register[r] - 1
	end = register[r + 1] - 1
	if (cursor + end - at > view_end) return 0
	for (; at < end; at++) {
		if (comparable_code(code_at(at), case_rule) != comparable_code(code_at(cursor), case_rule)) return 0
		cursor++
	}
	return 1
}

function comparable_code(code, case_rule) {
	if (case_rule == "exact") return code
	if (code >= byte_code["A"] && code <= byte_code["Z"]) return code + 32
	return case_rule == "unicode" && code >= 128 ? lower_case_of(code) : code
}
