# shellcheck shell=sh disable=SC2034,SC2154 # the job sets and reads the variables
# Part of the final job's script. Reads the JSON report of each of vg_shards shards, from the file that
# `vg_report_of SHARD` names, and sets vg_status to 0 if all have passed. With vg_digest, they must be of that spec.

# KEY VALUE. Inside a JSON string every quote is escaped, so no check's text or output can spell a key.
vg_report_has() { case $vg_report in *"\"$1\":$2"[,\}]*) true ;; *) false ;; esac; }
vg_report_is_whole() { case $vg_report in *']}') true ;; *) false ;; esac; }
vg_report_is_of_this_spec() { [ -z "${vg_digest-}" ] || vg_report_has spec_digest "\"${vg_digest#0x}\""; }
vg_status=0 vg_shard=1
while [ "$vg_shard" -le "$vg_shards" ]; do
    # Without its white space.
    vg_report=$(LC_ALL=C tr -cd '!-~' 2>/dev/null <"$(vg_report_of "$vg_shard")") || vg_report=''
    if ! { vg_report_is_whole && vg_report_has shard "\"$vg_shard/$vg_shards\"" && vg_report_is_of_this_spec; }; then
        echo "Shard $vg_shard of $vg_shards is missing: it left no whole report of this spec."
        vg_status=1
    elif vg_report_has exit_code 0; then
        echo "Shard $vg_shard of $vg_shards passed."
    else
        echo "Shard $vg_shard of $vg_shards failed."
        vg_status=1
    fi
    vg_shard=$((vg_shard + 1))
done
