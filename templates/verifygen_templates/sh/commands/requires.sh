# shellcheck shell=sh disable=SC2034 # schedule.sh reads vg_outcome

# NUMBER PROGRAM. Not `command -v`, to which builtins and functions count, differently in each shell.
vg_require() {
	case $2 in */*) vg_folders=: ;; *) vg_folders=$PATH: ;; esac
	while [ -n "$vg_folders" ]; do
		vg_word=${vg_folders%%:*} vg_folders=${vg_folders#*:}
		if [ -f "${vg_word:+$vg_word/}$2" ] && [ -x "${vg_word:+$vg_word/}$2" ]; then return; fi
	done
	vg_lack "$1"
}

vg_lack() { vg_outcome="${vg_outcome:-unmet} $1"; }
