# shellcheck shell=sh disable=SC2016,SC2034,SC2154 # quoted text is for other programs; the parts share their variables
# Before the first task: makes the pipes and the folder for logs, and learns how to start commands.
#
# A command needs a process group of its own, so that `kill 0` stays inside it and a timeout finds its orphans.
# The first of these that works gives it one: setsid; job control, which only bash and the Korn shells have in a
# background job; perl.

vg_has_commands='' vg_uses_job_control=''

# PIPES
vg_prepare_commands() {
	# shellcheck disable=SC2086 # a list of names
	(cd "$vg_scratch" && exec mkfifo events display $1) && [ -p "$vg_scratch/events" ] || return
	[ -z "$vg_log_dir" ] || vg_need mkdir
	[ -z "$vg_log_dir" ] || vg_make_log_folder || vg_die "$SAY_CANNOT_LOG" "$vg_log_dir"
	[ -n "$1" ] || return 0
	vg_has_commands=yes
	[ -z "$vg_commit_index" ] || vg_wrap_git "$vg_commit_index" "$vg_scratch/commit-index" || return
	vg_choose_env >/dev/null 2>&1 || vg_die "$SAY_UTILITY_NEEDED" env
	vg_choose_detach >/dev/null 2>&1
}

# Sets vg_env, the words that start a program with other variables.
# `&` leaves INT and QUIT ignored, which most shells cannot undo; GNU's env can, and perl.
vg_choose_env() {
	for vg_candidate in 'env --default-signal=INT,QUIT' '/usr/bin/env --default-signal=INT,QUIT' env /usr/bin/env; do
		vg_env=$vg_candidate # In yash, the variable of a loop ends with the function.
		$vg_env -u LC_ALL && return
	done
	return 1
}

# Sets vg_detach, the words that start a program in a process group of its own, or else vg_uses_job_control.
vg_choose_detach() {
	for vg_setsid in setsid /usr/bin/setsid; do
		vg_detach=$vg_setsid
		command -v "$vg_detach" && return
	done
	if [ -n "${BASH_VERSION-}${KSH_VERSION-}" ]; then
		vg_uses_job_control=yes
	else
		for vg_perl in perl /usr/bin/perl; do
			vg_detach=$vg_perl' -e setpgrp;@SIG{INT,QUIT,TTIN,TTOU}=(DEFAULT,DEFAULT,IGNORE,IGNORE);exec@ARGV;exit+127'
			command -v "$vg_perl" && vg_launcher_works && return
		done
	fi
	vg_detach=''
}

# shellcheck disable=SC2086 # programs and flags
vg_launcher_works() { [ "$($vg_detach $vg_env /bin/sh -c 'echo works' </dev/null)" = works ]; }

# FUNCTION. Runs it in the background, where it is to exec $vg_detach. $! is its id.
vg_start_apart() {
	[ -z "$vg_uses_job_control" ] || set -m
	"$1" &
	[ -z "$vg_uses_job_control" ] || set +m
}
