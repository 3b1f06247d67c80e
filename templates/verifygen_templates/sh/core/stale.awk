# Finds out whether the spec has changed since the export. Reads the spec, if it is still where it was.
# Writes `stale` if it has changed.

BEGIN { if (has(0, "--home")) compare_specs() }

# An export that copies its spec has two.
function compare_specs(    origins, count, n) {
	count = rows(0, "origin", origins)
	for (n = 1; n <= count; n++)
		if (has_changed_since_export(origins[n])) return
}

function has_changed_since_export(origin,    path, checksum, message) {
	path = cell[origin, 1]
	checksum = checksum_of(path ~ "^/" ? path : setting("--home") path)
	if (checksum == "absent" || checksum == cell[origin, 2]) return 0
	message = fill(SAY_STALE, path, cell[origin, 3])
	if (has(0, "--locked")) refuse(message)
	warn(message)
	end_notes(scratch "/stale")
	return 1
}

# Of its lines, whatever they end in. NUL is left out, since some awks cannot hold it.
function checksum_of(path,    lines, count, n, hash) {
	count = call_tool("spec_lines " shell_word(path), lines, 0)
	if (count < 0) return "unreadable"
	if (lines[1] == "absent") return "absent"
	if (lines[count] == "") count--
	for (n = 2; n <= count; n++) {
		sub(/\r$/, "", lines[n])
		gsub(/\r/, "\n", lines[n])
		hash = text_hash(lines[n] "\n", hash)
	}
	return sprintf("%.0f", hash)
}
