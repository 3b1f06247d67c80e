# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables

# Each task runs in a background worker, which says how it went on the events pipe. A ticker writes there
# too, so that limits are looked at. vg_running has a word for each worker: TASK:PID:BEGAN:LIMIT:TYPE.

vg_on_interrupt() {
	# shellcheck disable=SC2064 # expanded now
	for vg_word in 1 2 3 15; do trap "vg_signal=$vg_word; $1" "$vg_word"; done
}

# Sets vg_now to the milliseconds since the first call, and vg_slack to how far off that may be.
vg_look_at_clock() {
	vg_slack=10
	read -r vg_now vg_word </proc/uptime || vg_now=$(command -p date +%s.%N) || vg_broken=0
	case $vg_now in *.[0-9][0-9]*) ;; *) vg_now=${vg_now%%.*}.00 vg_slack=1000 ;; esac
	vg_word=${vg_now#*.} vg_now=${vg_now%.*}
	vg_word=1${vg_word%"${vg_word#??}"} vg_epoch=${vg_epoch:-$vg_now}
	vg_now=$(((vg_now - vg_epoch) * 1000 + (vg_word - 100) * 10))
}

vg_tick() {
	vg_word=0.1
	while [ ! -f "$vg_scratch/over" ] && kill -0 "$$"; do
		sleep "$vg_word" &
		trap 'kill "$!"; wait; exit' TERM # No sooner: in zsh, $! starts as 0.
		echo tick
		wait "$!" || { [ "$vg_word" != 1 ] && vg_word=1; } || break
	done
	echo 0 broken
}

vg_load() {
	vg_task=$1 vg_job=$vg_scratch/$1 vg_type=''
	# shellcheck source=/dev/null
	. "$vg_job.sh" && [ -n "$vg_type" ]
}

vg_unpack() {
	IFS=:
	# shellcheck disable=SC2086 # split on purpose
	set -- $1
	unset IFS
	vg_its_task=$1 vg_its_pid=$2 vg_its_start=$3 vg_its_limit=$4 vg_its_type=$5
}

vg_schedule() {
	vg_next=1 vg_waiting='' vg_busy=0 vg_ticks=0 vg_epoch='' vg_broken='' vg_launcher=unknown vg_progress=''
	vg_asked='' vg_ended=''
	[ ! -t 2 ] || [ "${TERM-}" = dumb ] || vg_progress=yes
	{ mkfifo "$vg_scratch/events" && [ -p "$vg_scratch/events" ]; } || vg_die "$vg_trouble"
	# The shell's own remarks on killed jobs go nowhere.
	vg_supervise 8<>"$vg_scratch/events" 9>&2 2>/dev/null || vg_broken=0
	[ -z "$vg_progress" ] || printf '\r\033[K' >&2
	case $vg_signal,$vg_broken in
		0,0) vg_die "could not run the checks: $vg_trouble" ;;
		0,?*) vg_load "$vg_broken"; tail -n 5 "$vg_job.log" >&2; vg_die "could not run $vg_id: $vg_trouble" ;;
	esac
}

vg_supervise() {
	vg_on_interrupt 'echo tick >&8'
	vg_tick </dev/null >&8 8>&- 9>&- &
	vg_ticker=$!
	read -r vg_event <&8 # Until it ticks, its traps are ours.
	while
		vg_start_what_can
		for vg_task in $vg_ended; do vg_keep_output; done
		[ "$vg_signal$vg_stopped$vg_broken" = 0 ] && [ -n "$vg_running" ]
	do
		read -r vg_event vg_outcome <&8
		[ "$vg_signal" = 0 ] || break
		case $vg_event,$vg_outcome in 0,*) vg_broken=0 ;; *,broken) vg_asked='' ;; esac
		vg_look_at_clock
		vg_ticks=$((vg_ticks + 1)) vg_left='' vg_ended=''
		for vg_worker in $vg_running; do
			vg_unpack "$vg_worker"
			vg_has_ended || vg_left="$vg_left $vg_worker"
		done
		vg_running=$vg_left
	done
	trap '' HUP INT QUIT TERM
	vg_stop_all
}

