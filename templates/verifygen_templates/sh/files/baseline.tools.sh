# shellcheck shell=sh disable=SC2154 # awk sets vg_scratch
# What awk asks of the system to read and to rewrite the baseline.

# FILE. A missing one is empty. Some awks lose text at NUL, so it becomes another byte that no entry holds.
copy_baseline() {
	if [ "$(kinds "$1")" = missing ]; then
		true >"$vg_scratch/baseline.copy"
	else
		[ ! -d "$1" ] && tr '\000' '\001' 2>/dev/null <"$1" >"$vg_scratch/baseline.copy"
	fi
}

# PATH END. END is where the links from PATH lead. Both tests hold for a file that is missing.
is_replaceable() { [ ! -h "$2" ] && { [ -f "$2" ] || { [ ! -e "$1" ] && [ ! -e "$2" ]; }; }; }
is_writable() { [ -w "$1" ] || [ ! -e "$1" ]; }

# PATH. If it is a link, prints the path of the file at the end of its chain. Not every system has readlink.
link_end() {
	[ -h "$1" ] || return 0
	path=$1 hops_left=40 # A chain may be a loop.
	while [ -h "$path" ] && [ "$hops_left" -gt 0 ]; do
		hops_left=$((hops_left - 1))
		description=$(QUOTING_STYLE=literal ls -ld "$path") || return
		target=${description#*" $path -> "}
		case $target in
			/*) path=$target ;;
			*) path=${path%/*}/$target ;;
		esac
	done
	printf '%s\n' "$path"
}

# HEADING
sort_baseline() { { echo "$1" && sort "$vg_scratch/baseline.unsorted"; } >"$vg_scratch/baseline.sorted"; }

# sh has no lock that ends with its process, so updates take turns through folders beside the baseline:
#
#   1. A run makes a folder of its own. It is that run's turn if it then finds no other such folder.
#   2. It reads the baseline, writes a draft into its folder, and renames the draft over the baseline.
#   3. A run that has waited too long removes the folder that it waits for, as its owner may have been killed.
#
# An owner that was only slow has then lost its draft, so its rename fails and it starts again. No write is ever based
# on an old reading. verify.py follows the same steps.

# TURN TENTHS. TURN is this run's folder. Prints "taken", or "cleared" after waiting so many tenths of a second.
take_turn() {
	turn=$1 patience=$2 awaited='' waited=0
	mkdir -p "${turn%/*}/" || return
	while [ "$waited" -lt "$patience" ]; do
		find_other_turn "$turn"
		if [ -z "$other_turn" ]; then
			mkdir "$turn" || return
			find_other_turn "$turn"
			[ -n "$other_turn" ] || { echo taken && return; }
			rm -rf "$turn"
		fi
		[ "$other_turn" = "$awaited" ] || awaited=$other_turn waited=0
		# POSIX promises only whole seconds of sleep.
		if sleep 0.1; then waited=$((waited + 1)); else sleep 1 && waited=$((waited + 10)) || return; fi
	done
	rm -rf "$awaited" || [ -w "$awaited" ] || return
	echo cleared
}

# TURN. Sets other_turn to the folder of another update, or to nothing.
find_other_turn() {
	set +f
	for other_turn in "${1%-*}"-*; do
		[ "$other_turn" = "$1" ] || [ ! -e "$other_turn" ] || return 0
	done
	other_turn=''
}

# TURN FILE. Prints "installed", or "lost" if the turn was. Whoever reads the file sees the old one or the new.
install_baseline() {
	if echo '*' >"$1/.gitignore" && { [ ! -e "$2" ] || cp -p "$2" "$1/draft"; } &&
		cat "$vg_scratch/baseline.sorted" >"$1/draft" && mv -f "$1/draft" "$2"; then
		echo installed
	else
		sleep 1 && [ ! -d "$1" ] && echo lost # Its removal may have been under way.
	fi
}
