# shellcheck shell=sh disable=SC2034,SC2154 # verify.sh sets and reads the variables
vg_runtime_file=${vg_file%/*}/$vg_runtime vg_trouble="this verifier needs its runtime $vg_runtime, which is missing"
[ -f "$vg_runtime_file" ] && [ -r "$vg_runtime_file" ] || exit
vg_trouble="this verifier's runtime $vg_runtime was edited, or is from another export"
vg_has_checksum "$vg_runtime_checksum" <"$vg_runtime_file" || exit
# shellcheck source=/dev/null
. "$vg_runtime_file"
