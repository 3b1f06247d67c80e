# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables

# FORMAT FILE
vg_send() {
	if [ -n "$2" ]; then cat "$vg_job.$1" >"$2"; else cat "$vg_job.$1"; fi && return
	vg_clear_reports # The others would give an exit code that is no longer true.
	vg_die "cannot write the report ${2:-to standard output}"
}

# Has awk write the reports, and sends them on. Sets vg_verdict.
vg_publish() {
	vg_job=$vg_scratch/run vg_colour='' vg_size='' vg_token=''
	[ "$vg_list,$vg_format" != yes,junit ] || vg_format=terminal
	if [ -t 1 ]; then
		[ -n "$vg_output${NO_COLOR-}" ] || [ "${TERM-}" = dumb ] || vg_colour=yes
		{ vg_size=$(stty size <&3 2>/dev/null); } 3>&1
	fi
	if [ "${GITHUB_ACTIONS-}" = true ]; then
		# Made after the checks have run, so that none of them can know it.
		vg_token=$(mktemp "$vg_scratch/verifygen-XXXXXXXXXXXXXXXX") || vg_die "$vg_trouble"
		vg_resolve "${GITHUB_WORKSPACE:-$vg_project}"
	fi
	{
		with --formats "$vg_format" "${vg_junit:+junit}" "${vg_json:+json}" \
			"${vg_token:+${GITHUB_STEP_SUMMARY:+summary}}"
		with --output "$vg_output"; with --list "$vg_list"; with --signal "$vg_signal"; with --stopped "$vg_stopped"
		with --colour "$vg_colour"; with --columns "${vg_size#* }"; with --token "${vg_token##*/}"
		with --workspace "$vg_path"; with end
	} >"$vg_job.ending"
	# shellcheck disable=SC2086 # a list of names
	vg_verdict=$(vg_print_captured | vg_awk $vg_captured_files outcomes terminal formats actions report) &&
		read -r vg_verdict <"$vg_job.verdict"
	case $?,$vg_verdict in 0,[0-9]*) ;; *) vg_die "could not make the reports: $vg_trouble" ;; esac
	[ -z "$vg_junit" ] || vg_send junit "$vg_junit"
	[ -z "$vg_json" ] || vg_send json "$vg_json"
	[ ! -f "$vg_job.summary" ] || cat "$vg_job.summary" >>"$GITHUB_STEP_SUMMARY"
	vg_send "$vg_format" "$vg_output"
}

# Removes old reports, and learns before any check runs whether new ones can be written.
vg_clear_reports() {
	for vg_file in "$vg_output" "$vg_junit" "$vg_json"; do
		[ -n "$vg_file" ] || continue
		if [ -f "$vg_file" ] || [ -d "$vg_file" ] || [ ! -e "$vg_file" ]; then
			true 2>/dev/null >"$vg_file"
		else
			[ -w "$vg_file" ] # Opening a pipe would end its reader's input.
		fi || vg_refuse "cannot write the report $vg_file"
		[ ! -f "$vg_file" ] || [ -h "$vg_file" ] || rm -f -- "$vg_file" 2>/dev/null
		vg_resolve "${vg_file%"${vg_file##*/}"}" && vg_give --report "$vg_path${vg_file##*/}"
	done
}
