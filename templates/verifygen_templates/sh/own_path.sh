# shellcheck shell=sh
case $0 in /*) vg_file=$0 ;; *) vg_file=./$0 ;; esac
while [ -h "$vg_file" ] && vg_link=$({ readlink "$vg_file" || command -p readlink "$vg_file"; } 2>/dev/null); do
	case $vg_link in /*) vg_file=$vg_link ;; *) vg_file=${vg_file%/*}/$vg_link ;; esac
done
