# Finds out whether the spec has changed since the export. Reads its files, if it is still where it was.
# Writes `stale` if it has changed.

BEGIN { if (has(0, "--home")) compare_specs() }

# An export that copies its spec has two `origin` rows: the original and the copy.
function compare_specs(    origins, count, n, path, message) {
	count = rows(0, "origin", origins)
	for (n = 1; n <= count; n++) {
		if ((path = changed_file(origins[n], n)) == "") continue
		message = fill(SAY_STALE, path, cell[origins[n], 3])
		if (has(0, "--locked")) refuse(message)
		warn(message)
		end_notes(scratch "/stale")
		return
	}
}

# The changed file: the spec, one that it includes, or "".
# An `included` row has a path, a checksum, and the number of its origin.
function changed_file(origin, number,    checksum, included, count, n, row) {
	checksum = checksum_of("spec_lines", cell[origin, 1])
	if (checksum == "absent") return ""
	if (checksum != cell[origin, 2]) return cell[origin, 1]
	count = rows(0, "included", included)
	for (n = 1; n <= count; n++) {
		row = included[n]
		if (cell[row, 3] + 0 == number && checksum_of("file_lines", cell[row, 1]) != cell[row, 2]) return cell[row, 1]
	}
	return ""
}

# The checksum of a file's lines, whatever they end in. NUL is left out, since some awks cannot hold it.
function checksum_of(reader, path,    lines, count, n, hash) {
	count = call_tool(reader " " shell_word(absolute(path, setting("--home"))), lines, 0)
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
