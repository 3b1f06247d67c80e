# shellcheck shell=sh disable=SC2154 # verify.sh sets vg_checksum and vg_remedy
# Notices an accidental edit of verify.sh, such as that of a spell checker. Reads verify.sh. Writes no file.

# vg_checksum covers every line but its own. It is "none" in a makefile or CI job, which checks its copy itself.
# A script that comes through a pipe cannot be read again.
vg_refuse_if_edited() {
	case $vg_options in *s*) return ;; esac
	[ "${vg_checksum-}" != none ] && [ -f "$0" ] || return 0
	vg_own_line=vg_checksum=${vg_checksum-} awk '$0 != ENVIRON["vg_own_line"]' <"$0" |
		vg_has_checksum "${vg_checksum:-missing}" || vg_die "$SAY_EDITED" "$vg_remedy"
}
