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

# FILE. Each holds of one that is missing.
is_plain_file() { [ ! -h "$1" ] && { [ -f "$1" ] || [ ! -e "$1" ]; }; }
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

# FILE. Whoever reads it meanwhile, or after a crash, sees all of the old file or all of the new.
install_baseline() {
	draft=$1.${vg_scratch##*.}
	{ mkdir -p "${1%/*}/" && cat "$vg_scratch/baseline.sorted" >"$draft" && mv -f "$draft" "$1"; } 2>/dev/null && return
	rm -f "$draft"
	return 1
}
