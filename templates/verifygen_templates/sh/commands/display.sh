# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# What standard error shows while tasks run: live output, or else one line of progress on a terminal.
#
# A scheduler that waited for a slow reader would miss its time limits. So it writes live output to the files live.1,
# live.2 and so on, and a background process sends one for each line in the pipe `display`. Descriptor 9 is that pipe,
# or else standard error. A failed write to standard error is ignored.
#
# In GitHub Actions a line that starts with :: or holds ##[ is a workflow command. So every line of output gets a
# prefix there, and ##[ gets a space.

vg_open_display() {
	vg_shows_progress='' vg_shows_groups='' vg_group_is_open='' vg_ended_checks=0
	if [ "${GITHUB_ACTIONS-}" = true ]; then
		[ "$vg_jobs" -gt 1 ] || vg_shows_groups=yes # They cannot overlap.
	elif [ -z "$vg_live" ] && [ -t 2 ] && [ "${TERM-}" != dumb ]; then
		vg_shows_progress=yes
	fi
}

vg_close_display() { [ -z "$vg_shows_progress" ] || printf '\r\033[K' >&2; }

vg_start_sender() {
	[ -n "$vg_live" ] || return 0
	vg_live_number=1
	vg_send_live_output <"$vg_scratch/display" >&9 8>&- 9>&- &
	vg_sender=$!
	exec 9<>"$vg_scratch/display"
}

vg_send_live_output() {
	trap '' HUP INT QUIT TERM # An interrupted run shows its last output too.
	while read -r vg_request && [ -z "$vg_request" ]; do
		vg_deliver "$vg_scratch/live.$vg_live_number"
		true >"$vg_scratch/live.$vg_live_number"
		vg_live_number=$((vg_live_number + 1))
	done
}

vg_flush_live_output() {
	[ -n "$vg_live" ] && [ -s "$vg_scratch/live.$vg_live_number" ] || return 0
	echo >&9
	vg_live_number=$((vg_live_number + 1))
}

vg_stop_sender() {
	[ -n "$vg_live" ] || return 0
	vg_flush_live_output
	echo end >&9
	wait "$vg_sender" || :
}

# TASK TYPE GROUP_TITLE
vg_show_start() {
	[ -n "$vg_shows_progress$vg_live" ] || return 0
	vg_read_names "$1"
	if [ -n "$vg_shows_progress" ]; then
		# Line wrapping is off meanwhile, so that the next one overwrites it all.
		printf '\r\033[?7l[%s/%s] %s\033[K\033[?7h' "$((vg_ended_checks + 1))" "$vg_selected_checks" "$vg_id" >&9
	elif [ -n "$vg_shows_groups" ] && [ "$2" = command ]; then
		vg_group_is_open=yes
		vg_show_line "::group::$3"
	elif [ "$2" != survey ]; then
		vg_show_line "$SAY_LIVE_START" "$vg_id"
	fi
}

# TASK TYPE MILLISECONDS OUTCOME
vg_show_end() {
	[ "$2" != survey ] || return 0
	vg_ended_checks=$((vg_ended_checks + 1))
	[ -n "$vg_live" ] || return 0
	[ -z "$vg_group_is_open" ] || vg_show_line ::endgroup::
	vg_group_is_open=''
	case $4 in
		broken) return ;;
		pass) vg_shown_status=PASS ;;
		outside | unconfirmed | given-up) vg_shown_status=SKIP ;;
		blocked | needs* | unmet*) vg_shown_status=BLOCKED ;;
		*) vg_shown_status=FAIL ;;
	esac
	vg_read_names "$1"
	vg_show_line "$SAY_LIVE_END" "$vg_shown_status" "$vg_id" "$(($3 / 1000)).$(($3 / 100 % 10))$(($3 / 10 % 10))"
}

# SENTENCE [VALUE]...
vg_show_line() {
	vg_fill "$@"
	printf '%s\n' "$vg_sentence" >>"$vg_scratch/live.$vg_live_number"
}

# TASK
vg_show_last_output() {
	[ -n "$vg_live" ] || return 0
	vg_measure_streams "$vg_scratch/$1"
	vg_show_new_output "$1" last
}

# TASK [last]. After vg_measure_streams. Only the last call shows a line that has no end.
vg_show_new_output() {
	[ -n "$vg_live" ] && [ "$vg_sizes" != '0 0' ] && [ ! -f "$vg_scratch/$1.enough" ] || return 0
	vg_read_names "$1"
	(vg_is_last=${2-} && export vg_is_last vg_sizes vg_id vg_jobs && vg_stream_awk live_output "$1") \
		</dev/null >>"$vg_scratch/live.$vg_live_number" 8>&- 9>&-
}
