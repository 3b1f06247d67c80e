# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# A run from start to end. Writes run.plan and the carried files into a new scratch folder, and removes it at the end.

vg_main() {
	vg_set_up_shell
	vg_read_flags "$@"
	vg_clear_reports
	[ -z "$vg_mistake" ] || vg_die "$vg_mistake"
	for vg_utility in $vg_utilities; do vg_need "$vg_utility"; done
	vg_find_home
	[ -n "$vg_project" ] || vg_find_project
	vg_resolve "$vg_project" || vg_die "$SAY_CANNOT_ENTER" "$vg_project"
	vg_project=$vg_path
	vg_make_scratch || vg_die "$vg_trouble"
	vg_refuse_if_edited
	vg_open_project </dev/null
	vg_write_plan || vg_die "$vg_trouble"
	vg_select
	vg_take_commit
	if [ -z "$vg_list" ]; then
		vg_schedule
		[ "$vg_signal" != 0 ] || vg_close_project </dev/null
	fi
	vg_publish
	vg_exit=$vg_verdict
}

# Undoes what the caller may have left behind. vg_options and vg_locale keep what commands are to get back.
vg_set_up_shell() {
	vg_exit=2 vg_signal=0 vg_scratch='' vg_failed_fast='' vg_commit='' vg_options=$-
	trap vg_leave EXIT
	trap : PIPE XFSZ # A failed write is then an error that can be reported.
	vg_on_interrupt exit
	set -f +emuC
	true 9>&2 || exec 2>/dev/null # If standard error is closed, the next file to be opened would take its place.
	unset IFS
	unset MAKEFLAGS MFLAGS MAKELEVEL # Under an outer `make -i`, a failing make in a check would pass.
	unset -f cd 2>/dev/null
	vg_locale=${vg_locale-${LC_ALL+=$LC_ALL}}
	export LC_ALL=C
	vg_controls=$(printf '\036\n\r\037')
	vg_row_start=${vg_controls%???} vg_cell_end=${vg_controls#???}
	vg_fill "$SAY_TROUBLE" "${TMPDIR:-/tmp}"
	vg_trouble=$vg_sentence
}

# Only the last line of vg_main sets another status than 2, so no way out can pass by accident.
vg_leave() {
	trap '' HUP INT QUIT TERM
	vg_stop_all 2>/dev/null
	[ -z "$vg_scratch" ] || rm -rf "$vg_scratch"
	[ "$vg_signal" = 0 ] || exit "$((128 + vg_signal))"
	exit "$vg_exit"
}

# UTILITY. Ends the run unless it is there, and lets no exported function stand in for it.
vg_need() {
	unset -f "$1" 2>/dev/null
	command -v "$1" >/dev/null || vg_die "$SAY_UTILITY_NEEDED" "$1"
}

# FOLDER. Sets vg_path to its absolute path, without links, and with a slash at its end.
vg_resolve() {
	case $1 in
		/*) vg_path=$1 ;;
		*) vg_path=./$1 ;; # Neither CDPATH nor a leading dash applies then.
	esac
	vg_path=$(cd -P "$vg_path" 2>/dev/null && printf %s/ "${PWD%/}")
}

# A nested run may be killed by the outer one. So it works in the outer run's folder, which that run removes.
vg_make_scratch() {
	if [ -w "${VERIFYGEN_SCRATCH-}" ]; then set -- "$VERIFYGEN_SCRATCH"; else set -- "${TMPDIR:-/tmp}"; fi
	vg_resolve "$1" && vg_scratch=$(mktemp -d "$vg_path.verifygen-run.XXXXXXXXXX")
	# Its name decides what is killed and removed, so an odd answer of mktemp is not used.
	case $vg_scratch in
		*/.verifygen-run.??????????) ;;
		*) vg_scratch='' && return 1 ;;
	esac
	vg_job=$vg_scratch/run
	vg_carried_files
}

# Writes each file of the here-document into the scratch folder. All *.tools.sh become one file, tools.sh.
vg_unpack_files() {
	vg_scratch=$vg_scratch awk '
		/^# ---- / {
			if (file != "") close(file)
			name = $3
			sub(".*/", "", name)
			sub(/.*[.]tools[.]sh$/, "tools.sh", name)
			file = ENVIRON["vg_scratch"] "/" name
		}
		{ print >> file }
	' >/dev/null && [ -s "$vg_scratch/end" ]
}

# Sections 1 and 2 print themselves through these, as rows of cells for plan.awk.
with() { printf '%s\037' "$vg_row_start" "$@"; }
check() { with check "$@"; }
compiled() { with compiled "$@"; }
from() { with from "$@"; }

# KEY VALUE. Adds a row to the plan, for what awk needs to know about this run. KEY starts with a dash.
vg_give() { vg_given=$vg_given$vg_row_start$vg_cell_end$1$vg_cell_end$2$vg_cell_end; }

vg_write_plan() {
	vg_give --project "$vg_project"
	vg_give --verifier "${0##*/}"
	vg_give --locale "${vg_locale#=}"
	{
		vg_spec && printf %s "$vg_given" && vg_compiled_spec && vg_checks && vg_compiled_checks && with end
	} >"$vg_job.plan"
}

# Sets vg_tasks to the number of tasks that the flags select.
vg_select() {
	vg_tasks=$(cd "$vg_project" && vg_awk select <"$vg_opening_input")
	case $?,$vg_tasks in
		0,[0-9]*) ;;
		*,refused) exit ;; # awk has said why.
		*) vg_die "$SAY_CANNOT_SELECT" "$vg_trouble" ;;
	esac
}

# PROGRAM. Replaces this shell with one of the awk programs that manifest.toml names.
vg_awk() {
	vg_find_parts "$1"
	set --
	for vg_part in $vg_parts; do set -- "$@" -f "$vg_scratch/$vg_part.awk"; done
	export vg_scratch vg_job GREP_OPTIONS=
	exec awk "$@"
}
