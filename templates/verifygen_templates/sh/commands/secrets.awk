# Gives masked(text), which hides the secrets of the whole run. Reads the environment, and the plan's `mask` and `env`
# rows. Writes no file.

BEGIN {
	MASK = "***"
	SHORTEST_SECRET = 8 # characters
}

# Fills secret[1] to secret[secret_count], and sets longest_secret, in bytes. Only the first call does anything.
function find_secrets(    listed, names, n, name, c, settings) {
	if (secrets_are_found) return
	secrets_are_found = 1
	for (n = values(0, "mask", names); n > 0; n--) listed[names[n]] = 1
	for (name in ENVIRON)
		if (name in listed || looks_secret(name)) add_secret_value(ENVIRON[name])
	for (c = 0; c <= checks; c++) {
		for (n = rows(c, "env", settings); n > 0; n--) {
			name = cell[settings[n], 1]
			if (name in listed || looks_secret(name)) add_secret_value(cell[settings[n], 2])
		}
	}
}

function looks_secret(name) { return toupper(name) ~ /TOKEN|SECRET|PASSWORD|CREDENTIAL|_KEY$/ }

# Output is shown line by line, so each line of a value, as of a private key, is a secret by itself.
function add_secret_value(text,    lines, n) {
	add_secret(text)
	if (text !~ /[\r\n]/) return
	for (n = split(text, lines, /[\r\n]/); n > 0; n--) {
		gsub(/^[ \t]+|[ \t]+$/, "", lines[n])
		add_secret(lines[n])
	}
}

function add_secret(text,    first_bytes) {
	first_bytes = text
	gsub(/[\200-\277]/, "", first_bytes)
	if (length(first_bytes) < SHORTEST_SECRET || text in is_secret) return
	is_secret[text] = 1
	secret[++secret_count] = text ""
	if (length(text) > longest_secret) longest_secret = length(text)
}

# Secrets that overlap become one mask, so that no part of either is left.
function masked(text,    done, start) {
	find_secrets()
	for (start = first_secret_in(text); start > 0; start = first_secret_in(text)) {
		done = done substr(text, 1, start - 1) MASK
		text = substr(text, end_of_secrets(text, start))
	}
	return done text
}

# Where it starts, or 0.
function first_secret_in(text,    n, start, first) {
	for (n = 1; n <= secret_count; n++) {
		start = index(text, secret[n])
		if (start > 0 && (!first || start < first)) first = start
	}
	return first + 0
}

# The first place after the secret at `start`, and after all that overlap it.
function end_of_secrets(text, start,    end, at, n, size) {
	end = start + 1
	for (at = start; at < end; at++) {
		for (n = 1; n <= secret_count; n++) {
			size = length(secret[n])
			if (at + size > end && substr(text, at, size) == secret[n]) end = at + size
		}
	}
	return end
}
