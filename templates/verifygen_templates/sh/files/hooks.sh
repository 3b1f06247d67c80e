# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# Git points a hook at its repository through variables, which would mislead any git that a command runs elsewhere.
# They are dropped where git finds the same repository without them. Reads and writes no file.

vg_drop_hook_variables() {
	[ -n "${GIT_DIR-}${GIT_WORK_TREE-}${GIT_INDEX_FILE-}${GIT_PREFIX-}${GIT_COMMON_DIR-}${GIT_OBJECT_DIRECTORY-}" ] ||
		return 0
	vg_list_hook_variables
	# With GIT_DIR alone, git takes any folder for the top of the working tree, so that is no part of the question.
	vg_question="--absolute-git-dir ${GIT_WORK_TREE:+--show-toplevel}"
	# Their paths may be relative to where the caller stands.
	vg_pointed_at=$(vg_print_repository .) || vg_pointed_at=''
	if [ -z "$vg_pointed_at" ] || vg_finds_it_alone "$vg_project"; then
		# `git commit -a` and `git commit FILE` stage in an index of their own.
		[ -z "$vg_staged" ] || [ -z "${GIT_INDEX_FILE-}" ] || vg_give --index "$GIT_INDEX_FILE"
		vg_unset_hook_variables
	elif vg_finds_it_alone .; then
		vg_unset_hook_variables
	fi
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
