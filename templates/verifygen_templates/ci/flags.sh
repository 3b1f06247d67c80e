# shellcheck shell=sh
# Part of a job's script. Puts the tags and flags that the job's variables ask for in front of "$@".

set -f
# shellcheck disable=SC2086 # flags, split at blanks
set -- --tags="${VERIFY_TAGS-}" ${VERIFY_FLAGS-} "$@"
unset VERIFY_TAGS VERIFY_FLAGS VERIFY_CHOSEN_TAGS VERIFY_SHARD VERIFY_BASE # A check may run another verifier.
