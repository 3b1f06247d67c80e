# shellcheck shell=sh
# What awk asks for `larger_than`.

# BYTES PATH... Those that are larger, through links.
larger() {
	limit=$1
	shift
	find -H "$@" -maxdepth 0 -size "+${limit}c" -print
}
