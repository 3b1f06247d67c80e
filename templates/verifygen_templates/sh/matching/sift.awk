# In a survey: one pass of grep for several checks. Checks with the same files share a selection, s.

function enlist_for_sifting(c, s,    list, n, filters) {
	# Where every file should match, a filter would rule out none.
	if (type[c] != "pattern_absent" && !has(c, "match_any")) return
	for (n = rows(c, "pattern", list); n > 0; n--)
		if (compiled(list[n], "filter")) filters = filters "|" cell[compiled(list[n], "filter"), 1]
		else return
	is_sifted[c] = 1
	filters_of[s] = filters_of[s] filters
	filter_count[s] += rows(c, "pattern", list)
}

function offer_for_sifting(s, kind, path) { if (kind != "huge" && s in filters_of) sifted_for[path] = sifted_for[path] " " s }
function is_ruled_out(c, path) { return path in ruled_out && c in is_sifted }

# Each file is read once, for the filters of all the selections that it is in.
function sift_together(    path, group, size, member, list, n, filters, count, paths, kept) {
	for (path in sifted_for) member[group = sifted_for[path], ++size[group]] = path
	for (group in size) {
		filters = count = ""
		for (n = split(group, list, " "); n > 0; n--) {
			filters = filters filters_of[list[n]]
			count += filter_count[list[n]]
		}
		if (count < 2 || size[group] < 8) continue
		for (n = 1; n <= size[group]; n++) paths[n] = member[group, n]
		sift(substr(filters, 2), paths, size[group], kept)
		for (n = 1; n <= size[group]; n++) if (!(paths[n] in kept)) ruled_out[paths[n]] = 1
	}
}
