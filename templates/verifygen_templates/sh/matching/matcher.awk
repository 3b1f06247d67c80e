# A backtracking matcher with the semantics of Python's re, for the programs under the patterns.
#
#   text S, fold S     S is next in the skeleton, or in the shadow
#   one SET, greedy or lazy SET MIN MAX, boundary SET IS     a bracket, then a rule for wide characters
#   fork N, jump N     go on, and on failure N instructions further; go there now
#   at PLACE, match

function load_program(row,    r, n, words) {
	entry[row] = instructions + 1
	for (r = compiled(row, "program"); row_key[r] == "program"; r++)
		for (n = 1; n <= row_size[r]; n++) {
			split(cell[r, n], words, " ")
			opcode[++instructions] = words[1]
			operand[instructions] = decoded(words[2] "")
			second[instructions] = words[3] ""
			least[instructions] = words[4] + 0
			most[instructions] = words[5] == "-" ? 1e10 : words[5] + 0
		}
	locator_of[row] = compiled(row, "locator")
}

# Looks for a row's pattern, from `at` on, in the text from `start` to `end`. Sets match_start and match_end.
function search(row, at, start, end,    pc, anchor, locator, last, stop) {
	if (!(row in entry)) load_program(row)
	anchor = opcode[pc = entry[row]] == "at" ? operand[pc] : ""
	text_start = start
	text_end = end
	if (anchor == "start") return at == start && attempt(pc, at)
	locator = end - start == text_size ? locator_of[row] : 0
	for (last = locator ? -1 : end; at <= end; at++) {
		if (at > last) {
			if ((last = locate(cell[locator, 1], at)) < 0) return 0
			at = lead_start(cell[locator, 2], cell[locator, 3], last++, at)
		}
		if (attempt(pc, at)) return 1
		# Some of the next places are sure to fail as well.
		if (anchor == "line_start") at = run_end("[^\n]", "-", at, end)
		else if (opcode[pc] == "greedy" || opcode[pc] == "lazy") {
			stop = run_end(operand[pc], second[pc], at, at + most[pc] + 1)
			if (stop <= at + most[pc]) at = stop
		}
	}
	return 0
}

# A locator is a regex for the shadow. A match starts there, one later, or up to `reach` of its lead before.
function locate(regex, at) {
	for (; at <= text_size; at = window_end) {
		char_at(at)
		if (match(substr(shadow_window, at - window_start + 1), regex) && at + RSTART <= window_end)
			return at + RSTART - 1
	}
	return -1
}

function lead_start(lead, reach, at, limit) {
	for (reach += 0; at > limit && reach-- > 0; at--) {
		char_at(at - 1)
		if (!in_bracket(lead, substr(shadow_window, at - window_start, 1))) break
	}
	return at
}

function in_bracket(bracket, char,    key) {
	return (key = char bracket) in known ? known[key] : (known[key] = char ~ bracket)
}

function belongs(bracket, rule, at,    char) {
	if (at < text_start || at >= text_end) return 0
	char = char_at(at)
	return char == WIDE && rule != "-" ? in_wide_set(rule, code_at(at)) : in_bracket(bracket, char)
}

# Where the members from `at` on end. A long run is left to match().
function run_end(bracket, rule, at, limit,    start, ahead) {
	if (limit > text_end) limit = text_end
	for (start = at; at < limit && belongs(bracket, rule, at); )
		if (++at - start > 4) {
			ahead = substr(window, at - window_start + 1, 2 * (at - start) + 80)
			if (match(ahead, "^" bracket "*")) at += RLENGTH
		}
	return at < limit ? at : limit
}

function is_at(place, at) {
	if (place ~ /start/) return at == text_start || (place != "start" && char_at(at - 1) == "\n")
	return at == text_end || (place != "end" && char_at(at) == "\n" && (place == "line_end" || at + 1 == text_end))
}

# `goal` is the instruction to go on at; or, for a run of members, the position at which to give up.
function push_choice(pc, at, goal) {
	choice_pc[++choices] = pc
	choice_at[choices] = at
	choice_goal[choices] = goal
	choice_trail[choices] = trail
}

function undo_to(height) { for (; trail > height; trail--) register[trail_register[trail]] = trail_content[trail] }

function attempt(pc, at,    op, a, b, ok, end) {
	match_start = at
	for (choices = trail = 0; (op = opcode[pc]) != "match"; ) {
		a = operand[pc]
		b = second[pc]
		ok = 1
		if (op == "fold" || op == "text") {
			char_at(at)
			ok = substr(op == "fold" ? shadow_window : window, at - window_start + 1, length(a)) == a
			if ((at += length(a)) > text_end) ok = 0
		} else if (op == "one") ok = belongs(a, b, at++)
		else if (op == "greedy" || op == "lazy") {
			end = run_end(a, b, at, at + (op == "lazy" ? least[pc] : most[pc]))
			ok = end >= at + least[pc]
			at += op == "lazy" ? most[pc] : least[pc]
			if (ok && at != end) push_choice(pc, end, at)
			at = end
		} else if (op == "fork") push_choice(pc, at, pc + a)
		else if (op == "jump") pc += a - 1
		else if (op == "at") ok = is_at(a, at)
		else if (op == "boundary")
			ok = text_end > text_start && (belongs(a, b, at - 1) != belongs(a, b, at)) == least[pc]
		else { cursor = at; pc = (ok = use_registers(op, pc, a)) - 1; at = cursor }
		for (pc++; !ok; ) {
			undo_to(choices ? choice_trail[choices] : 0)
			if (!choices) return 0
			op = opcode[pc = choice_pc[choices]]
			at = choice_at[choices]
			ok = op != "lazy" || belongs(operand[pc], second[pc], at)
			if (op != "greedy" && op != "lazy") { pc = choice_goal[choices--]; continue }
			choice_at[choices] = at += op == "lazy" ? 1 : -1
			if (at == choice_goal[choices] || !ok) choices--
			pc++
		}
	}
	undo_to(0)
	match_end = at
	return 1
}

# In a rule, each letter of a Unicode table that holds the code, and each +CODE up to it, flips whether it belongs.
function in_wide_set(rule, code,    parts, n, flips) {
	if ((rule, code) in known) return known[rule, code]
	for (n = split(rule, parts, "+"); n > 1; n--) flips += parts[n] + 0 <= code
	for (n = length(parts[1]); n > 0; n--) flips += edges_up_to(substr(parts[1], n, 1), code)
	return known[rule, code] = flips % 2
}

# A table gives the steps between its edges in base 43: ( to R are last digits, and S to } earlier ones.
function edges_up_to(table, code,    n, digit, step, low, high) {
	if (!(table in edges))
		for (n = 1; (digit = byte_code[substr(unicode_table[table], n, 1)] - 40) >= 0; n++) {
			step = step * 43 + digit % 43
			if (digit < 43) { low += step; edge[table, ++edges[table]] = low; step = 0 }
		}
	low = 0
	for (high = edges[table]; low < high; )
		if (edge[table, n = int((low + high + 1) / 2)] <= code) low = n
		else high = n - 1
	return low
}
