# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables

# The awk files that decide the run's scope, and those that gather a check's findings.
vg_scope_files='routes changed when'
vg_findings_files=findings

# Before the plan is written, so it may call vg_give.
vg_open_project() { [ -z "$vg_ref" ] || vg_find_changes; }

# After the last check, unless the run was interrupted.
vg_close_project() { :; }

# shellcheck disable=SC2086 # lists of names
vg_survey() { vg_decide routes walk $vg_sifting_files survey; }

# shellcheck disable=SC2086 # lists of names
vg_check_paths() { vg_decide $vg_findings_files paths; }
