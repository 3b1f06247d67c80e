# Decides files_exist. Reads JOB.survey, if the check has globs. Writes JOB.result.

BEGIN { check_files_exist() }

function check_files_exist(    presence, path, globs, n) {
	read_survey()
	split("", presence)
	look_at_paths(presence)
	for (path in presence) if (presence[path] == "missing") finding(path, 0, 0, "")
	for (n = gap_count ? 0 : values(THIS_CHECK, "glob", globs); n > 0; n--)
		if (!index(globs_with_files, " " n " ")) problem(fill(SAY_NO_FILE_MATCHES, quoted(globs[n])))
	conclude("")
}
