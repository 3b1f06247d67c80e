# Before any check runs: refuses a baseline that cannot be used, and deals its entries out by check, so that none
# has to read those of the others. Reads the baseline. Writes baseline.HASH.

BEGIN { if (!has(0, "--listing")) open_baseline() }

function open_baseline(    answer) {
	if (updates_baseline() && !uses_baseline()) refuse(SAY_NO_BASELINE)
	if (!uses_baseline()) return
	if (updates_baseline() && call_tool("is_replaceable " shell_word(baseline_path()), answer, 0) < 0)
		refuse(fill(SAY_BASELINE_NOT_PLAIN, baseline_name()))
	read_baseline_file()
	if (open_share != "") close(open_share)
}

# One file is open at a time, since some awks allow few.
function on_entry(line,    check) {
	check = check_of_entry(line)
	if (check != check_of_open_share) {
		if (open_share != "") close(open_share)
		check_of_open_share = check
		open_share = baseline_share(check)
	}
	print line >> open_share
}
