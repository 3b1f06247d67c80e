# shellcheck shell=sh disable=SC2016,SC2154 # quoted text is for the wrapper; the parts share their variables
# Shows commands the index of the commit that a hook is checking. Writes the folder commit-index.

# `git commit -a` and `git commit FILE` stage in an index of their own, and name it in GIT_INDEX_FILE. Passed on, that
# variable would let a command damage the index, and would mislead git in any other repository. So commands get a
# wrapper of git on their PATH, which uses a copy of that index in the project's repository only.

# INDEX FOLDER
vg_wrap_git() {
	for vg_utility in chmod mkdir; do vg_need "$vg_utility"; done
	mkdir "$2" && { [ ! -e "$1" ] || cat "$1" >"$2/index"; } || return
	command -v git >"$2/real-git" && git -C "$vg_project" rev-parse --absolute-git-dir >"$2/repository" || return
	printf '%s\n' '#!/bin/sh' 'here=${0%/*}' 'real_git=$(cat "$here/real-git") repository=$(cat "$here/repository")' \
		'index=$here/index' '. "$here/../tools.sh" && wrapped_git "$@"' >"$2/git" && chmod +x "$2/git" || return
	# No script runs from a temporary folder that is mounted noexec.
	if "$2/git" --version >/dev/null 2>&1; then export PATH="$2:$PATH"; else export GIT_INDEX_FILE="$2/index"; fi
}
