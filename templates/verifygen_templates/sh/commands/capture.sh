# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# In a worker: takes a command's output from TASK.out-pipe and TASK.err-pipe to TASK.out and TASK.err. A "copier",
# which is a plain cat, does that for each. The command is not given the files, since `> /dev/stderr` would empty one.
#
# A copier ends when its pipe closes, but a process that the command left in the background may hold the pipe open.
# Then a "watcher" writes TASK.lingers, and ends the copying after half a second of silence, or five seconds in all.

VG_MOST_OUTPUT=1073741824 # bytes, of both streams together
VG_SILENT_TENTHS=5
VG_LINGERING_MILLISECONDS=5000

vg_start_copiers() {
	vg_copy <"$vg_job.out-pipe" >>"$vg_job.out" 8>&- &
	vg_out_copier=$!
	vg_copy <"$vg_job.err-pipe" >>"$vg_job.err" 8>&- &
	vg_err_copier=$!
}

# The file-size limit stops cat just past VG_MOST_OUTPUT, so that a flood cannot fill the disk between two ticks.
vg_copy() {
	trap '' XFSZ
	POSIXLY_CORRECT=1 # bash then counts in blocks of 512 bytes, as other shells do.
	# shellcheck disable=SC3045 # -f is POSIX
	ulimit -f "$((VG_MOST_OUTPUT / 512 + 1))" 2>/dev/null
	exec cat
}

# Fails if either copier has lost output.
vg_wait_for_copiers() {
	vg_watchers=''
	if vg_copiers_stay; then
		vg_start_watcher "$vg_job.out-pipe" "$vg_out_copier"
		vg_start_watcher "$vg_job.err-pipe" "$vg_err_copier"
	fi
	vg_wait_for_copier "$vg_out_copier"
	vg_out_status=$?
	vg_wait_for_copier "$vg_err_copier"
	vg_err_status=$?
	for vg_watcher in $vg_watchers; do kill -KILL "$vg_watcher" && wait "$vg_watcher"; done 2>/dev/null
	[ "$vg_out_status" = 0 ] && [ "$vg_err_status" = 0 ]
}

# Whether a copier is still running. Most end right after the command, and polling costs less than a watcher.
vg_copiers_stay() {
	vg_times_asked=0
	while kill -0 "$vg_out_copier" || kill -0 "$vg_err_copier"; do
		vg_times_asked=$((vg_times_asked + 1))
		[ "$vg_times_asked" -lt 20 ] || return 0
	done 2>/dev/null
	return 1
}

# PID. It succeeds also if the watcher has killed the copier.
vg_wait_for_copier() { wait "$1" 2>/dev/null || { [ $? -gt 128 ] && [ -f "$vg_job.cut-off" ]; }; }

# PIPE COPIER. Opening a pipe to read waits for a writer. So a watcher gets no further if nothing holds the pipe, and
# a copier that is merely slow, as on a busy disk, is never cut off.
vg_start_watcher() {
	{ vg_watch "$2" 4<"$1"; } >/dev/null 2>&1 8>&- &
	vg_watchers="$vg_watchers $!"
}

# COPIER. Descriptor 4 is its pipe.
vg_watch() {
	vg_watched_copier=$1
	echo yes >"$vg_job.lingers"
	vg_wait_for_silence
	vg_start_apart vg_discard
	true >"$vg_job.cut-off"
	[ -z "$vg_watched_copier" ] || kill -KILL "$vg_watched_copier"
}

# If sleep takes no fractions, it waits for one silent second in place of five silent tenths.
vg_wait_for_silence() {
	vg_look_at_clock
	vg_lingering_ends=$((vg_now + VG_LINGERING_MILLISECONDS)) vg_silent_tenths=0 vg_sizes_before=''
	while [ "$vg_now" -lt "$vg_lingering_ends" ] && [ -z "$vg_broken" ]; do
		vg_measure_streams "$vg_job"
		[ "$vg_sizes" = "$vg_sizes_before" ] || vg_silent_tenths=0
		[ "$vg_silent_tenths" -lt "$VG_SILENT_TENTHS" ] || break
		vg_sizes_before=$vg_sizes
		if sleep 0.1; then
			vg_silent_tenths=$((vg_silent_tenths + 1))
		else
			sleep 1
			vg_silent_tenths=$VG_SILENT_TENTHS
		fi
		# Once it has ended, its id may go to another process.
		[ -z "$vg_watched_copier" ] || kill -0 "$vg_watched_copier" || vg_watched_copier=''
		vg_look_at_clock
	done
}

# Reads descriptor 4 for as long as anything writes, even after this run. Else a server would die of SIGPIPE.
# shellcheck disable=SC2086 # programs and flags
vg_discard() { cd / && exec $vg_detach cat <&4 4<&-; }

# JOB. Sets vg_out_size, vg_err_size, and vg_sizes to both.
vg_measure_streams() {
	vg_measure "$1.out"
	vg_out_size=$vg_measured
	vg_measure "$1.err"
	vg_err_size=$vg_measured vg_sizes="$vg_out_size $vg_measured"
}

# FILE. Sets vg_measured to its size. It asks ls, because BusyBox's wc would read every byte.
vg_measure() {
	vg_measured=0
	[ -s "$1" ] || return 0
	# shellcheck disable=SC2046 # split on purpose: MODE LINKS OWNER GROUP SIZE ...
	set -- $(unset BLOCK_SIZE LS_BLOCK_SIZE CLICOLOR_FORCE && exec ls -ln "$1")
	case ${5-} in '' | *[!0-9]*) ;; *) vg_measured=$5 ;; esac
}

# After vg_measure_streams. It subtracts, because the sum of both sizes could overflow in mksh.
vg_is_flood() { [ "$vg_out_size" -gt "$((VG_MOST_OUTPUT - vg_err_size))" ]; }

# After the copying. One stream alone can be over the limit only if its copier has failed.
vg_has_flooded() {
	[ "$vg_copying_status" != 0 ] || { [ -s "$vg_job.out" ] && [ -s "$vg_job.err" ]; } || return
	vg_measure_streams "$vg_job"
	vg_is_flood
}

# Empty output could also come from a broken cat, so in that case cat is tested on a file that is not empty.
vg_output_is_believable() { [ -s "$vg_job.out" ] || [ -s "$vg_job.err" ] || [ -n "$(cat "$vg_scratch/end")" ]; }
