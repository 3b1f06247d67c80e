# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# How a task that is over its time limit is stopped. Reads TASK.shell, TASK.pid and TASK.lingers; writes TASK.killed.
#
# The alarm (clock.sh) wakes the scheduler when the nearest limit is up. For each worker that is over its own:
#
#   - If a command is still running, it is killed with all that it started. Its worker is spared, and gets a little
#     more time to store the last of the output. It then reports as usual, but TASK.killed decides the outcome.
#   - If the command has exited and only its trailing output is awaited, the worker gets the same further time.
#   - In every other case, and if that further time runs out too, the worker is killed with all that it started.
#
# vg_kill_tree, in processes.sh, does the killing: STOP until it has found them all, then KILL. There is no TERM first.

# Milliseconds: a little more than capture.sh waits for output that trails a command.
VG_TIME_FOR_TRAILING_OUTPUT=6000

# TASK PID START LIMIT. Succeeds if it has killed the worker. Otherwise it sets vg_new_limit.
vg_stop_if_over_limit() {
	vg_new_limit=$4
	vg_work_out_time_left "$3" "$4"
	[ "$vg_time_left" -le 0 ] || return 1
	if ! kill -0 "$2"; then
		return 1 # Its report is on the way.
	elif [ -s "$vg_scratch/$1.shell" ] && [ ! -f "$vg_scratch/$1.killed" ]; then
		vg_stop_command "$1" timeout
	elif [ -s "$vg_scratch/$1.lingers" ]; then
		: >"$vg_scratch/$1.lingers" # The command ended in time, and waiting for its output is not held against it.
	else
		vg_kill_task "$1" "$2"
		return 0
	fi
	vg_new_limit=$((vg_now - $3 + VG_TIME_FOR_TRAILING_OUTPUT))
	return 1
}

# START LIMIT. Sets vg_time_left. With a coarse clock, a task gets more time and never less.
vg_work_out_time_left() { vg_time_left=$(($2 + vg_clock_step - (vg_now - $1))); }

# TASK OUTCOME. Kills its command, and spares its worker.
vg_stop_command() {
	[ -f "$vg_scratch/$1.killed" ] || echo "$2" >"$vg_scratch/$1.killed" || vg_broken=$1
	vg_kill_task "$1" ''
}

# TASK TYPE PID
vg_kill_worker() { vg_kill_task "$1" "$3"; }

# TASK IDS. Kills these, and the command or awk that the task's worker waits for, with its process group.
vg_kill_task() {
	vg_roots=$2
	for vg_pid_file in "$vg_scratch/$1.shell" "$vg_scratch/$1.pid"; do
		if read -r vg_awaited <"$vg_pid_file" && vg_is_other_process "$vg_awaited"; then
			vg_roots="$vg_roots $vg_awaited -$vg_awaited"
		fi
	done
	vg_kill_tree "$vg_roots" "$1;"
}
