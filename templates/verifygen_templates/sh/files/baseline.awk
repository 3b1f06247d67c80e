# What a check uses to read its entries in the baseline, and to leave new ones.
# Reads baseline.HASH, its share of the file. Writes JOB.entries.
#
# An entry is a line: CHECK, KIND, KEY and COUNT, with tabs between. In CHECK and KEY, a percent sign, a control
# character and a byte that is not UTF-8 are spelled %XX.

function updates_baseline() { return has(0, "--update-baseline") }

# The file with the entries of this id, and of any other that has the same hash.
function baseline_share(spelled_id) { return scratch "/baseline." sprintf("%.0f", text_hash(spelled_id, 0)) }

# Fills `counts`, by key, with this task's entries of one kind, and returns their sum.
# Of one that is given twice, the larger count holds.
function read_baseline(kind, counts) { return read_entries(id[THIS_CHECK], kind, counts) }

function read_entries(check_id, kind, counts,    own_id, file, line, fields, key, more, total) {
	own_id = spelled(check_id)
	file = baseline_share(own_id)
	while ((getline line < file) > 0) {
		if (!index(line, "\t" kind "\t")) continue
		split(line, fields, "\t")
		if (fields[1] != own_id || fields[2] != kind) continue
		key = index(fields[3], "%") ? decoded(fields[3]) : fields[3] ""
		more = fields[4] - counts[key]
		if (more <= 0) continue
		counts[key] += more
		total += more
	}
	close(file)
	return total + 0
}

# The key of a finding is its path, a space, and a hash of 14 digits.
function path_in_key(key) { return substr(key, 1, length(key) - 15) }
function hash_in_key(key) { return substr(key, length(key) - 13) }

function leave_entry(kind, key, count) {
	if (count > 0) print kind "\t" spelled(key) "\t" count > (job ".entries")
}

# Says that the check ran whole, so that --update-baseline puts what it left in place of its old entries.
function end_entries() {
	print "end\t" spelled(id[THIS_CHECK]) > (job ".entries")
	close(job ".entries")
}

function spelled(bytes,    done) {
	while (match(bytes, /[^ -$&-~]/)) {
		done = done substr(bytes, 1, RSTART - 1)
		bytes = substr(bytes, RSTART)
		if (match(substr(bytes, 1, 4), "^" UTF8)) {
			done = done substr(bytes, 1, RLENGTH)
			bytes = substr(bytes, RLENGTH + 1)
		} else {
			done = done sprintf("%%%02X", byte_code[substr(bytes, 1, 1)])
			bytes = substr(bytes, 2)
		}
	}
	return done bytes ""
}
