# shellcheck shell=sh disable=SC2154 # the parts of the runtime share their variables
# Writes to the caller's streams. Some CI services give pipes that do not block, on which cat and awk fail when the
# reader is behind.

# FILE. Copies it to standard output. A pipe takes a block of 512 bytes whole or not at all, and dd says how many it
# wrote, so the next try starts there.
vg_deliver() {
	vg_blocks_sent=0
	until vg_dd_report=$(dd bs=512 skip="$vg_blocks_sent" <"$1" 2>&1 >&3); do
		case $vg_dd_report in *'temporarily unavailable'*' records out'*) ;; *) return 1 ;; esac
		vg_dd_report=${vg_dd_report%+* records out*}
		vg_blocks_sent=$((vg_blocks_sent + ${vg_dd_report##*[!0-9]}))
		sleep 0.02 2>/dev/null || sleep 1
	done 3>&1
}

# PROGRAM. Runs an awk program that has messages for standard error. Losing those changes no status.
vg_awk_with_messages() {
	(vg_awk "$1") </dev/null >/dev/null 2>"$vg_scratch/messages"
	set -- $?
	[ ! -s "$vg_scratch/messages" ] || vg_deliver "$vg_scratch/messages" >&2
	return "$1"
}
