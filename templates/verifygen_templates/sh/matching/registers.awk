# The instructions for lookaround, atomic groups, backreferences and loops. R names two registers.
#
#   mark R, cut R, rewind R     note the choices and position; drop later choices; return to that position
#   save R, same R CASE, unless R N     note one end of a group; its text is next; jump if it is unset
#   reset R, turn R MIN, while or until R N MIN MAX     count a loop's turns; leave it by N, last or first
#   back N, fail
#
# Groups and loops hold positions plus one, so that 0 is unset. The trail undoes each change on the way back.

function set_register(r, content) {
	trail_register[++trail] = r
	trail_content[trail] = register[r]
	register[r] = content
}

function group_is_set(r) { return register[r] && register[r + 1] >= register[r] }

# Moves `cursor` and returns the next instruction, or 0 on failure.
function use_registers(op, pc, r,    from, way_out, may_turn) {
	if (op == "save") set_register(r, cursor + 1)
	else if (op == "mark") { set_register(r, choices); set_register(r + 1, cursor) }
	else if (op == "cut") choices = register[r]
	else if (op == "rewind") cursor = register[r + 1]
	else if (op == "back") return (cursor -= r) < text_start ? 0 : pc + 1
	else if (op == "fail") return 0
	else if (op == "unless") return pc + (group_is_set(r) ? 1 : second[pc])
	else if (op == "same") {
		if (!group_is_set(r) || cursor + register[r + 1] - register[r] > text_end) return 0
		for (from = register[r]; from < register[r + 1]; from++)
			if (lower_code(code_at(from - 1), second[pc]) != lower_code(code_at(cursor++), second[pc])) return 0
	} else if (op == "reset") { set_register(r, 0); set_register(r + 1, 0) }
	else if (op == "turn") {
		if (register[r] >= second[pc] + 0) set_register(r + 1, cursor + 1)
		set_register(r, register[r] + 1)
	} else if (register[r] >= least[pc]) {
		# As in re, a turn that matched nothing is the last.
		way_out = pc + second[pc]
		may_turn = register[r] < most[pc] && register[r + 1] != cursor + 1
		if (may_turn) push_choice(pc, cursor, op == "while" ? way_out : pc + 1)
		if (op == "until" || !may_turn) return way_out
	}
	return pc + 1
}

function lower_code(code, rule,    list, count, n, upper) {
	if (rule == "exact" || rule == "ascii" || code < 128) return code + 32 * (rule != "exact" && code > 64 && code < 91)
	if (!lower_loaded++) {
		count = split(unicode_table["lower"], list, " ")
		for (n = 1; n < count; n += 2) lower_shift[upper += list[n]] = list[n + 1]
	}
	return code in lower_shift ? code + lower_shift[code] : code
}
