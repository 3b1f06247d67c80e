# shellcheck shell=sh disable=SC2016,SC2034,SC2154 # quoted text is for /bin/sh; the parts share their variables
# In a worker: runs the task's command, and sets vg_outcome. While the command's shell runs, TASK.shell holds
# its id. Its output goes to TASK.out and TASK.err, by way of capture.sh.

vg_run_command() {
	vg_best_outcome=pass
	[ "$vg_takes_files" = 0 ] || vg_choose_files "$vg_cwd" || return
	[ "$vg_has_results" = 0 ] || vg_before_tests || return
	vg_outcome='' # Until the command has been judged.
	vg_start_copiers
	vg_start_apart vg_with_its_variables
	wait "$!"
	vg_command_status=$?
	vg_shell_has_started || return
	: >"$vg_job.shell"
	vg_wait_for_copiers
	vg_copying_status=$?
	if [ -s "$vg_job.killed" ]; then
		read -r vg_outcome <"$vg_job.killed"
	elif vg_has_flooded; then
		vg_kill_tree '' "$vg_task;"
		vg_outcome=flood
	elif [ "$vg_copying_status" = 0 ]; then
		vg_judge_command
		[ "$vg_outcome" != pass ] || vg_outcome=$vg_best_outcome
	fi
}

# A shell with a syntax error on its first line writes no id. It has started all the same, if the launcher works.
vg_shell_has_started() { [ -s "$vg_job.shell" ] || { [ "$vg_command_status" != 0 ] && vg_launcher_works; }; }

# NAME=VALUE... Becomes the command. vg_with_its_variables, in TASK.sh, calls this with the check's `env`.
vg_exec_command() {
	exec >>"$vg_job.out-pipe" 2>>"$vg_job.err-pipe" 8>&-
	cd -P "./$vg_cwd" || exit
	vg_restore_shell
	# The caller's locale comes back last, as it is slow to load.
	[ -z "$vg_locale" ] || set -- "LC_ALL$vg_locale" "$@"
	unset vg_locale
	set -- "VERIFYGEN_SCRATCH=$vg_scratch" "$@"
	# shellcheck disable=SC2086 # programs and flags
	set -- $vg_detach $vg_env -u LC_ALL "$@" "VERIFYGEN_JOBS=${VERIFYGEN_JOBS-}${vg_scratch##*/}:$vg_task;"
	vg_restore_options
	# The id is the proof that a shell did start. It is written on the command's first line, to keep line numbers true.
	exec "$@" /bin/sh -c 'echo $$ >&7; exec 7>&-; '"$vg_command" 7>>"$vg_job.shell"
}

vg_restore_shell() {
	trap - INT QUIT
	[ -n "$vg_uses_job_control" ] || return 0
	set +m
	trap '' TTIN TTOU # Reading the terminal from another process group then fails, and does not stop the command.
}

# Where the caller has exported SHELLOPTS, bash hands its options on, so they must be the caller's again.
vg_restore_options() {
	set +f
	for vg_option in e f u C; do
		case $vg_options in *"$vg_option"*) set "-$vg_option" ;; esac
	done
}

vg_judge_command() {
	if [ "$vg_asserts" = 1 ] || [ "$vg_reads_tests" = 1 ]; then vg_output_is_believable || return; fi
	# For a command that a signal has killed, ksh counts from 256 and yash from 384, where others count from 128.
	[ "$vg_command_status" -le 255 ] || vg_command_status=$((128 + vg_command_status % 128))
	if [ "$vg_command_status" != 0 ]; then
		vg_outcome="status $vg_command_status"
	elif [ "$vg_asserts" = 1 ]; then
		vg_check_output
	else
		vg_outcome=pass
	fi
	[ "$vg_reads_tests" = 0 ] || vg_judge_tests
}
