# shellcheck shell=sh disable=SC2086,SC2154 # lists of process ids are split; the parts share their variables

vg_stop_all() {
	[ -n "$vg_ticker" ] || return 0
	for vg_worker in $vg_running; do vg_unpack "$vg_worker"; vg_kill_worker; wait "$vg_its_pid"; done
	[ "$vg_signal$vg_broken" = 0 ] || vg_kill_tree '' "${vg_scratch##*/}/"
	true >"$vg_scratch/over" # in case the signal is lost
	kill "$vg_ticker"; wait "$vg_ticker"
	vg_running='' vg_ticker=''
}

vg_kill_worker() {
	read -r vg_word <"$vg_scratch/$vg_its_task.pid" && vg_is_other || vg_word=''
	vg_kill_tree "$vg_its_pid${vg_word:+ $vg_word -$vg_word}" "${vg_scratch##*/}/$vg_its_task;"
}

# To kill, 0 and -1 mean many.
vg_is_other() { case $vg_word in '' | 0* | 1 | "$$" | *[!0-9]*) false ;; esac; }

# IDS MARKER. Kills those processes and groups, any with the marker in their environment, and all that they
# started. Each is stopped first, so that it cannot start another or lose its children while the rest are found.
vg_kill_tree() {
	vg_doomed='' vg_fresh=$1
	while :; do
		for vg_word in $vg_fresh; do kill -STOP "$vg_word"; done
		vg_doomed="$vg_doomed $vg_fresh" vg_fresh=''
		for vg_word in $(vg_offspring "$2"); do
			vg_word=${vg_word#/proc/} && vg_word=${vg_word%/*}
			vg_is_other || break 2
			case "$vg_doomed $vg_fresh " in *" $vg_word "*) ;; *) vg_fresh="$vg_fresh $vg_word" ;; esac
		done
		[ -n "$vg_fresh" ] || break
	done
	for vg_word in $vg_doomed; do kill -KILL "$vg_word"; done
}

vg_offspring() {
	unset GREP_OPTIONS
	grep -qE '^NSpid:.[0-9]+[^0-9]' /proc/self/status && return # Not our ids.
	if [ -r /proc/self/stat ]; then
		vg_parents=none
		for vg_word in $vg_doomed; do vg_parents="$vg_parents|$vg_word"; done
		set +f
		grep -alE "[)] . ($vg_parents) [^)]*\$" /proc/[0-9]*/stat
		grep -al "$1" /proc/[0-9]*/environ # BusyBox -F ends at NUL.
	else
		ps -A -o pid= -o ppid= | while read -r vg_child vg_word; do
			case "$vg_doomed " in (*" $vg_word "*) echo "$vg_child" ;; esac
		done
	fi
}
