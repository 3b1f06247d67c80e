# shellcheck shell=sh disable=SC2034 # the program reads vg_target
# MAKEFILES SIZE DEFAULT_REPORT TARGET REPORT FLAG...
# Reads the program of SIZE bytes from the comments of the last of MAKEFILES, and runs it with the flags.
# This becomes one line of a recipe: comments are dropped, and each line must be whole without its line feed.

vg_makefile=$1 vg_size=$2 vg_target=$4 vg_report=${5:-$3};
shift 5;
# GNU make joins the names with spaces, and a path may hold spaces too.
until [ -f "$vg_makefile" ] || [ "$vg_makefile" = "${vg_makefile#* }" ]; do vg_makefile=${vg_makefile#* }; done;
vg_extract="sub(/^#[|]/, \"\") { sub(/\\r\$/, \"\"); bytes += length(\$0) + 1; print } END { exit bytes != $vg_size }";
vg_program=$(LC_ALL=C awk "$vg_extract" <"$vg_makefile");
vg_awk_status=$?;
# On a failure the report of an earlier run goes, so that it is not published as that of this one.
if [ "$vg_awk_status" != 0 ]; then
    echo "verify: $vg_makefile is cut off, edited or unreadable, or awk is missing; regenerate it" >&2;
    [ ! -f "$vg_report" ] || [ -h "$vg_report" ] || rm -f -- "$vg_report";
    exit 2;
fi;
# The program is too long to be an argument of `sh -c`. It ends with an exit of its own.
eval "$vg_program";
exit 2
