# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# What becomes of TASK.out and TASK.err once a command has ended.
#
# Those of a quick command are only listed in `unkept`, for the report's program to read them all at once. For any
# other, and under --log-dir, a background "keeper" writes TASK.kept and the log, and frees the space.

VG_QUICK_COMMAND=500 # milliseconds

vg_keepers=''

# TASK MILLISECONDS
vg_close_output() {
	[ -f "$vg_scratch/$1.out" ] || return 0 # The command never started.
	vg_show_last_output "$1"
	if [ -n "$vg_log_dir" ] || [ "$2" -gt "$VG_QUICK_COMMAND" ]; then
		vg_keep_output "$1" </dev/null >>"$vg_scratch/$1.log" 2>&1 8>&- 9>&- &
		vg_keepers="$vg_keepers $1:$!"
	else
		for vg_stream in out err; do
			[ ! -s "$vg_scratch/$1.$vg_stream" ] || echo "$1.$vg_stream" >>"$vg_scratch/unkept" || vg_broken=$1
		done
	fi
}

# TASK. The keeper itself.
vg_keep_output() {
	trap '' HUP INT QUIT TERM # An interrupted run has reports and logs too.
	vg_job=$vg_scratch/$1
	true >>"$vg_job.err" && vg_read_names "$1" || return
	vg_log=${vg_log_dir:+${vg_log_dir%"${vg_log_dir##*[!/]}"}/$vg_log_name}
	(export vg_log && vg_stream_awk keep_output "$1") || return
	if [ -n "$vg_log" ] && ! vg_write_log "$vg_job" "$vg_log"; then
		true >"$vg_job.unlogged"
		return 1
	fi
	for vg_stream in out err out.masked err.masked; do
		[ ! -s "$vg_job.$vg_stream" ] || true >"$vg_job.$vg_stream"
	done
	true >"$vg_job.done"
}

# PROGRAM TASK. Replaces this shell with an awk program that reads the task's streams. Its plan holds no check.
vg_stream_awk() {
	export vg_task="$2"
	vg_job=$vg_scratch/streams
	vg_awk "$1"
}

# TASK.done tells of success, since a shell may have forgotten the status of a job that ended long ago.
vg_wait_for_keepers() {
	for vg_keeper in $vg_keepers; do
		wait "${vg_keeper#*:}"
		[ -f "$vg_scratch/${vg_keeper%:*}.done" ] || vg_broken=${vg_broken:-${vg_keeper%:*}}
	done
}

vg_make_log_folder() {
	[ -d "$vg_log_dir" ] || mkdir -p -- "$vg_log_dir" 2>/dev/null
	[ -d "$vg_log_dir" ] && [ -w "$vg_log_dir" ]
}

# JOB LOG. The folder is made again, as a command may have removed it.
vg_write_log() { vg_make_log_folder && vg_print_log "$1.out" "$1.err" >"$2"; }

# STDOUT STDERR
vg_print_log() {
	vg_print_masked "$1" || return
	if [ -s "$1" ] && [ -s "$2" ]; then
		vg_ends_in_line_feed "$1" || echo
		printf '%s\n' "$SAY_STDERR" || return
	fi
	vg_print_masked "$2"
}

# STREAM. In the masked copy, awk has written both NUL and \377 as \377. NUL is far more common, so it is restored.
vg_print_masked() { if [ -f "$1.masked" ]; then tr '\377' '\000' <"$1.masked"; else cat "$1"; fi; }

# STREAM
vg_ends_in_line_feed() {
	[ ! -f "$1.masked" ] || set -- "$1.masked"
	[ "$(($(tail -c 1 "$1" | wc -l)))" = 1 ]
}
