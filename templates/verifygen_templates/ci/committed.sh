# shellcheck shell=sh disable=SC2154 # the job sets vg_script
# Part of a thin job's script. Ends the job unless the file vg_script is there. An empty script would exit 0.

[ -s "$vg_script" ] || { echo "verify: $vg_script is missing or empty; export it, and commit it" >&2; exit 2; }
