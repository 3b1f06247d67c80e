# shellcheck shell=sh disable=SC2154 # awk sets vg_job
# What awk asks of git. Writes what git complains of to JOB.git.

has_git() { command -v git >/dev/null; }

# FOLDER WORD... Under a hook's GIT_LITERAL_PATHSPECS, :/ would name no file.
git_in() {
	folder=$1
	shift
	git --no-literal-pathspecs -c core.quotePath=false -C "$folder" "$@" 2>"$vg_job.git"
}

# FOLDER PATHSPEC. The entries of the index that a checkout may lack: those that are sparse, and submodules.
# It prints nothing where git cannot answer.
absent_entries() {
	git_in "$1" ls-files -t --stage --full-name -- "$2" | { grep -a -e '^S' -e '^. 160000 ' || true; }
}

# Before a git in a submodule, which must not be pointed at the repository around it.
leave_repository() { unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_PREFIX GIT_COMMON_DIR GIT_OBJECT_DIRECTORY; }

# FOLDER. git passes over an empty .git folder, and would answer for the repository around it.
submodule_state() {
	if [ -f "$1/.git" ] || [ -e "$1/.git/HEAD" ]; then
		echo checked-out
	elif [ -e "$1" ] || [ -h "$1" ]; then
		echo empty
	else
		echo gone
	fi
}