vg_has_ended() {
	if [ "$vg_event" = "$vg_its_task" ]; then
		set -- "$vg_outcome"
	elif [ "$((vg_now - vg_its_start - vg_slack))" -ge "$vg_its_limit" ]; then
		vg_kill_worker; set -- timeout
	elif [ "$vg_event,$vg_its_type,$((vg_ticks % 2))" = tick,command,0 ] && vg_floods "$vg_scratch/$vg_its_task"; then
		vg_kill_worker; set -- flood
	else
		# Its report, if any, comes first. One at a time, or the pipe fills.
		[ -n "$vg_asked" ] || kill -0 "$vg_its_pid" || { vg_asked=yes; echo "$vg_its_task broken" >&8; }
		return 1
	fi
	wait "$vg_its_pid"
	vg_busy=$((vg_busy - 1))
	vg_load "$vg_its_task"
	[ "$vg_type" != command ] || vg_ended="$vg_ended $vg_task"
	vg_settle "$((vg_now - vg_its_start))" "$1"
	return 0
}

# MILLISECONDS OUTCOME, of the loaded task.
vg_settle() {
	echo "$vg_task $1 $2" >>"$vg_scratch/outcomes" || vg_broken=$vg_task
	vg_word=failed
	case $2 in
		pass | outside) vg_word=passed ;;
		broken) vg_broken=$vg_task ;;
		unconfirmed) ;;
		*) [ "$vg_fail_fast,$vg_optional" != yes,0 ] || vg_stopped=yes ;;
	esac
	true >"$vg_job.$vg_word"
}

vg_start_what_can() {
	# shellcheck disable=SC2086 # a list of numbers
	set -- $vg_waiting
	vg_waiting='' vg_command_ahead=''
	while [ "$vg_busy" -lt "$vg_jobs" ] && [ "$vg_signal$vg_stopped$vg_broken" = 0 ]; do
		if [ $# = 0 ]; then
			[ "$vg_next" -le "$vg_tasks" ] || break
			set -- "$vg_next"; vg_next=$((vg_next + 1))
		fi
		if ! vg_load "$1"; then
			vg_broken=0
		elif vg_must_wait; then
			vg_waiting="$vg_waiting $1"
			[ "$vg_type" != command ] || vg_command_ahead=yes
		elif [ -n "$vg_obstacle" ]; then
			vg_settle 0 "$vg_obstacle"
		else
			vg_start
		fi
		shift
	done
	vg_waiting="$vg_waiting $*"
}

# A file check waits for the commands before it, and no command starts while files are being read.
vg_must_wait() {
	for vg_word in $vg_needs; do
		[ ! -f "$vg_scratch/$vg_word.passed" ] || continue
		[ -f "$vg_scratch/$vg_word.failed" ] || return 0
		vg_obstacle=${vg_obstacle:-needs $vg_word}
	done
	[ "$vg_type" != manual ] || return
	for vg_word in $vg_running; do
		case $vg_type,${vg_word##*:} in
			command,command) ;;
			command,*) return 0 ;;
			*,command) [ "${vg_word%%:*}" -gt "$vg_task" ] || return 0 ;;
		esac
	done
	[ "$vg_type" != command ] && [ -n "$vg_command_ahead" ]
}

vg_start() {
	[ "$vg_type,$vg_launcher" != command,unknown ] || vg_choose_launcher
	[ -z "$vg_progress" ] || printf '\r\033[?7l[%s/%s] %s\033[K\033[?7h' "$vg_task" "$vg_tasks" "$vg_id" >&9
	vg_look_at_clock
	{ vg_work; echo "$vg_task ${vg_outcome:-broken}" >&8; } </dev/null >"$vg_job.log" 2>&1 9>&- &
	vg_running="$vg_running $vg_task:$!:$vg_now:$vg_limit:$vg_type" vg_busy=$((vg_busy + 1))
}

vg_work() {
	vg_outcome=''
	cd "$vg_project" && vg_requirements && [ -z "$vg_outcome" ] || return
	case $vg_type in
		manual) vg_outcome=pass ;;
		command) vg_run_command ;;
		survey) vg_survey ;;
		files_*) vg_check_paths ;;
		pattern_*) vg_check_patterns ;;
	esac
}

# The statuses that carry a verdict are ones that no failing awk gives.
vg_decide() {
	vg_awk "$@" &
	echo "$!" >"$vg_job.pid"
	wait "$!"
	case $? in 10) vg_outcome=pass ;; 11) vg_outcome=fail ;; 12) vg_outcome=outside ;; *) vg_outcome=broken ;; esac
	: >"$vg_job.pid"
}
