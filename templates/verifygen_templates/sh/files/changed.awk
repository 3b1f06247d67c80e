# Under --changed: the paths that differ, relative to the project. In a name, \001 is a newline.
# To BusyBox, [^\/] leaves out the backslash too.

function read_changes(    prefix, path, shared, up, places, slashes, n, rule_files, inside) {
	while ((getline path < (job ".prefix")) > 0) prefix = prefix (n++ ? "\001" : "") path
	while ((getline path < (job ".names")) > 0 && path != "/end") {
		sub(/\/$/, "", path)
		for (shared = prefix; shared != "" && index(path, shared) != 1; up = up "../") sub("[^/]*/$", "", shared)
		if (!((path = up substr(path, length(shared) + 1)) in own_report)) {
			change[++changes] = path
			places[changes] = "./" replace(path, "\001", "\n")
			if (up == "") inside = 1
		}
		up = ""
	}
	if (path != "/end") die("git or tr failed to list the changes")
	if (!inside) warn("no change since " setting("--changed"))
	ask("slashes", places, changes, slashes)
	for (n = values(0, "rule_files", places); n > 0; n--) rule_files[places[n]] = 1
	rule_files[setting("--verifier")] = reads_changes = 1
	for (n = 1; n <= changes; n++) {
		note(scratch "/changes", "path", path = change[n] = change[n] slashes[n])
		sub(/.*\//, "", path)
		if (path in rule_files) reads_changes = 0
	}
	end_notes(scratch "/changes")
}

BEGIN { if (has(0, "--changed")) read_changes() }
