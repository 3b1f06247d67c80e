# shellcheck shell=sh disable=SC2154 # awk sets vg_scratch and vg_job

readable() { cat "$@" >/dev/null; }

# FLAGS PATH... The canary always matches, so a grep that does not name it has not read to the end.
matching() {
	flags=$1
	shift
	names=$(grep "$flags" -f "$vg_job.ere" "$@" "$vg_job.canary") &&
		[ "${names##*.}" = canary ] && printf "%s\n" "$names"
}

# BusyBox grep starts a line after NUL too.
whole_lines() { printf "a\000b\n" | grep -aq "^b" || echo yes; }

# The two below print files for text.awk. A stream that is cut short lacks its last mark.
mark() { printf "\036%s\036" "$1 $vg_job"; }
masked() { tr "\000\375\377" "\377\376\376"; }

small_files() { { cat "$@" && mark finished; } | masked; }

# In parts, because mawk takes quadratic time over one long record.
large_file() {
	{
		for path; do
			while said=$(dd bs=262144 count=1 2>&1 >&3) || exit; do
				case $said in 0+0*) break ;; *"records in"*) mark more ;; *) exit ;; esac
			done <"$path" 3>&1 || exit
		done
		mark next
		mark finished
	} | masked
}
