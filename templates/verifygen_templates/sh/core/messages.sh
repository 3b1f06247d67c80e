# shellcheck shell=sh disable=SC2154 # the parts of the runtime share their variables
# The errors of the shell parts. Reads and writes the file `not-linked`.

# SENTENCE [VALUE]... Sets vg_sentence, with each {name} in turn replaced by a value.
vg_fill() {
	vg_sentence='' vg_unfilled=$1
	shift
	for vg_filling; do
		vg_sentence=$vg_sentence${vg_unfilled%%\{*}$vg_filling
		vg_unfilled=${vg_unfilled#*\}}
	done
	vg_sentence=$vg_sentence$vg_unfilled
}

# OLD NEW. Replaces text in vg_sentence.
vg_reword() {
	while [ "${vg_sentence#*"$1"}" != "$vg_sentence" ]; do
		vg_sentence=${vg_sentence%%"$1"*}$2${vg_sentence#*"$1"}
	done
}

# As vg_fill, on one line, in which a GitHub runner finds no workflow command.
vg_fill_line() {
	vg_fill "$@"
	vg_line_ends=${vg_controls#?} && vg_line_ends=${vg_line_ends%?}
	vg_reword "${vg_line_ends%?}" ' '
	vg_reword "${vg_line_ends#?}" ' '
	[ -z "${GITHUB_ACTIONS+set}" ] || vg_reword '##[' '## ['
}

# SENTENCE [VALUE]... Ends the run without a verdict.
vg_die() {
	vg_blame_missing_part || vg_fill_line "$@"
	printf 'verify: %s\n' "$vg_sentence" >&2
	exit
}

# NAME. Called in place of a function or program that the linker left out. A caller may be in a subshell, or may take
# a failure for an answer, so this leaves the file `not-linked`, which vg_publish and vg_die look for.
vg_not_linked() {
	[ -z "$vg_scratch" ] || echo "$1" >"$vg_scratch/not-linked"
	vg_die "$SAY_NOT_LINKED" "$1"
}

# Succeeds if a stub was called, and then sets vg_sentence.
vg_blame_missing_part() {
	[ -n "$vg_scratch" ] && [ -f "$vg_scratch/not-linked" ] || return
	read -r vg_missing_part <"$vg_scratch/not-linked"
	vg_fill "$SAY_NOT_LINKED" "$vg_missing_part"
}
