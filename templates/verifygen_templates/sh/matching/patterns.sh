# shellcheck shell=sh disable=SC2034,SC2086,SC2154 # lists of names are split; the parts share their variables

# The awk files with which a survey rules files out, and those of the matcher.
vg_sifting_files='grep sift'
vg_matcher_files='text matcher registers unicode'

vg_check_patterns() { vg_decide $vg_findings_files grep $vg_matcher_files scan; }
vg_check_output() { vg_decide $vg_matcher_files output; }
