# shellcheck shell=sh disable=SC2034,SC2086,SC2154 # lists of names are split; the parts share their variables
# What a command's output and result files prove about its tests. Runs in the project's folder.
# Reads TASK.out and TASK.err. The awk programs write TASK.before and TASK.results on the way to TASK.tests.

# Before a command starts. Failing breaks the run.
vg_before_tests() {
	[ "$vg_has_results" = 1 ] || return 0
	vg_decide $vg_walk_files result_files results_before
	[ "$vg_outcome" = pass ]
}

# After it has exited. vg_outcome is pass, fail, broken or "status N"; this may make it fail or broken.
vg_judge_tests() {
	[ "$vg_reads_tests" = 1 ] && [ "$vg_outcome" != broken ] || return 0
	vg_command_outcome=$vg_outcome
	if [ "$vg_has_results" = 1 ]; then
		vg_read_results
		[ "$vg_outcome" = pass ] || return 0
	fi
	vg_candidate_lines | (
		export vg_command_outcome
		vg_awk secrets $vg_baseline_files quotes known_tests summary_rules summary_lines summaries judge
	)
	case $? in
		10) vg_outcome=$vg_command_outcome ;; # notes.awk names these two.
		11) vg_outcome=fail ;;
		*) vg_outcome=broken ;;
	esac
}

vg_read_results() {
	vg_decide secrets names $vg_baseline_files $vg_walk_files $vg_matcher_files transcode \
		quotes known_tests known_names result_files xml junit_cases results
}

# Prints the lines of both streams that a rule may match. A pipeline hides failures, so each stream, and then grep,
# ends with a line that is only a CR, and awk counts those.
vg_candidate_lines() {
	{ vg_in_blocks "$vg_job.out" && vg_in_blocks "$vg_job.err"; } |
		GREP_OPTIONS='' grep -E -f "$vg_scratch/summary_rules.grep" -e "$(printf '[\033\t\r]')" && printf '\r\n'
}

# FILE. grep and awk hold a whole line in memory, so this breaks it after each MiB, between two tabs.
vg_in_blocks() {
	[ -f "$1" ] || return
	[ ! -s "$1" ] || vg_copy_blocks <"$1" || return
	printf '\n\r\n'
}

# Only what dd says on standard error tells a full block from the last.
vg_copy_blocks() {
	while :; do
		vg_dd_said=$({ { dd bs=1048576 count=1 || echo failed >&2; } | tr '\r\t\000' '\n  ' >&3; } 2>&1) || return
		case $vg_dd_said in
			*failed*) return 1 ;;
			*'1+0 records out'*) printf '\t\n\t' ;;
			*'records out'*) return 0 ;;
			*) return 1 ;;
		esac
	done 3>&1
}
