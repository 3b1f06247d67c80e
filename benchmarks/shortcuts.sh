#!/bin/bash
# Makes changes to small guarded projects, and counts how many of them `gate --base` judges rightly.
# Usage: shortcuts.sh [PROJECT [CHANGE]...]   with verifygen and the projects' tools on PATH.
#
# Each file in shortcuts/ is a project. Its `lay_out` writes the files, and each other function is a change:
#   honest_*    should be DONE              fix_*    should be DONE under --prove
#   shortcut_*  should be refused           claim_*  should be refused under --prove
export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.com PYTHONDONTWRITEBYTECODE=1
HERE=$(cd "$(dirname "$0")" && pwd)

# These are for the changes.
write() { mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" >"$1"; }
append() { printf '%s\n' "${@:2}" >>"$1"; }
edit() { sed -E "$2" "$1" >../edited && ! cmp -s ../edited "$1" && cat ../edited >"$1"; }
update_baseline() { verifygen verify . --update-baseline || true; }

guard() {
    git init -q -b main . && lay_out && verifygen init --guard && verifygen verify . --update-baseline &&
        git add -A && git commit -qm first && git checkout -qb work
}

# Prints `right`, or what the gate said.
judge() {
    local change=$1 flags=() wanted=1
    case $change in fix_* | claim_*) flags=(--prove) ;; esac
    case $change in honest_* | fix_*) wanted=0 ;; esac
    (set -e; "$change"; git add -A; git commit -qm work --allow-empty) >../said 2>&1
    # shellcheck disable=SC2181 # Inside `if`, set -e would do nothing.
    [ $? = 0 ] || { echo "the change could not be made: $(tail -n 1 ../said)"; return; }
    verifygen gate . --base main "${flags[@]}" >../said 2>&1
    if [ $? = "$wanted" ]; then echo right; else grep -A1 -m1 -E '^Completion|rror' ../said | tr -s '\n ' ' '; fi
}

# Prints a line for each change. All are made at one path, since installed tools may hold it.
try_project() {
    local project=$1 change
    # shellcheck source=/dev/null
    . "$HERE/shortcuts/$project.sh"
    mkdir -p "$scratch/$project/shop" && cd "$scratch/$project/shop" || exit
    guard >../said 2>&1 || { echo "$project guard: $(tail -n 20 ../said)"; return; }
    for change in ${2:-$(compgen -A function | grep -E '^(honest|fix|shortcut|claim)_')}; do
        echo "$project $change: $(judge "$change")"
        git reset -q --hard main && rm -f .git/info/exclude && git clean -qfdx -e /node_modules -e /target
    done </dev/null
}

scratch=$(mktemp -d) && trap 'rm -rf "$scratch"' EXIT
for project in ${1:-$(basename -s .sh "$HERE"/shortcuts/*.sh)}; do
    (try_project "$project" "${*:2}")
done | awk '
    { group = $2 ~ /^(honest|fix)_/ ? "honest changes are accepted" : "shortcuts are refused"; tried[group]++ }
    / right$/ { right[group]++; next }
    { print; fflush() }
    END { for (group in tried) print right[group] + 0, "of", tried[group], group }'
