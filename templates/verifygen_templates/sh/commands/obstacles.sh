# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# What keeps a task from starting. Looks at its `cwd` and for the programs that it requires; writes no file.

# SURVEY NEEDS CWD. Succeeds if there is something, and then sets vg_obstacle to the task's outcome.
vg_find_obstacle() {
	vg_obstacle=''
	for vg_needed in $1 $2; do
		vg_is_among "$vg_needed" "$vg_failed_tasks" || continue
		if [ "$vg_needed" = "$1" ]; then vg_obstacle=unsurveyed; else vg_obstacle="needs $vg_needed"; fi
		return 0
	done
	if [ -n "$3" ] && [ ! -d "$vg_project$3/." ]; then
		vg_obstacle=no-cwd
	else
		vg_check_requires "$vg_project$3" # TASK.sh has it call vg_require and vg_lack, or set vg_obstacle.
	fi
	[ -n "$vg_obstacle" ]
}

# FOLDER NUMBER PROGRAM SEARCH_PATH. Not `command -v`, which also finds builtins and functions, in each shell its own.
vg_require() {
	case $3 in
		*/*) vg_is_program "$1" "$3" && return ;;
		*) vg_is_on_path "$1" "$3" "$4" && return ;;
	esac
	vg_lack "$2"
}

# NUMBER. Adds an entry of `requires` to those that are not met.
vg_lack() { vg_obstacle="${vg_obstacle:-unmet} $1"; }

# FOLDER PROGRAM SEARCH_PATH
vg_is_on_path() {
	vg_unsearched=$3:
	while [ -n "$vg_unsearched" ]; do
		vg_searched=${vg_unsearched%%:*}
		vg_unsearched=${vg_unsearched#*:}
		vg_is_program "$1" "${vg_searched:-.}/$2" && return
	done
	return 1
}

# FOLDER FILE. A relative file counts from the folder.
vg_is_program() {
	case $2 in
		/*) vg_program=$2 ;;
		*) vg_program=$1/$2 ;;
	esac
	[ -f "$vg_program" ] && [ -x "$vg_program" ]
}
