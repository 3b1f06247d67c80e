# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# In a worker: chooses the files of a command that has {files}. Its script is then TASK.runs.

# CWD. Succeeds if there is something to run, and sets vg_best_outcome. Otherwise vg_outcome is the task's.
vg_choose_files() {
	vg_outcome=''
	vg_resolve "$vg_project$1" && vg_survey && [ "$vg_outcome" = pass ] || return
	vg_outcome=''
	cd "$vg_project" || return
	export vg_commands_folder="$vg_path"
	vg_decide file_arguments
	unset vg_commands_folder
	vg_best_outcome=$vg_outcome
	[ "$vg_outcome" != broken ] && [ -f "$vg_job.runs" ]
}
