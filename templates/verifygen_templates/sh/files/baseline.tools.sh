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

is_replaceable() { [ ! -h "$1" ] && { [ -f "$1" ] || [ ! -e "$1" ]; }; }

# HEADING
sort_baseline() { { echo "$1" && sort "$vg_scratch/baseline.unsorted"; } >"$vg_scratch/baseline.sorted"; }

# FILE. Whoever reads it meanwhile, or after a crash, sees all of the old file or all of the new.
install_baseline() {
	draft=$1.${vg_scratch##*.}
	{ mkdir -p "${1%/*}/" && cat "$vg_scratch/baseline.sorted" >"$draft" && mv -f "$draft" "$1"; } 2>/dev/null && return
	rm -f "$draft"
	return 1
}
