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

# For the loaded worker. Succeeds if it has killed the worker.
vg_stop_if_over_limit() {
	vg_work_out_time_left
	[ "$vg_time_left" -le 0 ] || return 1
	if vg_worker_is_gone; then
		return 1 # Its report is on the way.
	elif vg_command_is_running; then
		vg_stop_command timeout
	elif [ -s "$vg_worker_job.lingers" ]; then
		: >"$vg_worker_job.lingers" # The command ended in time, and waiting for its output is not held against it.
	else
		vg_kill_worker
		return 0
	fi
	vg_worker_limit=$((vg_now - vg_worker_start + VG_TIME_FOR_TRAILING_OUTPUT))
	return 1
}

# Sets vg_time_left for the loaded worker. A coarse clock errs in its favour.
vg_work_out_time_left() { vg_time_left=$((vg_worker_limit + vg_clock_step - (vg_now - vg_worker_start))); }

vg_command_is_running() { [ -s "$vg_worker_job.shell" ] && [ ! -f "$vg_worker_job.killed" ]; }

# OUTCOME. Kills the command of the loaded worker.
vg_stop_command() {
	[ -f "$vg_worker_job.killed" ] || echo "$1" >"$vg_worker_job.killed" || vg_broken=$vg_worker_task
	vg_kill_task ''
}

vg_kill_worker() { vg_kill_task "$vg_worker_pid"; }

# IDS. Kills these, and the command or awk that the loaded worker waits for, with its process group.
vg_kill_task() {
	vg_roots=$1
	for vg_pid_file in "$vg_worker_job.shell" "$vg_worker_job.pid"; do
		if read -r vg_awaited <"$vg_pid_file" && vg_is_other_process "$vg_awaited"; then
			vg_roots="$vg_roots $vg_awaited -$vg_awaited"
		fi
	done
	vg_kill_tree "$vg_roots" "$vg_worker_task;"
}
