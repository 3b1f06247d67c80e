# shellcheck shell=sh
# CHECKSUM. Succeeds if standard input has it. Debian's BusyBox has no cksum.
vg_has_checksum() {
	vg_sum=$({ cksum || command -p cksum || md5sum; } 2>/dev/null) || echo 'verify: cksum or md5sum is needed' >&2
	[ "${vg_sum%% *}" = "${1%-*}" ] || [ "${vg_sum%% *}" = "${1#*-}" ]
}
