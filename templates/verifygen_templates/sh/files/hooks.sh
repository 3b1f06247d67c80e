# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# Git points a hook at its repository through variables, which would mislead any git that a command runs elsewhere.
# They are dropped where git finds the same repository without them. Reads and writes no file.

vg_drop_hook_variables() {
	vg_commit_index=''
	[ -n "${GIT_DIR-}${GIT_WORK_TREE-}${GIT_INDEX_FILE-}${GIT_PREFIX-}${GIT_COMMON_DIR-}${GIT_OBJECT_DIRECTORY-}" ] ||
		return 0
	vg_list_hook_variables
	# With GIT_DIR alone, git takes any folder for the top of the working tree, so the tops are not compared then.
	vg_question="--absolute-git-dir ${GIT_WORK_TREE:+--show-toplevel}"
	# Their paths may be relative to where the caller stands.
	vg_pointed_at=$(vg_print_repository .) || vg_pointed_at=''
	if [ -z "$vg_pointed_at" ] || vg_finds_it_alone "$vg_project"; then
		vg_take_commit_index
		vg_unset_hook_variables
	elif vg_finds_it_alone .; then
		vg_unset_hook_variables
	else
		vg_take_commit_index
	fi
}

# Sets vg_commit_index if the commit has an index of its own, as under `git commit -a` and `git commit FILE`.
# shellcheck disable=SC3013 # every shell has -ef, and POSIX since 2024
vg_take_commit_index() {
	[ -n "${GIT_INDEX_FILE-}" ] && vg_index=$(git -C "$vg_project" rev-parse --git-path index 2>/dev/null) || return 0
	case $vg_index in
		/* | ?:*) ;;
		*) vg_index=$vg_project$vg_index ;;
	esac
	[ ! "$vg_index" -ef "$(git -C "$vg_project" rev-parse --absolute-git-dir)/index" ] || return 0
	unset GIT_INDEX_FILE
	vg_commit_index=$vg_index
	vg_give --index "$vg_index"
}

# git lists GIT_CONFIG_COUNT too, but only people set it: for safe.directory, or for credentials in CI.
vg_list_hook_variables() {
	vg_hook_variables=''
	for vg_hook_variable in $(git rev-parse --local-env-vars 2>/dev/null); do
		[ "$vg_hook_variable" = GIT_CONFIG_COUNT ] || vg_hook_variables="$vg_hook_variables $vg_hook_variable"
	done
}

vg_unset_hook_variables() {
	for vg_hook_variable in $vg_hook_variables; do unset "$vg_hook_variable"; done
}

# FOLDER
# shellcheck disable=SC2086 # one flag or two
vg_print_repository() { git -C "$1" rev-parse $vg_question 2>/dev/null; }

# FOLDER
vg_finds_it_alone() { [ "$(vg_unset_hook_variables && vg_print_repository "$1")" = "$vg_pointed_at" ]; }
