# shellcheck shell=sh disable=SC2016,SC2034,SC2154 # quoted text is for /bin/sh; the parts share their variables

# Where the system can, a command gets a session of its own, and back the signals that `&` ignores.
vg_choose_launcher() {
	vg_launcher=''
	for vg_tool in setsid 'env --default-signal=INT,QUIT'; do
		for vg_word in "$vg_tool" "/usr/bin/$vg_tool"; do
			[ "$($vg_word /bin/sh -c 'echo works')" = works ] && vg_launcher="$vg_launcher $vg_word" && break
		done
	done
}

vg_run_command() {
	vg_before_tests || return
	(
		trap - INT QUIT
		export VERIFYGEN_JOBS="${VERIFYGEN_JOBS-}${vg_scratch##*/}/$vg_task;"
		set +f # Exported SHELLOPTS hands options on.
		for vg_word in e f u C; do case $vg_options in *$vg_word*) set "-$vg_word" ;; esac; done
		# The locale comes back last, as it is slow to load. The space keeps a leading dash from making an option.
		# shellcheck disable=SC2086 # programs and flags
		exec $vg_launcher /bin/sh -c 'unset vg_locale; if [ -n "$2" ]; then LC_ALL=${2#=}; else unset LC_ALL; fi
			echo $$ >"$0" && exec /bin/sh -c " $1"' "$vg_job.pid" "$vg_command" "$vg_locale"
	) >>"$vg_job.out" 2>>"$vg_job.err" 8>&- &
	wait "$!"
	vg_word=$?
	[ "$vg_word" != 0 ] || [ -s "$vg_job.pid" ] || return # It never started.
	unset GREP_OPTIONS
	: >"$vg_job.pid"
	# ksh and yash count signals from 256 and 384.
	vg_outcome="status $((vg_word > 255 ? 128 + vg_word % 128 : vg_word))"
	if [ "$vg_word" = 0 ]; then
		vg_outcome=pass
		[ "$vg_asserts" = 0 ] || vg_check_output
	fi
	vg_judge_tests
}

vg_floods() {
	for vg_word in out err; do
		[ -s "$1.$vg_word" ] || continue
		case $(dd bs=1024 skip=1048576 count=1 <"$1.$vg_word" 2>&1 >/dev/null) in *'1+0 records in'*) return 0 ;; esac
	done
	return 1
}

# Keeps the end of each stream for the report, after a mark that no output holds, and frees the rest.
vg_keep_output() {
	vg_job=$vg_scratch/$vg_task
	for vg_word in out err; do
		[ -s "$vg_job.$vg_word" ] || continue
		{
			printf '\036%s\036' "$vg_scratch $vg_task.$vg_word"
			# A file that cannot grow has lost output.
			tail -c 65536 "$vg_job.$vg_word" && echo >>"$vg_job.$vg_word" || vg_broken=$vg_task
		} >>"$vg_scratch/tails" 2>>"$vg_job.log"
		true >"$vg_job.$vg_word"
	done
}

# What the report's program is given, to learn what commands printed.
vg_captured_files='secrets captured endings'

vg_print_captured() {
	# Some awks cannot hold NUL. It is shown as any other stray byte is.
	[ ! -f "$vg_scratch/tails" ] || tr '\000' '\377' <"$vg_scratch/tails" || : >"$vg_job.ending"
	printf %s "$vg_row"
}
