# shellcheck shell=sh disable=SC2034,SC2154 # verify.sh sets and reads the variables
case $0 in /*) vg_file=$0 ;; *) vg_file=./$0 ;; esac
while [ -h "$vg_file" ] && vg_link=$({ readlink "$vg_file" || command -p readlink "$vg_file"; } 2>/dev/null); do
	case $vg_link in /*) vg_file=$vg_link ;; *) vg_file=${vg_file%/*}/$vg_link ;; esac
done
vg_file=${vg_file%/*}/$vg_runtime vg_trouble="this verifier needs its runtime $vg_runtime, which is missing"
[ -f "$vg_file" ] && [ -r "$vg_file" ] || exit
vg_trouble="this verifier's runtime $vg_runtime was edited, or is from another export"
vg_has_checksum "$vg_runtime_checksum" <"$vg_file" || exit
# shellcheck source=/dev/null
. "$vg_file"
