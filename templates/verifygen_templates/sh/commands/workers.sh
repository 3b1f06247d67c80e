# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# A worker carries out one task in the background, and writes "TASK OUTCOME" to `events` as its last act.
# Its errors go to TASK.log, and the id of the awk that it is waiting for to TASK.pid.

# One word for each worker: TASK:TYPE:PID:START:LIMIT, with times in milliseconds.
vg_running=''

# WORD
vg_load_worker() {
	IFS=:
	# shellcheck disable=SC2086 # split on purpose
	set -- $1
	unset IFS
	vg_worker_task=$1 vg_worker_type=$2 vg_worker_pid=$3 vg_worker_start=$4 vg_worker_limit=$5
	vg_worker_job=$vg_scratch/$1
}

vg_store_worker() { vg_worker=$vg_worker_task:$vg_worker_type:$vg_worker_pid:$vg_worker_start:$vg_worker_limit; }

# For the loaded task.
vg_start_worker() {
	vg_show_start
	vg_look_at_clock
	# bash 3.2 makes a background job ignore INT for good, unless it has job control.
	[ -z "$vg_uses_job_control" ] || set -m
	vg_work </dev/null >"$vg_job.log" 2>&1 9>&- &
	[ -z "$vg_uses_job_control" ] || set +m
	vg_running="$vg_running $vg_task:$vg_type:$!:$vg_now:$vg_limit"
	vg_running_count=$((vg_running_count + 1))
}

# The worker itself. Whatever fails before an outcome is set leaves it broken.
vg_work() {
	vg_outcome=''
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

# OUTCOME. Records the outcome of the loaded worker, which has finished or has been killed.
vg_end_worker() {
	wait "$vg_worker_pid"
	vg_running_count=$((vg_running_count - 1))
	vg_load_task "$vg_worker_task"
	vg_final_outcome=$1 vg_duration=$((vg_now - vg_worker_start))
	[ ! -s "$vg_job.killed" ] || read -r vg_final_outcome <"$vg_job.killed"
	[ "$vg_type" != command ] || vg_close_output "$vg_duration"
	vg_record_outcome "$vg_duration" "$vg_final_outcome"
}

# At each tick, for the loaded worker.
vg_look_in_on_worker() {
	if vg_worker_is_gone; then
		# If it reported before it went, that line is ahead of this one. `&`, as a full pipe must not block its reader.
		echo "$vg_worker_task broken" >&8 &
	elif [ "$vg_worker_type" = command ]; then
		vg_load_task "$vg_worker_task"
		vg_look_at_new_output
	fi
}

# The time of TASK.looked is that of the last look, so a silent command costs no process.
# shellcheck disable=SC3013 # every shell has -nt, and POSIX since 2024
vg_look_at_new_output() {
	if [ "$vg_job.looked" -nt "$vg_job.out" ] && [ "$vg_job.looked" -nt "$vg_job.err" ]; then return; fi
	echo >"$vg_job.looked"
	vg_measure_streams
	if vg_is_flood; then vg_stop_command flood; else vg_show_new_output; fi
}

vg_worker_is_gone() { ! kill -0 "$vg_worker_pid"; }

# After a signal, --fail-fast or trouble. These tasks get no outcome, but commands keep their logs.
vg_give_up_running_tasks() {
	for vg_worker in $vg_running; do
		vg_load_worker "$vg_worker"
		vg_kill_worker
		wait "$vg_worker_pid"
		vg_load_task "$vg_worker_task"
		[ "$vg_type" != command ] || vg_close_output 0
		vg_show_end 0 given-up
	done
	vg_running=''
}

# Also called on every way out of the script.
vg_stop_all() {
	vg_cancel_alarm
	for vg_worker in $vg_running; do
		vg_load_worker "$vg_worker"
		vg_kill_worker
	done
	vg_running=''
	# A server that an earlier command left behind goes on only if the run was neither interrupted nor broken.
	[ -n "$vg_has_commands" ] || return 0
	if [ "$vg_signal" != 0 ] || [ -n "$vg_broken" ]; then vg_kill_tree '' ''; fi
	vg_has_commands=''
}
