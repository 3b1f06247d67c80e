# shellcheck shell=sh disable=SC2154 # the job sets the variables
# Part of a job's script. Ends the job unless the file vg_script, which the job has written, has the checksum vg_checksum.

vg_has_checksum "$vg_checksum" <"$vg_script" || {
    [ $? = 1 ] || { echo 'verify: cksum is needed, and is not on PATH' >&2; exit 2; }
    echo "verify: part of this file is missing or was edited; in its folder, run: $vg_regenerate" >&2
    exit 2
}
