# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# Opens and closes the project, and starts the awk programs that look at its files.
# Writes `commit`. Under --staged, it reads staged.sh and TASK.copy, and makes the folder TASK.staged.

# Before the plan is written, so it may call vg_give.
vg_open_project() {
	vg_drop_hook_variables
	[ -z "$vg_list" ] || vg_give --listing
	[ -z "$vg_log_dir" ] || vg_give --logs "$vg_log_dir"
	[ -z "$vg_baseline_flag" ] || vg_give --baseline "$vg_baseline_flag"
	case $vg_baseline_flag in # Standard input is read only if it holds the baseline.
		/dev/stdin | /dev/fd/0) vg_opening_input=/dev/stdin ;;
		*) vg_opening_input=/dev/null ;;
	esac
	[ -z "$vg_baseline_flag$vg_log_dir" ] || { vg_resolve . && vg_give --callers-folder "$vg_path"; }
	[ -z "$vg_staged" ] || vg_need mkdir
	[ -z "$vg_update_baseline" ] || for vg_utility in cp mkdir mv sort; do vg_need "$vg_utility"; done
	vg_commit_finder=''
	vg_may_be_in_repository "$vg_project" || return 0
	vg_give --in-repository
	if [ -n "$vg_json" ] || [ "$vg_format" = json ]; then vg_ask_for_commit; fi
}

# FOLDER, with a slash at its end. Decided without git, so that a run outside any repository starts none.
vg_may_be_in_repository() {
	while [ -z "${GIT_DIR+set}" ] && [ ! -e "$1.git" ]; do
		[ "$1" != / ] || return 1
		set -- "${1%/*/}/"
	done
}

# git works while the checks are being selected.
vg_ask_for_commit() {
	git -C "$vg_project" rev-parse --quiet --verify HEAD 2>/dev/null >"$vg_scratch/commit" &
	vg_commit_finder=$!
}

# Sets vg_commit, before any command can move HEAD.
vg_take_commit() {
	if [ -n "$vg_commit_finder" ] && wait "$vg_commit_finder"; then read -r vg_commit <"$vg_scratch/commit"; fi
}

# After the last check, unless the run was interrupted.
vg_close_project() {
	[ -n "$vg_update_baseline" ] || return 0
	vg_job=$vg_scratch/run
	(export vg_tasks && vg_awk_with_messages update_baseline) || exit
}

vg_survey() {
	[ -z "$vg_staged" ] || vg_enter_copy "$vg_job.staged" || return
	vg_decide survey
}

# PROGRAM. Has this awk program decide a check on the files that its survey left.
vg_check_files() {
	if [ -s "$vg_job.result" ]; then # The survey writes it only if sifting alone has shown that the check passes.
		vg_outcome=pass
	elif [ ! -f "$vg_job.copy" ] || { read -r vg_copy <"$vg_job.copy" && vg_enter_copy "$vg_scratch/$vg_copy"; }; then
		vg_decide "$1"
	fi
}

# FOLDER. Enters the project's place in a copy of what is staged.
vg_enter_copy() {
	# shellcheck source=/dev/null
	. "$vg_scratch/staged.sh" && mkdir -p "$1/$vg_prefix" && cd "$1/$vg_prefix" || return
}
