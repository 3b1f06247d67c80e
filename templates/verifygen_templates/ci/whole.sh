# shellcheck shell=sh disable=SC2154 # the job sets the variables
# Part of a job's script. Ends the job unless the file vg_script, which the job has written, has vg_size bytes.

vg_bytes_written=$(wc -c <"$vg_script")
if [ "$((vg_bytes_written))" != "$vg_size" ]; then # Some wc pad the number.
    echo 'verify: part of the verifier is missing or was edited; regenerate this file' >&2
    exit 2
fi
