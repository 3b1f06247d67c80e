# shellcheck shell=sh disable=SC2154 # awk sets vg_scratch and vg_job
# The *.tools.sh files hold what awk asks of the system. It runs them under /bin/sh, in the project's folder.

# NAME. Called in place of a tool that the linker left out. The file `not-linked` makes the run exit 2.
not_linked() {
	echo "$1" >"$vg_scratch/not-linked"
	exit 2
}

# PATH... Prints yes or no for each. Fails if cat cannot even read the scratch folder.
readable_each() {
	cat "$vg_scratch/end" >/dev/null || return
	for path; do
		if is_readable "$path" 2>/dev/null; then echo yes; else echo no; fi
	done
}

is_readable() { if [ -d "$1" ]; then [ -r "$1" ]; else cat "$1" >/dev/null; fi; }

# FILE OTHER... Prints one line if FILE is one of the others. They need not exist yet.
find_among() {
	file=$1
	shift
	for other; do
		if [ -f "$file" ] && [ "$file" -ef "$other" ]; then echo found && return; fi
		if [ "${file##*/}" = "${other##*/}" ] && [ "${file%/*}/" -ef "${other%/*}/" ]; then echo found && return; fi
	done
}

# FILE. Prints "absent", or else "present" and its lines, with a line feed added after the last.
file_lines() { if [ -f "$1" ]; then echo present && tr -d '\000' <"$1" && echo; else echo absent; fi; }

# FILE. The same, but NAME.yaml and NAME.yml are one spec, and the former wins.
spec_lines() {
	case $1 in *.yaml | *.yml) if [ -f "${1%.*}.yaml" ]; then set -- "${1%.*}.yaml"; else set -- "${1%.*}.yml"; fi ;; esac
	file_lines "$1"
}
