# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# A worker carries out one task in the background, and writes "TASK OUTCOME" to `events` as its last act.
# Its errors go to TASK.log, and the id of the awk that it is waiting for to TASK.pid.

# One word for each worker: TASK:TYPE:PID:START:LIMIT, with times in milliseconds.
vg_running=''

# FUNCTION. Calls it with those five values of each worker.
vg_for_each_worker() {
	for vg_worker in $vg_running; do
		IFS=:
		# shellcheck disable=SC2086 # split on purpose
		set -- "$1" $vg_worker
		unset IFS
		"$@"
	done
}

# TASK TYPE LIMIT
vg_start_worker() {
	vg_look_at_clock
	# bash 3.2 makes a background job ignore INT for good, unless it has job control.
	[ -z "$vg_uses_job_control" ] || set -m
	vg_work "$1" </dev/null >"$vg_scratch/$1.log" 2>&1 9>&- &
	[ -z "$vg_uses_job_control" ] || set +m
	vg_running="$vg_running $1:$2:$!:$vg_now:$3"
	vg_running_count=$((vg_running_count + 1))
}

# TASK. The worker itself. vg_task, vg_job and the variables of TASK.sh keep their values for as long as it lives.
# If anything fails before vg_outcome is set, the task is broken.
vg_work() {
	vg_task=$1 vg_job=$vg_scratch/$1 vg_outcome=''
	cd "$vg_project" && case $vg_type in
		command) vg_run_command ;;
		survey) vg_survey ;;
		*) vg_check_files "$vg_verdict_program" ;;
	esac
	echo "$vg_task ${vg_outcome:-broken}" >&8
}

# PROGRAM. Runs an awk program in a worker, and sets vg_outcome by the exit statuses that notes.awk names.
vg_decide() {
	vg_awk "$1" &
	echo "$!" >"$vg_job.pid"
	wait "$!"
	case $? in
		10) vg_outcome=pass ;;
		11) vg_outcome=fail ;;
		12) vg_outcome=outside ;;
		13) vg_outcome=blocked ;;
		*) vg_outcome=broken ;;
	esac
	: >"$vg_job.pid"
}

# TASK TYPE PID START OUTCOME, of a worker that has finished or has been killed.
vg_end_worker() {
	wait "$3"
	vg_running_count=$((vg_running_count - 1))
	vg_duration=$((vg_now - $4)) vg_final_outcome=$5
	[ ! -s "$vg_scratch/$1.killed" ] || read -r vg_final_outcome <"$vg_scratch/$1.killed"
	[ "$2" != command ] || vg_close_output "$1" "$vg_duration"
	vg_record_outcome "$1" "$2" "$vg_duration" "$vg_final_outcome"
}

# TASK TYPE PID. At each tick.
vg_check_on_worker() {
	if ! kill -0 "$3"; then
		# If it reported before it went, that line is ahead of this one. `&`, as a full pipe must not block its reader.
		echo "$1 broken" >&8 &
	elif [ "$2" = command ] && vg_may_have_new_output "$vg_scratch/$1"; then
		vg_measure_streams "$vg_scratch/$1"
		if vg_is_flood; then vg_stop_command "$1" flood; else vg_show_new_output "$1"; fi
	fi
}

# JOB. The date of JOB.looked is that of the last look, so a silent command costs no process.
# shellcheck disable=SC3013 # every shell has -nt, and POSIX since 2024
vg_may_have_new_output() {
	if [ "$1.looked" -nt "$1.out" ] && [ "$1.looked" -nt "$1.err" ]; then return 1; fi
	echo >"$1.looked" || :
}

# TASK TYPE PID. After a signal, --fail-fast or trouble. The task gets no outcome, but a command keeps its log.
vg_give_up_worker() {
	vg_kill_worker "$@"
	wait "$3"
	[ "$2" != command ] || vg_close_output "$1" 0
	vg_show_end "$1" "$2" 0 given-up
}

# Also called on every way out of the script.
vg_stop_all() {
	vg_cancel_alarm
	vg_for_each_worker vg_kill_worker
	vg_running=''
	# A server that an earlier command left behind goes on only if the run was neither interrupted nor broken.
	[ -n "$vg_has_commands" ] || return 0
	if [ "$vg_signal" != 0 ] || [ -n "$vg_broken" ]; then vg_kill_tree '' ''; fi
	vg_has_commands=''
}
