# Decides files_absent. Reads JOB.survey, if the check has globs. Writes JOB.result.

BEGIN { check_files_absent() }

function check_files_absent(    count, presence, path, limit) {
	count = read_survey()
	split("", presence)
	look_at_paths(presence)
	for (; count > 0; count--) presence[substr(surveyed_path[count], 3)] = "present"
	limit = value(THIS_CHECK, "larger_than")
	for (path in presence) {
		if (presence[path] != "present") continue
		if (limit == "") finding(path, 0, 0, "")
		else finding_with_reason(path, 0, fill(SAY_IS_LARGER, limit))
	}
	conclude("")
}
