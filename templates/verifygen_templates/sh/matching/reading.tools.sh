# shellcheck shell=sh disable=SC2154 # awk sets vg_scratch and vg_job

# PATH... Fails if one of them cannot be read.
readable() { cat "$@" >/dev/null; }

# -- For grep.awk

# FLAGS PATH... Prints those in which a line matches JOB.ere, or "refused" if grep cannot use that regex.
# JOB.canary always matches, so a grep that does not name it last has not read to the end.
matching() {
	flags=$1
	shift
	if names=$(grep "$flags" -f "$vg_job.ere" "$@" "$vg_job.canary") && [ "${names##*.}" = canary ]; then
		printf '%s\n' "$names"
	else
		names=$(grep "$flags" -f "$vg_job.ere" "$vg_job.canary")
		[ -z "$names" ] && echo refused
	fi
}

# FLAGS PATH... Together they are `matching` on both lists of paths, at the same time.
start_matching() { matching "$@" >"$vg_job.matched" & }

finish_matching() {
	matching "$@"
	own_status=$?
	wait "$!" && cat "$vg_job.matched" && return "$own_status"
}

# Prints the samples that match JOB.ere. They are written here, as not every awk can write NUL.
matching_samples() {
	sample=$vg_job.sample
	printf '\377\376a\000' >"$sample.utf16" &&
		printf 'x\000\377 1aZZ\303\251\351\t\r2\n' >"$sample.bytes" &&
		printf '1azz\303\251\t\r2\n4\n5\n' >"$sample.decoy" &&
		printf '.\0006\n' >"$sample.start_after_nul" &&
		printf '7\000.\n' >"$sample.end_before_nul" &&
		printf '8\000.' >"$sample.across_nul" &&
		grep -aEl -f "$vg_job.ere" "$sample.utf16" "$sample.bytes" "$sample.decoy" "$sample.start_after_nul" \
			"$sample.end_before_nul" "$sample.across_nul" 2>/dev/null
}

# BusyBox has no -V, and names itself in its complaint.
grep_version() { grep -V 2>&1 </dev/null || true; }

# -- For feeds.awk, which describes the marks and the swapped bytes

mark() { printf '\036%s\036' "$1 ${vg_scratch##*.}"; }

# COMMAND... Its output as a feed. The last mark is followed by bytes that show what tr did.
feed() {
	{ "$@" && mark finished && printf '\000\303\251\374\375\376\377'; } | tr '\000\374\375\377' '\377\373\373\374'
}

# PATH... Prints them as one text. In parts, because mawk takes quadratic time over one long record.
in_parts() {
	for path; do
		while counts=$(dd bs=262144 count=1 2>&1 >&3) || return; do
			case $counts in
				0+0*) break ;;
				*'records in'*) mark more ;;
				*) return 1 ;;
			esac
		done <"$path" 3>&1 || return
	done
	mark next
}

# SIZE PATH... Each prints the first or the last bytes of the files, under headings.
starts() { command head -c "$@" 2>/dev/null; }
ends() { tail -c "$@" 2>/dev/null; }

# The same, where head has no -c or tail takes only one file.
starts_one_by_one() { one_by_one start_of "$@"; }
ends_one_by_one() { one_by_one end_of "$@"; }
start_of() { dd bs="$1" count=1 <"$2" 2>/dev/null; }
end_of() { tail -c "$1" <"$2"; }

one_by_one() {
	reader=$1 size=$2 gap=''
	shift 2
	for path; do
		printf '%b==> %s <==\n' "$gap" "$path" && "$reader" "$size" "$path" || return
		gap='\n'
	done
}
