# shellcheck shell=sh
# CHECKSUM. Returns 0 if standard input has it, 1 if not, and 2 if no tool can tell. Debian's BusyBox has no cksum.
vg_has_checksum() {
	vg_sum=$({ cksum || command -p cksum || md5sum; } 2>/dev/null) || return 2
	[ "${vg_sum%% *}" = "${1%-*}" ] || [ "${vg_sum%% *}" = "${1#*-}" ]
}
