# Following globs down a path, one name at a time. After its text, a glob has routes, parted by |.
# Each step is **, =name or ~regex, or / for "this must be a folder". Progress is a list of next steps.

function set_out(c, key,    list, count, r, n, progress, word) {
	count = rows(c, key, list)
	for (r = 1; r <= count; r++)
		for (n = 1; n <= row_size[compiled(list[r], "routes")] + 1; n++) {
			word = cell[compiled(list[r], "routes"), n]
			step_kind[++steps] = word == "|" ? "" : substr(word, 1, 1)
			step_text[steps] = step_kind[steps] == "~" ? "^(" substr(word, 2) ")$" : substr(word, 2)
			step_glob[steps] = r
			if (n == 1 || step_kind[steps - 1] == "") progress = with_step(progress, steps)
		}
	return progress
}

# ** may stand for no folder at all.
function with_step(progress, step) {
	if (!index(progress " ", " " step " ")) progress = progress " " step
	return step_kind[step] == "*" ? with_step(progress, step + 1) : progress
}

# Past one name, which ** may pass only if `recursive`, and any wildcard only if `wild`.
# To a wildcard, a byte that is not UTF-8 is one character.
function advance(progress, name, recursive, wild,    list, n, step, kind, further) {
	name = shown(name)
	for (n = split(progress, list, " "); n > 0; n--) {
		kind = step_kind[step = list[n]]
		if (kind == "*") { if (recursive && wild) further = with_step(further, step) }
		else if (kind == "=" ? name == step_text[step] : kind == "~" && wild && name ~ step_text[step])
			further = with_step(further, step + 1)
	}
	return further
}

# The numbers of the globs that match the path so far.
function arrivals(progress, is_folder,    list, n, kind, globs) {
	for (n = split(progress, list, " "); n > 0; n--) {
		kind = step_kind[list[n]]
		if (kind == "" || (is_folder && kind == "/")) globs = globs " " step_glob[list[n]]
	}
	return globs
}
