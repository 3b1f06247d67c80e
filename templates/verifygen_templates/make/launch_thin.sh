# shellcheck shell=sh
# MAKEFILES STEM REPORT FLAG... Runs the STEM.sh that lies beside the last of MAKEFILES.
# This becomes one line of a recipe, so a comment must have a line of its own.

vg_makefile=$1 vg_stem=$2 vg_report=${3:-$2-report.xml}; shift 3
# GNU make joins the names with spaces, and a path may hold spaces too.
until [ -f "$vg_makefile" ] || [ "$vg_makefile" = "${vg_makefile#* }" ]; do vg_makefile=${vg_makefile#* }; done
case $vg_makefile in */*) vg_script=${vg_makefile%/*}/$vg_stem.sh ;; *) vg_script=./$vg_stem.sh ;; esac
# An empty script would exit 0.
[ -s "$vg_script" ] || { echo "verify: $vg_script is missing or empty; export it again" >&2; exit 2; }
case $vg_report in ?*/*) mkdir -p -- "${vg_report%/*}/" || exit 2 ;; esac
# A check that runs another verify.mk must not inherit these.
unset VERIFY_FLAGS VERIFY_JUNIT MAKEOVERRIDES
exec /bin/sh "$vg_script" --locked --junit="$vg_report" "$@"
