# --update-baseline, after the last check. Reads TASK.entries, and the baseline afresh, as another shard may have
# rewritten it meanwhile. Writes baseline.unsorted and baseline.sorted, and then the baseline.
#
# Here an entry is named by its line without the count, and an id is always spelled as in the file.

BEGIN {
	FIRST_PATIENCE = 30 # tenths of a second. It doubles whenever a turn is lost, so that slow runs finish too.
	target = replaceable_baseline()
	turn = shell_word(folder_of(target) ".verifygen-run.update-" SCRATCH_SUFFIX) # No wildcard matches such a folder.
	for (patience = FIRST_PATIENCE; !update_in_turn(patience); patience *= 2) end_turn()
	tell_what_changed()
	exit
}

END { end_turn() }

function end_turn(    answer) { if (turn != "") call_tool("rm -rf " turn, answer, 0) }

# Returns 0 if it has to be tried again. baseline.tools.sh says how updates take turns.
function update_in_turn(patience,    task) {
	if (answer_of("take_turn " turn " " patience) != "taken") return 0
	forget_last_try()
	count_checks_by_id()
	read_baseline_file(baseline_path())
	for (task = 1; task <= ENVIRON["vg_tasks"] + 0; task++) read_new_entries(scratch "/" task ".entries")
	keep_old_entries()
	sort_new_entries()
	return answer_of("install_baseline " turn " " shell_word(target)) == "installed"
}

function answer_of(words,    answer) {
	if (call_tool(words " 2>/dev/null", answer, 0) < 0) die(fill(SAY_BASELINE_UNWRITABLE, baseline_name()))
	return answer[1]
}

function forget_last_try() {
	split("", unfinished)
	split("", old_counts)
	split("", new_counts)
	split("", is_orphan)
}

# `unfinished` counts, for each id, the checks that have not given their entries. A spec may repeat an id.
function count_checks_by_id(    c) {
	for (c = 1; c <= checks; c++) unfinished[spelled(id[c])]++
}

function on_entry(line) { add_entry(old_counts, line) }

function add_entry(counts, line,    fields, entry) {
	split(line, fields, "\t")
	entry = fields[1] "\t" fields[2] "\t" fields[3]
	if (line ~ /[^\t -$&-~]/) entry = spelled(decoded(fields[1])) "\t" fields[2] "\t" spelled(decoded(fields[3]))
	if (!(entry in counts) || fields[4] + 0 > counts[entry]) counts[entry] = fields[4] + 0
}

# A file without its last line is that of a check that did not run whole.
function read_new_entries(file,    line, lines, count, check, n) {
	while ((getline line < file) > 0) lines[++count] = line
	close(file)
	if (!count || !starts_with(lines[count], "end\t")) return
	check = substr(lines[count], length("end\t") + 1)
	unfinished[check]--
	for (n = 1; n < count; n++) add_entry(new_counts, check "\t" lines[n])
}

function keep_old_entries(    entry, check) {
	for (entry in old_counts) {
		check = check_of_entry(entry)
		if (!(check in unfinished)) is_orphan[check] = 1
		else if (!unfinished[check]) continue
		if (!(entry in new_counts) || new_counts[entry] < old_counts[entry]) new_counts[entry] = old_counts[entry]
	}
}

function sort_new_entries(    file, entry, total, answer) {
	file = scratch "/baseline.unsorted"
	printf("") > file
	for (entry in new_counts) {
		print entry "\t" new_counts[entry] > file
		total++
	}
	close(file)
	if (call_tool("sort_baseline " shell_word(BASELINE_HEADING), answer, 0) < 0 || !is_sorted_whole(total + 0))
		die(fill(SAY_BASELINE_UNWRITABLE, baseline_name()))
}

# A full disk or a faulty sort must not cost entries.
function is_sorted_whole(total,    file, line, previous, count) {
	file = scratch "/baseline.sorted"
	if ((getline line < file) <= 0 || line != BASELINE_HEADING) return 0
	for (count = 0; (getline line < file) > 0; count++) {
		if (line "" <= previous "" || line !~ BASELINE_ENTRY) return 0
		previous = line
	}
	close(file)
	return count == total
}

# Fills both arrays, by check.
function count_changes(added, removed,    entry, growth) {
	for (entry in new_counts) growth[in_either_format(entry)] += new_counts[entry]
	for (entry in old_counts) growth[in_either_format(entry)] -= old_counts[entry]
	for (entry in growth) {
		if (growth[entry] > 0) added[check_of_entry(entry)] += growth[entry]
		if (growth[entry] < 0) removed[check_of_entry(entry)] -= growth[entry]
	}
}

# An entry of format 1 that keeps its key in format 2 is neither added nor removed.
function in_either_format(entry,    fields) {
	if (!index(entry, "-1\t")) return entry
	split(entry, fields, "\t")
	sub(/-1$/, "", fields[2])
	return fields[1] "\t" fields[2] "\t" fields[3]
}

function tell_what_changed(    added, removed, check, all_added, all_removed, c, told, orphans, named) {
	split("", added)
	split("", removed)
	split("", orphans)
	count_changes(added, removed)
	for (check in added) all_added += added[check]
	for (check in removed) all_removed += removed[check]
	say(fill(SAY_BASELINE_WRITTEN, baseline_name(), all_added + 0, all_removed + 0))
	for (c = 1; c <= checks; c++) {
		check = spelled(id[c])
		if (check in told || !(check in added || check in removed)) continue
		told[check] = 1
		say(fill(SAY_CHECK_REWRITTEN, id[c], added[check] + 0, removed[check] + 0))
	}
	for (check in is_orphan) orphans[decoded(check)] = 1
	named = some_names(orphans)
	if (named != "") warn(fill(SAY_ORPHANED_ENTRIES, baseline_name(), named))
}
