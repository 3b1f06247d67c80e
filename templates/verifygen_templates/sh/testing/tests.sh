# shellcheck shell=sh disable=SC2154 # the parts of the runtime share their variables

# In the worker and the project folder, before a command starts. Failing breaks the run.
vg_before_tests() { :; }

# After it has exited. vg_outcome is pass, fail, broken or "status N"; this may make it fail or broken.
vg_judge_tests() {
	case $vg_outcome,$vg_kind in pass,test | pass,lint | pass,typecheck | pass,build) ;; *) return ;; esac
	vg_outcome=broken
	vg_read_contradiction "$vg_kind" "$vg_job.out" "$vg_job.err" >"$vg_job.said" && read -r vg_word <"$vg_job.said" &&
		if [ "$vg_word" = none ] || [ "$vg_inferred" = 1 ]; then vg_outcome=pass; else vg_outcome=fail; fi
}
