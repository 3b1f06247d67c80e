# Asking grep.

# Marks in `found` the files with a line that matches. Names that would not fit on a line are left alone.
function grep(flags, regex, paths, count, found,    usable, total, lines, n) {
	printf("\001canary\n") > (job ".canary")
	close(job ".canary")
	print regex "|^\001canary" > (job ".ere")
	close(job ".ere")
	for (n = 1; n <= count; n++) if (!index(paths[n], "\n")) usable[++total] = paths[n]
	for (n = ask("matching " flags, usable, total, lines); n > 0; n--) found[lines[n]] = 1
}

# Marks in `found` at least the files that a filter matches.
function sift(filter, paths, count, found,    n) {
	if (filter != "") grep("-aEil", filter, paths, count, found)
	for (n = 1; n <= count; n++)
		if (filter == "" || index(paths[n], "\n") || paths[n] in unreadable) found[paths[n]] = 1
}
