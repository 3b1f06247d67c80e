# shellcheck shell=sh disable=SC2154 # awk sets vg_scratch
# Reading the files that hold a command's streams. Some awks cannot hold NUL, so it becomes \377.
# awk knows what to expect of each pipeline, and so notices if a part of it has failed.

stream_size() { wc -c <"$1"; }

# FILE BLOCK_SIZE NUMBER. The dot shows where the block ends.
stream_block() { dd bs="$2" skip="$3" count=1 <"$1" 2>/dev/null | tr '\000' '\377' && printf .; }

# BYTES STREAM... Prints the end of each, after the header "==> STREAM <==", and then a header for the file `end`.
stream_ends() {
	bytes=$1
	shift
	(cd "$vg_scratch/.." && exec tail -c "$bytes" "$@" "${vg_scratch##*/}/end") | tr '\000' '\377'
}

# FILE. Prints how many LF, CR and CRLF it holds. Text is squeezed first, as grep keeps a whole line in memory.
stream_line_ends() {
	feeds=$(wc -l <"$1") && returns=$(tr -cd '\r' <"$1" | wc -c) || return
	pairs=0
	if [ "$((feeds))" != 0 ] && [ "$((returns))" != 0 ]; then
		pairs=$({ tr -cs '\r\n' x <"$1" && echo x; } | grep -c "$(printf '\r')\$")
	fi
	echo "$feeds $returns $pairs"
}
