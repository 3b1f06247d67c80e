# shellcheck shell=sh disable=SC2034,SC2154 # launch.sh sets vg_makefile and vg_report, and verify.sh reads vg_home
# Gets ready for verify.sh: makes the report's folder, and says where to look for the spec from.
case $vg_report in ?*/*) mkdir -p -- "${vg_report%/*}/" || exit 2 ;; esac
case $vg_makefile in */*) vg_home=${vg_makefile%/*}/ ;; *) vg_home=. ;; esac
# A check that runs another verify.mk must not inherit these.
unset VERIFY_FLAGS VERIFY_JUNIT MAKEOVERRIDES vg_program
set -- --junit="$vg_report" "$@"
