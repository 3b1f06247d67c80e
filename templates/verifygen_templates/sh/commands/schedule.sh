# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# The scheduler. Reads each TASK.sh, which tasks.awk wrote, and writes a line for each task to `outcomes`.
#
# Tasks are numbered from 1. Each is a check, or a survey, which lists the files for the checks that follow it.
# The scheduler repeats three steps:
#
#   1. It starts the tasks that can start, lowest number first, until --jobs are running. Each gets a worker, which is
#      a background copy of this shell (workers.sh).
#   2. It sleeps until a line comes down the pipe `events`, which is descriptor 8: "TASK OUTCOME" from a worker that
#      has finished, or "tick" from the alarm (clock.sh). The alarm is set for the nearest time limit.
#   3. It records the outcome of the task that has finished, and stops those that are over their limit (limits.sh).
#
# An outcome is one of these, and endings.awk puts it into words:
#
#   pass, fail, outside        the verdict of an awk program; outside: there was nothing in scope to look at
#   blocked                    it could not see all that it is to check, for the reason in TASK.result
#   status N                   the command exited with this status
#   timeout, flood             it was stopped for taking too long, or for printing too much
#   needs TASK, unsurveyed     it did not start, because that task, or its survey, did not pass
#   unmet N..., no-cwd         it did not start, for lack of these entries of `requires`, or of its folder
#   unconfirmed                a manual check that --confirm does not name
#   broken                     a utility failed, so the run ends without a verdict

vg_schedule() {
	vg_next_task=1 vg_waiting='' vg_running_count=0 vg_passed_tasks='' vg_failed_tasks='' vg_broken=''
	vg_prepare_commands || vg_die "$vg_trouble"
	vg_open_display
	# Descriptor 9 is the real standard error. The shell's own remarks on killed jobs go nowhere.
	vg_supervise 8<>"$vg_scratch/events" 9>&2 2>/dev/null || vg_broken=scheduler
	vg_close_display
	[ "$vg_signal" != 0 ] || vg_die_if_broken
}

vg_supervise() {
	vg_on_interrupt 'echo tick >&8'
	vg_start_sender
	vg_start_what_can
	while vg_may_go_on && [ -n "$vg_running" ]; do
		vg_set_alarm
		vg_flush_live_output
		read -r vg_event vg_reported_outcome <&8
		[ "$vg_signal" = 0 ] || break
		vg_take_event
		vg_start_what_can
	done
	trap '' HUP INT QUIT TERM
	vg_give_up_running_tasks
	vg_stop_all
	vg_wait_for_keepers
	vg_stop_sender
}

# CODE. On HUP, INT, QUIT or TERM, sets vg_signal to its number and runs the code.
vg_on_interrupt() {
	for vg_signal_number in 1 2 3 15; do
		# shellcheck disable=SC2064 # expanded now
		trap "vg_signal=$vg_signal_number; $1" "$vg_signal_number"
	done
}

# vg_failed_fast is set by --fail-fast. vg_broken is the task that could not be run, or "scheduler".
vg_may_go_on() { [ "$vg_signal" = 0 ] && [ -z "$vg_failed_fast" ] && [ -z "$vg_broken" ]; }

vg_die_if_broken() {
	[ -n "$vg_broken" ] || return 0
	[ "$vg_broken" != scheduler ] || vg_die "$SAY_CANNOT_RUN_CHECKS" "$vg_trouble"
	vg_load_task "$vg_broken"
	[ ! -f "$vg_job.unlogged" ] || vg_die "$SAY_CANNOT_LOG" "$vg_log_dir"
	[ ! -f "$vg_job.log" ] || tail -n 5 "$vg_job.log" >&2
	[ ! -f "$vg_job.refused" ] || exit # awk has said why.
	vg_die "$SAY_CANNOT_RUN_CHECK" "$vg_id" "$vg_trouble"
}

# TASK. Makes it the loaded task: sets vg_task, vg_job and what tasks.awk lists. Fails if the file is cut short.
vg_load_task() {
	vg_task=$1 vg_job=$vg_scratch/$1 vg_type=''
	# shellcheck source=/dev/null
	. "$vg_job.sh" && [ -n "$vg_type" ]
}

