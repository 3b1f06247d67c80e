# shellcheck shell=sh disable=SC2154,SC3013 # awk sets vg_job; every sh in use has -nt and -ot
# Tells a result file that a command wrote from one that was there before. sh cannot read a file's date, only copy
# it to another file and compare the two. Writes TASK.date.* files for that.
#
# Each argument is NUMBER/PATH. The number names the copy of that file's date.

have_same_date() { [ ! "$1" -nt "$2" ] && [ ! "$2" -nt "$1" ]; }

# Prints "recent" if writing a file again might not change its date, as where dates are in whole seconds.
keep_dates() {
	mark_last_seconds || { echo recent && no_clock=1; }
	for numbered; do
		path=./${numbered#*/} copy=$vg_job.date.${numbered%%/*}
		touch -r "$path" "$copy" || { [ ! -e "$path" ] && touch "$copy"; } || return
		# A copy that has lost the fractions of a second would make the file look changed.
		have_same_date "$path" "$copy" || touch "$copy.rough" || return
		[ -z "${no_clock-}" ] || continue
		if have_same_date "$path" "$vg_job.date.ago0" || have_same_date "$path" "$vg_job.date.ago1"; then
			echo recent
		fi
	done
}

# Dates two files at the start of this second and of the last, since FAT counts in steps of two.
mark_last_seconds() {
	for ago in 1 0; do
		moment=$(TZ=UTC0:00:0$ago date +%Y%m%d%H%M.%S 2>/dev/null) || return
		TZ=UTC0 touch -t "$moment" "$vg_job.date.ago$ago" || return
	done
}

await_next_date() { sleep 2; }

# Prints old or written for each.
compare_dates() {
	for numbered; do
		path=./${numbered#*/} copy=$vg_job.date.${numbered%%/*}
		if [ -e "$copy.rough" ]; then
			if [ "$path" -nt "$copy.rough" ]; then echo written; else echo old; fi
		elif [ -e "$copy" ]; then
			if have_same_date "$path" "$copy"; then echo old; else echo written; fi
		else
			return 1
		fi
	done
}
