# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# Writes run.ending, has awk make the reports in the scratch folder, and sends them where the flags say.

# Sets vg_verdict to the exit status.
vg_publish() {
	vg_job=$vg_scratch/run
	if [ -n "$vg_list" ] && [ "$vg_format" = junit ]; then vg_format=terminal; fi
	vg_look_at_terminal
	vg_look_at_actions
	vg_describe_ending >"$vg_job.ending"
	vg_make_reports || vg_die "$SAY_CANNOT_REPORT" "$vg_trouble"
	[ -z "$vg_junit" ] || vg_send junit "$vg_junit"
	[ -z "$vg_json" ] || vg_send json "$vg_json"
	[ ! -f "$vg_job.summary" ] || cat "$vg_job.summary" >>"$GITHUB_STEP_SUMMARY"
	vg_send "$vg_format" "$vg_output"
}

vg_look_at_terminal() {
	vg_colour='' vg_rows_and_columns=''
	[ -t 1 ] || return 0
	if [ -z "$vg_output" ] && [ -z "${NO_COLOR-}" ] && [ "${TERM-}" != dumb ]; then vg_colour=yes; fi
	{ vg_rows_and_columns=$(stty size <&3 2>/dev/null); } 3>&1
}

# The token that suspends workflow commands is made after the checks have run, so that none of them can know it.
vg_look_at_actions() {
	vg_report_token='' vg_workspace='' vg_summary=''
	[ "${GITHUB_ACTIONS-}" = true ] || return 0
	vg_report_token=$(mktemp "$vg_scratch/verifygen-XXXXXXXXXXXXXXXX") || vg_die "$vg_trouble"
	vg_resolve "${GITHUB_WORKSPACE:-$vg_project}"
	vg_workspace=$vg_path vg_summary=${GITHUB_STEP_SUMMARY:+summary}
}

vg_describe_ending() {
	with --formats "$vg_format" "${vg_junit:+junit}" "${vg_json:+json}" "$vg_summary"
	with --output "$vg_output"
	with --list "$vg_list"
	with --live "$vg_live"
	with --quiet "$vg_quiet"
	[ "$vg_project" -ef . ] || with --elsewhere
	with --signal "$vg_signal"
	with --failed-fast "$vg_failed_fast"
	with --commit "$vg_commit"
	with --colour "$vg_colour"
	with --columns "${vg_rows_and_columns#* }"
	with --token "${vg_report_token##*/}"
	with --workspace "$vg_workspace"
	with end
}

vg_make_reports() {
	vg_awk_with_messages report && [ ! -f "$vg_scratch/not-linked" ] &&
		read -r vg_verdict <"$vg_job.verdict" &&
		case $vg_verdict in [0-9]*) true ;; *) false ;; esac
}

# FORMAT FILE. Without a file, to standard output.
vg_send() {
	if [ -n "$2" ]; then vg_deliver "$vg_job.$1" >"$2"; else vg_deliver "$vg_job.$1"; fi && return
	vg_clear_reports # The others would give an exit code that is no longer true.
	vg_die "$SAY_CANNOT_WRITE_REPORT" "${2:-$SAY_STANDARD_OUTPUT}"
}
