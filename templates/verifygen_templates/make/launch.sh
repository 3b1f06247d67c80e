# shellcheck shell=sh disable=SC2034 # the program reads vg_target
# MAKEFILES CHECKSUM DEFAULT_REPORT TARGET REPORT FLAG...
# Reads the program from the comments of the last of MAKEFILES, and runs it with the flags if it has the checksum.
# This becomes one line of a recipe, so a comment must have a line of its own.

vg_makefile=$1 vg_checksum=$2 vg_target=$4 vg_report=${5:-$3}
shift 5
# GNU make joins the names with spaces, and a path may hold spaces too.
until [ -f "$vg_makefile" ] || [ "$vg_makefile" = "${vg_makefile#* }" ]; do vg_makefile=${vg_makefile#* }; done
vg_program=$(LC_ALL=C awk "sub(/^#[|]/, \"\") { sub(/\\r\$/, \"\"); print }" <"$vg_makefile") || vg_program=
printf "%s\n" "$vg_program" | vg_has_checksum "$vg_checksum" || {
    echo "verify: $vg_makefile is cut off, edited or unreadable, or awk or cksum is missing" >&2
    awk "/^# To regenerate it/ { print; getline; print; exit }" <"$vg_makefile" >&2
    # The report of an earlier run must not be published as that of this one.
    if [ -f "$vg_report" ] && [ ! -h "$vg_report" ] && grep -q "^<testsuites " <"$vg_report"; then rm -f -- "$vg_report"; fi
    exit 2
}
# The program is too long to be an argument of `sh -c`. It ends with an exit of its own.
eval "$vg_program"
exit 2
