# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# What keeps the loaded task from starting. Looks at its `cwd` and for the programs that it requires; writes no file.

# Succeeds if there is something, and then sets vg_obstacle to the task's outcome.
vg_find_obstacle() {
	vg_obstacle=''
	for vg_needed in $vg_its_survey $vg_needs; do
		vg_is_among "$vg_needed" "$vg_failed_tasks" || continue
		if [ "$vg_needed" = "$vg_its_survey" ]; then vg_obstacle=unsurveyed; else vg_obstacle="needs $vg_needed"; fi
		break
	done
	if [ "$vg_unconfirmed" = 1 ]; then
		vg_obstacle=unconfirmed
	elif [ -z "$vg_obstacle" ] && [ -n "$vg_cwd" ] && [ ! -d "$vg_project$vg_cwd/." ]; then
		vg_obstacle=no-cwd
	elif [ -z "$vg_obstacle" ]; then
		vg_check_requires # TASK.sh has it call vg_require and vg_lack, or set vg_obstacle.
	fi
	[ -n "$vg_obstacle" ]
}

# NUMBER PROGRAM SEARCH_PATH. Not `command -v`, to which builtins and functions count, differently in each shell.
vg_require() {
	case $2 in
		*/*) vg_is_program "$2" && return ;;
		*) vg_is_on_path "$2" "$3" && return ;;
	esac
	vg_lack "$1"
}

# NUMBER. Adds an entry of `requires` to those that are not met.
vg_lack() { vg_obstacle="${vg_obstacle:-unmet} $1"; }

# PROGRAM SEARCH_PATH
vg_is_on_path() {
	vg_unsearched=$2:
	while [ -n "$vg_unsearched" ]; do
		vg_searched=${vg_unsearched%%:*}
		vg_unsearched=${vg_unsearched#*:}
		vg_is_program "${vg_searched:-.}/$1" && return
	done
	return 1
}

# FILE. One that is relative counts from the task's folder.
vg_is_program() {
	case $1 in
		/*) vg_program=$1 ;;
		*) vg_program=$vg_project$vg_cwd/$1 ;;
	esac
	[ -f "$vg_program" ] && [ -x "$vg_program" ]
}
