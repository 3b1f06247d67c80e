# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# Where this verifier is, and which folder is the project when none is given.

# Sets vg_own_folder, with a slash at its end, or to nothing for a script that came through a pipe.
# A makefile or CI job that carries the script gives its own folder in vg_home.
vg_find_home() {
	vg_own_folder=${vg_home-}
	unset vg_home
	if [ -z "$vg_own_folder" ] && [ -f "$vg_file" ]; then
		[ ! -h "$vg_file" ] || vg_die "$SAY_UTILITY_NEEDED" readlink
		vg_own_folder=${vg_file%/*}/
	fi
	if [ -n "$vg_own_folder" ] && vg_resolve "$vg_own_folder"; then
		vg_own_folder=$vg_path
		vg_give --home "$vg_path"
	fi
}

# Sets vg_project to the verifier's or the spec's folder, whichever is higher, if that lies above the current folder
# and in one repository with it.
vg_find_project() {
	[ -n "$vg_own_folder" ] || return 0
	vg_above=./
	until [ -e "$vg_above.git" ]; do
		if [ ! -d "$vg_above.." ] || [ "$vg_above" -ef "$vg_above.." ]; then vg_project='' && return; fi
		vg_above=$vg_above../
		if [ "$vg_above" -ef "$vg_own_folder" ] || [ "$vg_above" -ef "$vg_own_folder$vg_spec_folder" ]; then
			vg_project=$vg_above
		fi
	done
}
