# shellcheck shell=sh disable=SC2034,SC2154 # the parts of the runtime share their variables
# Reads the command line. What the shell needs goes into variables, and what awk needs into rows, by vg_give.

vg_read_flags() {
	vg_given='' vg_mistake='' vg_project='' vg_folder='' vg_list='' vg_fail_fast='' vg_jobs=1
	vg_format=terminal vg_output='' vg_junit='' vg_json='' vg_log_dir='' vg_live_flag='' vg_no_live_flag=''
	vg_ref='' vg_staged='' vg_baseline_flag='' vg_update_baseline='' vg_quiet=''
	while [ $# -gt 0 ]; do
		case $1 in
			-h | --help) vg_usage && vg_exit=0 && exit ;;
			--list) vg_list=yes ;;
			--fail-fast) vg_fail_fast=yes ;;
			--live) vg_live_flag=yes ;;
			--no-live) vg_no_live_flag=yes ;;
			-q | --quiet) vg_quiet=yes ;;
			--staged) vg_staged=yes && vg_give "$1" ;;
			--update-baseline) vg_update_baseline=yes && vg_give "$1" ;;
			--gate | --locked) vg_give "$1" ;;
			--)
				shift
				for vg_argument; do vg_take_folder "$vg_argument"; done
				break
				;;
			--*=*) vg_take_flag "${1%%=*}" "${1#*=}" ;;
			-[ptjfo]?*) vg_take_flag "${1%"${1#??}"}" "${1#??}" ;; # as in -j4
			-*)
				if vg_is_flag_or_nothing "${2---}"; then
					vg_take_flag "$1" # Only to learn whether it is unknown.
					vg_refuse "$SAY_NEEDS_VALUE" "$1"
				else
					vg_take_flag "$1" "$2"
					shift
				fi
				;;
			*) vg_take_folder "$1" ;;
		esac
		shift
	done
	vg_settle_flags
}

vg_is_flag_or_nothing() { case $1 in -?*) true ;; *) false ;; esac; }

# Refuses flags that conflict. Sets vg_live to yes if output is to be shown as it comes.
vg_settle_flags() {
	[ -z "$vg_project" ] || [ -z "$vg_folder" ] || vg_refuse "$SAY_UNKNOWN_ARGUMENT" "$vg_folder"
	vg_project=$vg_project$vg_folder
	[ -z "$vg_staged" ] || [ -z "$vg_ref" ] || vg_refuse "$SAY_TWO_SCOPES"
	[ -z "$vg_list" ] || vg_output='' vg_junit='' vg_json=''
	vg_live=$vg_live_flag
	[ -z "${CI-}" ] || [ -n "$vg_quiet" ] || vg_live=yes
	[ -z "$vg_no_live_flag" ] || vg_live=''
}

# SENTENCE [VALUE]... Keeps the first mistake, which is reported once the old reports are removed.
vg_refuse() {
	vg_fill "$@"
	vg_mistake=${vg_mistake:-$vg_sentence}
}

vg_take_folder() {
	[ -z "$vg_folder" ] || vg_refuse "$SAY_UNKNOWN_ARGUMENT" "$1"
	[ -n "$1" ] || vg_refuse "$SAY_BAD_VALUE" --project-dir "$SAY_A_FOLDER" ''
	vg_folder=$1
}

# FLAG [VALUE]. `vg_wanted` says what a good value is, and `vg_is_good` is the test for one.
vg_take_flag() {
	vg_wanted=$SAY_A_FILE vg_is_good=true
	case $1 in
		-t | --tags) vg_give --tags "$2" && return ;;
		--skip-tags | --only | --confirm) vg_give "$1" "$2" && return ;;
		-p | --project-dir) vg_project=$2 vg_wanted=$SAY_A_FOLDER ;;
		-o | --output) vg_output=$2 ;;
		--junit) vg_junit=$2 ;;
		--json) vg_json=$2 ;;
		--baseline) vg_baseline_flag=$2 ;;
		--log-dir) vg_log_dir=$2 vg_wanted=$SAY_A_FOLDER ;;
		-j | --jobs) vg_jobs=$2 vg_wanted=$SAY_A_COUNT vg_is_good=vg_is_count ;;
		-f | --format) vg_format=$2 vg_wanted=$SAY_A_FORMAT vg_is_good=vg_is_format ;;
		--changed) vg_ref=$2 vg_wanted=$SAY_A_REF vg_is_good=vg_is_ref && vg_give "$1" "$2" ;;
		--timeout) vg_wanted=$SAY_SOME_SECONDS vg_is_good=vg_is_seconds && vg_give "$1" "$2" ;;
		--shard) vg_wanted=$SAY_A_SHARD vg_is_good=vg_is_shard && vg_give "$1" "$2" ;;
		*) vg_refuse "$SAY_UNKNOWN_FLAG" "$1" ;;
	esac
	[ $# = 2 ] || return
	{ [ -n "$2" ] && "$vg_is_good" "$2"; } || vg_refuse "$SAY_BAD_VALUE" "$1" "$vg_wanted" "$2"
}

# Up to nine digits, which every shell can count with.
vg_is_count() { case $1 in *[!0-9]* | ??????????*) false ;; *[1-9]*) true ;; *) false ;; esac; }
vg_is_seconds() { case $1 in *[!0-9.]* | *.*.*) false ;; *[1-9]*) true ;; *) false ;; esac; }
vg_is_format() { case $1 in terminal | json | junit) true ;; *) false ;; esac; }
vg_is_ref() { [ "${1#-}" = "$1" ]; }

vg_is_shard() {
	[ "${1%/*}" != "$1" ] && vg_is_count "${1%/*}" && vg_is_count "${1#*/}" && [ "${1%/*}" -le "${1#*/}" ]
}
