# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# What a command's output and result files prove about its tests. Runs in the project's folder.
# Reads TASK.out and TASK.err. The awk programs write TASK.before and TASK.results on the way to TASK.tests.

VG_LITTLE_OUTPUT=32768 # Up to so many bytes, awk reads a stream sooner than grep compiles the rules.

# Before a command with `results` starts. Failing breaks the run.
vg_before_tests() {
	vg_decide results_before
	[ "$vg_outcome" = pass ]
}

# After it has exited. vg_outcome is pass, fail, broken or "status N"; this may make it fail or broken.
vg_judge_tests() {
	[ "$vg_outcome" != broken ] || return 0
	[ -s "$vg_job.out" ] || [ -s "$vg_job.err" ] || [ "$vg_may_need_count" = 1 ] || return 0
	export vg_command_outcome="$vg_outcome"
	if [ "$vg_has_results" = 1 ]; then
		vg_decide read_results
		[ "$vg_outcome" = pass ] || return 0
	fi
	vg_candidate_lines summary_rules.grep | (vg_awk judge_tests) # ksh would run a pipeline's last stage itself.
	vg_take_verdict "$?"
	if [ -f "$vg_job.runners" ]; then
		vg_candidate_lines listing_rules.grep | (vg_awk list_tests)
		[ "$?" = 10 ] || vg_outcome=broken
	fi
	[ "$vg_knows_tests" = 1 ] && [ "$vg_outcome" != broken ] || return 0
	(vg_awk known_tests)
	vg_take_verdict "$?"
}

# STATUS of an awk program. notes.awk names the first two.
vg_take_verdict() {
	case $1 in
		10) vg_outcome=$vg_command_outcome ;;
		11) vg_outcome=fail ;;
		*) vg_outcome=broken ;;
	esac
}

# RULES. Prints at least the lines of both streams that a rule may match. A pipeline hides failures, so each stream,
# and then the whole, ends with a line that is only a CR, and awk counts those.
vg_candidate_lines() {
	vg_measure_streams "$vg_job"
	if vg_output_is_long && vg_grep_reads_bytes; then
		# As one regex, which BusyBox tries a hundred times faster than a list. Lines with codes or marks all pass.
		vg_any_rule=$(tr -s '\n' '|' <"$vg_scratch/$1") || return
		vg_both_streams | GREP_OPTIONS='' grep -E -e "$vg_any_rule$(printf '[\033\t\r]')"
	else
		vg_both_streams
	fi && printf '\r\n'
}

vg_output_is_long() { [ "$vg_out_size" -gt "$VG_LITTLE_OUTPUT" ] || [ "$vg_err_size" -gt "$VG_LITTLE_OUTPUT" ]; }

# ugrep does not: it drops a CR, and no bracket of its matches a byte beyond ASCII.
vg_grep_reads_bytes() { [ "$(printf '\377\n\r\n' | GREP_OPTIONS='' grep -c -E '^[^ -~]$')" = 2 ]; }

vg_both_streams() { vg_in_blocks "$vg_job.out" && vg_in_blocks "$vg_job.err"; }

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
