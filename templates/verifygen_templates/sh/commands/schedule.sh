# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# The scheduler. Reads `all-tasks` and each TASK.sh, which tasks.awk wrote, and writes a line for each task to `outcomes`.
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
	# shellcheck source=/dev/null
	. "$vg_scratch/all-tasks" || vg_die "$vg_trouble"
	vg_prepare_commands "$vg_pipes" || vg_die "$vg_trouble"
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
		vg_take_event "$vg_event"
		vg_start_what_can
	done
	trap '' HUP INT QUIT TERM
	vg_for_each_worker vg_give_up_worker
	vg_running=''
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
	[ ! -f "$vg_scratch/$vg_broken.unlogged" ] || vg_die "$SAY_CANNOT_LOG" "$vg_log_dir"
	[ ! -f "$vg_scratch/$vg_broken.log" ] || tail -n 5 "$vg_scratch/$vg_broken.log" >&2
	[ ! -f "$vg_scratch/$vg_broken.refused" ] || exit # awk has said why.
	vg_read_names "$vg_broken"
	vg_die "$SAY_CANNOT_RUN_CHECK" "$vg_id" "$vg_trouble"
}

# TASK. Sets vg_id, and vg_log_name for a command.
vg_read_names() { { IFS='' read -r vg_id && read -r vg_log_name; } <"$vg_scratch/$1.names"; }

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
# Only this function and the task's worker, which has its own copy, use the variables of TASK.sh.
vg_try_task() {
	vg_type='' # It stays empty if the file is cut short.
	# shellcheck source=/dev/null
	if ! . "$vg_scratch/$1.sh" || [ -z "$vg_type" ]; then
		vg_broken=scheduler
	elif ! vg_have_ended "$vg_its_survey $vg_needs" || vg_waits_for_its_turn "$1" "$vg_type" "$vg_rivals"; then
		vg_waiting="$vg_waiting $1"
		[ "$vg_type" != command ] || vg_command_is_waiting=yes
	elif [ "$vg_unconfirmed" = 1 ]; then
		vg_record_outcome "$1" "$vg_type" 0 unconfirmed
	elif vg_find_obstacle "$vg_its_survey" "$vg_needs" "$vg_cwd"; then
		vg_record_outcome "$1" "$vg_type" 0 "$vg_obstacle"
	elif [ "$vg_type" = manual ]; then
		vg_record_outcome "$1" manual 0 pass
	else
		vg_show_start "$1" "$vg_type" "$vg_group_title"
		vg_start_worker "$1" "$vg_type" "$vg_limit"
	fi
}

# TASKS
vg_have_ended() {
	for vg_needed in $1; do
		vg_is_among "$vg_needed" "$vg_passed_tasks $vg_failed_tasks" || return
	done
}

# TASK TYPE RIVALS. Commands change files. So no command starts while files are being read, and files are not read until
# every command with a lower number has ended. Nor does a command start beside a rival, which may write its `results`.
vg_waits_for_its_turn() {
	[ "$2" != manual ] || return 1
	for vg_worker in $vg_running; do
		case $2,$vg_worker in
			command,*:command:*) vg_is_among "${vg_worker%%:*}" "$3" && return ;;
			command,*) return 0 ;;
			*:command:*) [ "${vg_worker%%:*}" -lt "$1" ] && return ;;
		esac
	done
	[ "$2" != command ] && [ -n "$vg_command_is_waiting" ]
}

# WORD LIST
vg_is_among() { case " $2 " in *" $1 "*) true ;; *) false ;; esac; }

# EVENT, the first word of a line from `events`. Leaves in vg_running the workers that go on.
vg_take_event() {
	vg_look_at_clock
	case $1 in
		tick) vg_cancel_alarm ;;
		no-alarm) vg_broken=scheduler ;;
	esac
	vg_still_running=''
	vg_for_each_worker vg_update_worker
	vg_running=$vg_still_running
}

# TASK TYPE PID START LIMIT. Ends the worker if the event is its report or its time is up, or else keeps it.
vg_update_worker() {
	if [ "$vg_event" = "$1" ]; then
		vg_end_worker "$1" "$2" "$3" "$4" "$vg_reported_outcome"
	elif vg_stop_if_over_limit "$1" "$3" "$4" "$5"; then
		vg_end_worker "$1" "$2" "$3" "$4" timeout
	else
		vg_still_running="$vg_still_running $1:$2:$3:$4:$vg_new_limit"
		[ "$vg_event" != tick ] || vg_check_on_worker "$1" "$2" "$3"
	fi
}

# TASK TYPE MILLISECONDS OUTCOME
vg_record_outcome() {
	echo "$1 $3 $4" >>"$vg_scratch/outcomes" || vg_broken=$1
	case $4 in
		pass | outside) vg_passed_tasks="$vg_passed_tasks $1" ;;
		*) vg_failed_tasks="$vg_failed_tasks $1" ;;
	esac
	case $4 in
		pass | outside | unconfirmed) ;;
		broken) vg_broken=$1 ;;
		*) [ -z "$vg_fail_fast" ] || vg_is_among "$1" "$vg_optional_tasks" || vg_failed_fast=yes ;;
	esac
	vg_show_end "$@"
}
