# Under --shard, adds the checks of the other shards to `left_out`. Reads and writes no file.

BEGIN { if (has(0, "--shard")) keep_shard(setting("--shard")) }

# The largest family goes first, each to the first of the emptiest shards.
function keep_shard(flag,    parts, c, size, heads_of_size, s, heads, count, n, load, home) {
	split(flag, parts, "/")
	for (c = 1; c <= checks; c++)
		if (!(c in left_out)) size[family_of(c)]++
	for (c = 1; c <= checks; c++) heads_of_size[size[c]] = heads_of_size[size[c]] " " c
	for (s = checks; s > 0; s--) {
		count = split(heads_of_size[s], heads, " ")
		for (n = 1; n <= count; n++) {
			home[heads[n]] = emptiest_shard(load, parts[2] + 0)
			load[home[heads[n]]] += s
		}
	}
	for (c = 1; c <= checks; c++)
		if (!(c in left_out) && home[family_of(c)] != parts[1] + 0) left_out[c] = SAY_OTHER_SHARD
}

function family_of(c) { return any_check_has("needs") ? head_of_family(c) : c }

function emptiest_shard(load, shards,    best, shard) {
	best = 1
	for (shard = 2; shard <= shards && load[best]; shard++)
		if (load[shard] + 0 < load[best]) best = shard
	return best
}
