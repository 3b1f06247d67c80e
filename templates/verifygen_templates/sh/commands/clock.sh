# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# The scheduler's clock, and its alarm: a background sleep that then writes "tick" to `events`.
# The file `alarm` holds the id of that sleep, and then "rung". All times are in milliseconds.

# Even with no time limit near, the scheduler looks for workers that were killed, for floods and for live output.
VG_LONGEST_NAP=5000
VG_LONGEST_LIVE_NAP=1000
VG_SHORTEST_NAP=20

vg_alarm='' vg_first_second=''

# Sets vg_now, which counts from about the first call, and vg_clock_step, by which it may be off.
vg_look_at_clock() {
	read -r vg_clock vg_unused </proc/uptime || vg_clock=$(command -p date +%s.%N) || vg_broken=scheduler
	case $vg_clock in
		*.[0-9][0-9]*) vg_fraction=${vg_clock#*.} vg_clock_step=10 ;;
		*) vg_fraction=00 vg_clock_step=1000 ;; # Some dates have no %N.
	esac
	vg_second=${vg_clock%%.*}
	vg_first_second=${vg_first_second:-$vg_second}
	vg_hundredths=${vg_fraction%"${vg_fraction#??}"}
	vg_now=$(((vg_second - vg_first_second) * 1000 + ${vg_hundredths#0} * 10)) # A leading 0 would mean octal.
}

# Makes sure that a tick comes no later than the nearest time limit. An alarm that is due by then is left alone,
# so a row of quick tasks shares one.
vg_set_alarm() {
	if [ -n "$vg_live" ]; then vg_nap=$VG_LONGEST_LIVE_NAP; else vg_nap=$VG_LONGEST_NAP; fi
	vg_for_each_worker vg_shorten_nap
	[ "$vg_nap" -ge "$VG_SHORTEST_NAP" ] || vg_nap=$VG_SHORTEST_NAP
	[ -z "$vg_alarm" ] || [ "$vg_alarm_is_due" -gt "$((vg_now + vg_nap))" ] || return 0
	vg_cancel_alarm
	vg_ring_after "$vg_nap" </dev/null >&8 8>&- 9>&- &
	vg_alarm=$! vg_alarm_is_due=$((vg_now + vg_nap))
}

# TASK TYPE PID START LIMIT
vg_shorten_nap() {
	vg_work_out_time_left "$4" "$5"
	[ "$vg_time_left" -ge "$vg_nap" ] || vg_nap=$vg_time_left
}

# MILLISECONDS. POSIX promises only whole seconds of sleep, so a fraction is asked for last, and may be refused.
vg_ring_after() {
	if [ "$1" -ge 1000 ]; then
		vg_sleep_as_alarm "$(($1 / 1000))"
	else
		vg_padded=$((1000 + $1))
		vg_sleep_as_alarm "0.${vg_padded#1}" || vg_sleep_as_alarm 1
	fi && echo tick && return
	echo no-alarm
}

# SECONDS. If a command kills the sleep, the tick comes early, which does no harm.
vg_sleep_as_alarm() {
	sleep "$1" &
	echo "$!" >"$vg_scratch/alarm"
	wait "$!" || [ $? -gt 128 ] || return
	echo rung >"$vg_scratch/alarm"
}

# An alarm that has rung is not killed: it has ended, and its id may belong to another process by now.
vg_cancel_alarm() {
	[ -n "$vg_alarm" ] || return 0
	read -r vg_sleeper <"$vg_scratch/alarm" || vg_sleeper=''
	[ "$vg_sleeper" = rung ] || kill -KILL "$vg_alarm"
	wait "$vg_alarm"
	if read -r vg_sleeper <"$vg_scratch/alarm" && vg_is_other_process "$vg_sleeper"; then kill -KILL "$vg_sleeper"; fi
	true >"$vg_scratch/alarm"
	vg_alarm=''
}
