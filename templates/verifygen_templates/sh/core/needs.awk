# Adds the checks that selected ones need to the run, and groups them in families, which shards keep together.
# Sets `needs_of`, and changes `order`. Reads and writes no file.

BEGIN { follow_needs() }

function follow_needs(    c, place) {
	for (c = 1; c <= checks; c++) family[c] = c
	values(0, "order", order)
	# Backwards, so that a check is taken back in before its own needs are looked at.
	for (place = checks; place > 0; place--) {
		order[place] += 0
		if (!(order[place] in left_out)) take_needs(order[place])
	}
}

function take_needs(c,    ids, count, n, needed) {
	count = values(c, "needs", ids)
	for (n = 1; n <= count; n++) needs_of[c] = needs_of[c] with_id[ids[n]]
	for (n = split(needs_of[c], needed, " "); n > 0; n--) {
		delete left_out[needed[n]]
		join_families(head_of_family(c), head_of_family(needed[n] + 0))
	}
}

function join_families(one, other) {
	if (one < other) family[other] = one
	else family[one] = other
}

# The first check of c's family. This is union-find, with path compression.
function head_of_family(c,    head, above) {
	head = c
	while (family[head] != head) head = family[head]
	for (; c != head; c = above) {
		above = family[c]
		family[c] = head
	}
	return head
}
