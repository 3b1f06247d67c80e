# shellcheck shell=sh disable=SC2154 # the parts of the runtime share their variables
# Kills whole trees of processes. Reads /proc, or asks ps.
#
# A process is found in any of three ways, since each can be evaded: it is in the command's process group; its parent
# has been found; or its environment has the marker that command.sh puts into VERIFYGEN_JOBS.
# The marker is the scratch folder's random name, a colon, and "TASK;".
# Only /proc shows markers. Without it, a daemon that has left both its process group and its parent gets away.

# IDS WHOSE. A negative id is a process group. WHOSE is "TASK;", or empty for all the commands of this run.
# Each process is first stopped, so that it can neither start another nor lose its children while the rest are found.
# When no more turn up, all are killed.
vg_kill_tree() {
	vg_doomed='' vg_newly_found=$1
	while :; do
		for vg_process in $vg_newly_found; do kill -STOP "$vg_process"; done
		vg_doomed="$vg_doomed $vg_newly_found"
		vg_find_more "${vg_scratch##*/}:$2" || break
	done
	for vg_process in $vg_doomed; do kill -KILL "$vg_process"; done
}

# MARKER. Sets vg_newly_found. Fails if there is none, or if the list holds init, this shell or a non-number.
vg_find_more() {
	vg_newly_found=''
	for vg_listed in $(vg_list_offspring "$1"); do
		vg_process=${vg_listed#/proc/}
		vg_process=${vg_process%/*}
		vg_is_other_process "$vg_process" || return 1
		vg_is_among "$vg_process" "$vg_doomed $vg_newly_found" || vg_newly_found="$vg_newly_found $vg_process"
	done
	[ -n "$vg_newly_found" ]
}

# ID. Rules out this script and init, and also 0 and -1, with which kill would signal many processes.
vg_is_other_process() { case $1 in '' | 0* | 1 | "$$" | *[!0-9]*) false ;; *) true ;; esac; }

# MARKER. In a subshell, prints the processes that have it or a parent in vg_doomed, as ID or /proc/ID/FILE.
vg_list_offspring() {
	unset GREP_OPTIONS
	if [ ! -r /proc/self/stat ]; then
		ps -A -o pid= -o ppid= | while read -r vg_child vg_parent; do
			if vg_is_among "$vg_parent" "$vg_doomed"; then echo "$vg_child"; fi
		done
	elif ! vg_proc_shows_other_ids; then
		vg_any_parent=none
		for vg_parent in $vg_doomed; do vg_any_parent="$vg_any_parent|$vg_parent"; done
		set +f
		grep -alE "[)] . ($vg_any_parent) [^)]*\$" /proc/[0-9]*/stat # ID (NAME) STATE PARENT ...
		grep -al "$1" /proc/[0-9]*/environ # Not -F, which under BusyBox ends at the first NUL.
	fi
}

# A /proc that belongs to an outer namespace gives this process a second id.
vg_proc_shows_other_ids() { grep -qE '^NSpid:.[0-9]+[^0-9]' /proc/self/status; }
