# shellcheck shell=sh disable=SC2154 # the script that git_wrapper.sh writes sets the variables
# The git that commands get under `git commit -a` or `git commit FILE`.

# Succeeds if git, with these arguments, works in the repository of the commit.
is_for_commit() {
	left=$#
	while [ "$left" -gt 0 ]; do
		case $1 in
			-C | -c | --git-dir | --work-tree) set -- "$@" "$1" "${2-}" && shift 2 && left=$((left - 2)) ;;
			-*) set -- "$@" "$1" && shift && left=$((left - 1)) ;;
			clone | init | worktree) return 1 ;; # They write another repository's index.
			*) shift "$left" && break ;;
		esac
	done
	[ "$("$real_git" "$@" rev-parse --absolute-git-dir 2>/dev/null </dev/null)" = "$repository" ]
}

wrapped_git() {
	if [ -z "${GIT_INDEX_FILE-}" ] && is_for_commit "$@"; then export GIT_INDEX_FILE="$index"; fi
	exec "$real_git" "$@"
}
