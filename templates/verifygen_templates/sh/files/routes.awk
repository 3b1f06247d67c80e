# Follows globs down a path, one name at a time. Reads the plan's `routes` rows. Writes no file.
#
# A glob has a route for each of its brace alternatives, and a route has a step for each part of a path. All steps
# are numbered in one row, so the step after 7 is 8. Progress is a list of the steps that may come next: " 1 2 7".

BEGIN {
	ANY_FOLDERS = "*" # the step **
	ONE_NAME = "=" # =name
	WILDCARD = "~" # ~regex
	FOLDER_ONLY = "/" # the path so far must be a folder
	ROUTE_END = "|"
}

# The progress of a check's globs under `key` before the first name.
function start_progress(c, key,    glob_rows, count, glob, routes, n, progress) {
	if ((c, key) in progress_at_start) return progress_at_start[c, key]
	count = rows(c, key, glob_rows)
	for (glob = 1; glob <= count; glob++) {
		routes = compiled(glob_rows[glob], "routes")
		for (n = 1; n <= row_size[routes]; n++) {
			add_step(cell[routes, n], glob)
			if (n == 1 || cell[routes, n - 1] == ROUTE_END) progress = progress " " step_count
		}
		add_step(ROUTE_END, glob)
	}
	progress = with_shortcuts(progress)
	return progress_at_start[c, key] = progress
}

function add_step(word, glob,    step) {
	step = ++step_count
	step_kind[step] = substr(word, 1, 1)
	step_text[step] = step_kind[step] == WILDCARD ? "^(" substr(word, 2) ")$" : substr(word, 2)
	step_glob[step] = glob
	if (word == "=..") some_glob_goes_up = 1
}

function with_shortcuts(progress,    steps, n, completed) {
	for (n = split(progress, steps, " "); n > 0; n--) completed = with_step(completed, steps[n])
	return completed ""
}

# ** may stand for no folder at all.
function with_step(progress, step) {
	if (!index(progress " ", " " step " ")) progress = progress " " step
	return step_kind[step] == ANY_FOLDERS ? with_step(progress, step + 1) : progress
}

# Past one name, which ** may pass only if `recursive`, and any wildcard only if `wild`.
# To a wildcard, a byte that is not UTF-8 is one character.
function advance(progress, name, recursive, wild,    steps, n, step, further) {
	name = shown(name)
	for (n = split(progress, steps, " "); n > 0; n--) {
		step = steps[n]
		if (step_kind[step] == ANY_FOLDERS && recursive && wild) further = with_step(further, step)
		if (step_kind[step] == ONE_NAME && name == step_text[step]) further = with_step(further, step + 1)
		if (step_kind[step] == WILDCARD && wild && name ~ step_text[step]) further = with_step(further, step + 1)
	}
	return further ""
}

# Whether a glob matches the path so far, taken as a folder.
function has_arrived(progress,    steps, n) {
	for (n = split(progress, steps, " "); n > 0; n--)
		if (step_kind[steps[n]] == ROUTE_END || step_kind[steps[n]] == FOLDER_ONLY) return 1
	return 0
}

# Whether a glob may match something below the path so far.
function goes_on(progress,    steps, n) {
	for (n = split(progress, steps, " "); n > 0; n--)
		if (step_kind[steps[n]] != ROUTE_END && step_kind[steps[n]] != FOLDER_ONLY) return 1
	return 0
}

# Fills `last` with the steps with which a file in this folder can end a route, and returns how many there are.
function last_steps(progress, last,    steps, n, step, count) {
	for (n = split(progress, steps, " "); n > 0; n--) {
		step = steps[n] + 0
		if (step_kind[step] != ONE_NAME && step_kind[step] != WILDCARD) continue
		if (step_kind[step + 1] == ROUTE_END) last[++count] = step
	}
	return count + 0
}

# The numbers of the globs that a file's name ends, as in " 1 3". For the many files, this is quicker than `advance`.
function globs_ended_by(name, last, count,    step, globs) {
	for (; count > 0; count--) {
		step = last[count]
		if (step_kind[step] == WILDCARD ? name ~ step_text[step] : name == step_text[step])
			globs = globs " " step_glob[step]
	}
	return globs ""
}

# Marks in `names` the only names that can come next. Returns 0 if a wildcard can.
function has_only_names(progress, names,    steps, n) {
	for (n = split(progress, steps, " "); n > 0; n--) {
		if (step_kind[steps[n]] == ANY_FOLDERS || step_kind[steps[n]] == WILDCARD) return 0
		if (step_kind[steps[n]] == ONE_NAME) names[step_text[steps[n]]] = 1
	}
	return 1
}
