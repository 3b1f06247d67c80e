# shellcheck shell=sh disable=SC2154 # the parts of the runtime share their variables
# Writes to the caller's streams. Some CI services give pipes that do not block, on which cat and awk fail when the
# reader is behind.

# FILE. Copies it to standard output. A pipe takes a block of 512 bytes whole or not at all, so the next try starts at
# the last block that dd read. That is found from what it left unread: after an error, not every dd prints its counts.
vg_deliver() {
	vg_blocks_sent=0
	until vg_dd_report=$(vg_send_blocks "$vg_blocks_sent" <"$1"); do
		case $vg_dd_report in *'temporarily unavailable'* | *'ould block'*) ;; *) return 1 ;; esac
		vg_blocks_sent=$((($(wc -c <"$1") - ${vg_dd_report##*[!0-9]} - 1) / 512))
		sleep 0.02 2>/dev/null || sleep 1
	done 3>&1
}

# FIRST_BLOCK. Copies standard input to descriptor 3. If that fails, it prints why, and then how many bytes are unread.
vg_send_blocks() {
	dd bs=512 skip="$1" 2>&1 >&3 && return
	cat | wc -c # Given a file, BSD's wc prints its whole size.
	return 1
}

# PROGRAM. Runs an awk program that has messages for standard error. Losing those changes no status.
vg_awk_with_messages() {
	(vg_awk "$1") </dev/null >/dev/null 2>"$vg_scratch/messages"
	set -- $?
	[ ! -s "$vg_scratch/messages" ] || vg_deliver "$vg_scratch/messages" >&2
	return "$1"
}
