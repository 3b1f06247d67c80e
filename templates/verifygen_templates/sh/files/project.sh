# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# Opens and closes the project, and starts the awk programs that look at its files. Writes no file itself.

# The awk files that decide the run's scope, that give a check its baseline, and that gather its findings.
vg_scope_files='baseline baseline_file baseline_opening routes changed when'
vg_baseline_files=baseline
vg_findings_files='baseline findings'

# Before the plan is written, so it may call vg_give.
vg_open_project() {
	[ -z "$vg_list" ] || vg_give --listing
	[ -z "$vg_baseline_flag" ] || vg_give --baseline "$vg_baseline_flag"
	[ -z "$vg_baseline_flag" ] || { vg_resolve . && vg_give --callers-folder "$vg_path"; }
	[ -z "$vg_update_baseline" ] || for vg_utility in mkdir mv sort; do vg_need "$vg_utility"; done
	[ -z "$vg_ref" ] || vg_find_changes
}

# After the last check, unless the run was interrupted.
vg_close_project() {
	[ -n "$vg_update_baseline" ] || return 0
	vg_job=$vg_scratch/run
	(export vg_tasks && vg_awk names baseline baseline_file baseline_rewriting) >/dev/null || exit
}

# shellcheck disable=SC2086 # lists of names
vg_survey() { vg_decide routes walk $vg_sifting_files survey; }

# NAME... Has these awk files decide a check on the files that its survey left.
# shellcheck disable=SC2086 # lists of names
vg_inspect() { vg_decide $vg_findings_files "$@"; }

vg_check_paths() { vg_inspect paths; }
