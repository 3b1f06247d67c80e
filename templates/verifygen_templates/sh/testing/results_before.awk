# Before a command starts: notes the result files that are there already, and keeps their dates.
# Writes TASK.before, with a note `NUMBER PATH` for each.

BEGIN {
	list_result_files()
	note_old_results()
	exit PASSED
}

function note_old_results(    n, numbered_paths, count, recent) {
	for (n = 1; n <= result_count; n++) {
		if (result_kind[result_path[n]] == "unreadable") continue
		numbered_paths[++count] = n "/" result_path[n]
		note(job ".before", n, result_path[n])
	}
	end_notes(job ".before")
	if (count == 0 || ask_about_dates("keep_dates", numbered_paths, count, recent) == 0) return
	if (call_tool("await_next_date", recent, 0) < 0) die("sleep failed")
}