# Goes through the tasks that had to wait before, and then through new ones.
vg_start_what_can() {
	# shellcheck disable=SC2086 # a list of numbers
	set -- $vg_waiting
	vg_waiting='' vg_command_is_waiting=''
	while vg_may_go_on && [ "$vg_running_count" -lt "$vg_jobs" ]; do
		if [ $# -gt 0 ]; then
			vg_try_task "$1"
			shift
		elif [ "$vg_next_task" -le "$vg_tasks" ]; then
			vg_try_task "$vg_next_task"
			vg_next_task=$((vg_next_task + 1))
		else
			break
		fi
	done
	vg_waiting="$vg_waiting $*"
}

# TASK. Starts it, records why it cannot start, or adds it to vg_waiting.
vg_try_task() {
	if ! vg_load_task "$1"; then
		vg_broken=scheduler
	elif vg_waits_for_needs || vg_waits_for_its_turn; then
		vg_waiting="$vg_waiting $vg_task"
		[ "$vg_type" != command ] || vg_command_is_waiting=yes
	elif vg_find_obstacle; then
		vg_record_outcome 0 "$vg_obstacle"
	elif [ "$vg_type" = manual ]; then
		vg_record_outcome 0 pass
	else
		vg_start_worker
	fi
}

vg_waits_for_needs() {
	for vg_needed in $vg_its_survey $vg_needs; do
		vg_is_among "$vg_needed" "$vg_passed_tasks $vg_failed_tasks" || return 0
	done
	return 1
}

# Commands change files. So no command starts while files are being read, and files are not read until every command
# with a lower number has ended. Nor does a command start beside a rival, which may write the same `results`.
vg_waits_for_its_turn() {
	[ "$vg_type" != manual ] || return 1
	for vg_worker in $vg_running; do
		vg_load_worker "$vg_worker"
		if [ "$vg_type" = command ]; then
			if [ "$vg_worker_type" != command ] || vg_is_among "$vg_worker_task" "$vg_rivals"; then return 0; fi
		elif [ "$vg_worker_type" = command ] && [ "$vg_worker_task" -lt "$vg_task" ]; then
			return 0
		fi
	done
	[ "$vg_type" != command ] && [ -n "$vg_command_is_waiting" ]
}

# WORD LIST
vg_is_among() { case " $2 " in *" $1 "*) true ;; *) false ;; esac; }

# Acts on the line that was read from `events`, and leaves in vg_running the workers that go on.
vg_take_event() {
	vg_look_at_clock
	case $vg_event in
		tick) vg_cancel_alarm ;;
		no-alarm) vg_broken=scheduler ;;
	esac
	vg_still_running=''
	for vg_worker in $vg_running; do
		vg_load_worker "$vg_worker"
		if [ "$vg_event" = "$vg_worker_task" ]; then
			vg_end_worker "$vg_reported_outcome"
		elif vg_stop_if_over_limit; then
			vg_end_worker timeout
		else
			vg_store_worker
			vg_still_running="$vg_still_running $vg_worker"
			[ "$vg_event" != tick ] || vg_look_in_on_worker
		fi
	done
	vg_running=$vg_still_running
}

# MILLISECONDS OUTCOME. Records how the loaded task ended.
vg_record_outcome() {
	echo "$vg_task $1 $2" >>"$vg_scratch/outcomes" || vg_broken=$vg_task
	case $2 in
		pass | outside) vg_passed_tasks="$vg_passed_tasks $vg_task" ;;
		*) vg_failed_tasks="$vg_failed_tasks $vg_task" ;;
	esac
	case $2 in
		pass | outside | unconfirmed) ;;
		broken) vg_broken=$vg_task ;;
		*) [ -z "$vg_fail_fast" ] || [ "$vg_optional" = 1 ] || vg_failed_fast=yes ;;
	esac
	vg_show_end "$1" "$2"
}
