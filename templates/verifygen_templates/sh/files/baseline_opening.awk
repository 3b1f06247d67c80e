# Before any check runs: refuses a baseline that cannot be used, and splits its entries by check.
# No check then has to read those of the others. Reads the baseline. Writes baseline.HASH.

BEGIN { if (!has(0, "--listing")) open_baseline() }

function open_baseline() {
	if (updates_baseline() && !uses_baseline()) refuse(SAY_NO_BASELINE)
	if (!uses_baseline()) return
	if (updates_baseline()) replaceable_baseline()
	read_baseline_file(is_staged && !updates_baseline() ? staged_copy(baseline_path()) : baseline_path())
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
