# Before any check runs: refuses a baseline that cannot be used, and deals its entries out by check, so that none
# has to read those of the others. Reads the baseline. Writes baseline.HASH.

BEGIN { if (!has(0, "--listing")) open_baseline() }

function open_baseline() {
	if (updates_baseline() && !uses_baseline()) refuse(SAY_NO_BASELINE)
	if (!uses_baseline()) return
	if (updates_baseline()) refuse_irreplaceable(shell_word(baseline_path()))
	read_baseline_file()
	if (open_share != "") close(open_share)
}

function refuse_irreplaceable(file_word,    answer) {
	if (call_tool("is_plain_file " file_word, answer, 0) < 0) refuse(fill(SAY_BASELINE_NOT_PLAIN, baseline_name()))
	if (call_tool("is_writable " file_word, answer, 0) < 0) refuse(fill(SAY_BASELINE_READ_ONLY, baseline_name()))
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
