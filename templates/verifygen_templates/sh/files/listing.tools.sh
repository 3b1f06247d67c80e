# shellcheck shell=sh disable=SC2154 # awk sets vg_scratch and vg_job
# What awk asks about files and folders, for many paths at a time. Each path starts with ./ or with /.

# POSIX find can say nothing about a path but print it. So these two print it once for a file, twice for a folder,
# three times for a link, four times for a file over 256 KiB, five times for one over the limit of 256 MiB, and
# six times for one with the size of a Git LFS pointer.

# FOLDER... Each folder, and then its entries.
list() {
	find -H "$@" -maxdepth 1 -type f -print -size +262144c -print -print -print -size +268435456c -print \
		-o -type f -size +120c -size -300c -print -print -print -print -print \
		-o -type d -print -print -o -type l -print -print -print
}

# PATH... Those that are there, through links.
measure() {
	find -H "$@" -maxdepth 0 -type f -print -size +262144c -print -print -print -size +268435456c -print \
		-o -type f -size +120c -size -300c -print -print -print -print -print \
		-o -type d -print -print 2>/dev/null || true
}

# PATH... Prints file, folder, other, missing or unreadable for each, through links.
kinds() {
	for path; do
		find_kind "$path"
		echo "$kind"
	done
}

find_kind() {
	if [ -f "$1" ]; then
		kind='file'
	elif [ -d "$1" ]; then
		kind=folder
	elif [ -e "$1" ]; then
		kind=other
	else
		find_why_not_there "$1"
		kind=$why_not_there
	fi
}

# Only ls says why. It is asked about the first part of the path that is not there, so once for a deleted folder.
find_why_not_there() {
	first_absent=$1
	while [ ! -e "${first_absent%/*}/" ] && [ -n "${first_absent%/*}" ]; do first_absent=${first_absent%/*}; done
	[ "$first_absent" != "${last_asked_about-}" ] || return 0
	last_asked_about=$first_absent
	# With the dot, BSD's ls too fails on a link that leads nowhere.
	complaint=$(ls -d "$first_absent/." 2>&1)
	# The reason follows the path. uutils' ls puts more words around it than others do.
	case ${complaint##*/.} in
		*directory* | *links* | *loop* | *long*) why_not_there=missing ;;
		*) why_not_there=unreadable ;;
	esac
}

# PATH... Prints present, missing or unreadable for each of a check's `paths`.
presences() {
	for path; do
		find_kind "$path"
		case $kind in
			missing | unreadable) echo "$kind" ;;
			*) if is_spelled_as_on_disk "$path"; then echo present; else echo missing; fi ;;
		esac
	done
}

# Some disks find README.md under the name readme.md. Their lists of names tell the two apart.
# The root folder is not asked, since it may have drives and mounts that it does not list.
is_spelled_as_on_disk() {
	rest=$1
	while [ "${rest%/*}" != "$rest" ] && [ -n "${rest%/*}" ]; do
		case ${rest##*/} in
			'' | . | ..) ;;
			*) is_listed "${rest%/*}" "${rest##*/}" || return ;;
		esac
		rest=${rest%/*}
	done
}

# FOLDER NAME. If the folder can be entered but not listed, the name is accepted.
is_listed() {
	set +f
	lists_others=''
	for entry in "$1"/* "$1"/.*; do
		case ${entry##*/} in
			"$2") return 0 ;;
			'*' | '.*' | . | ..) ;;
			*) lists_others=yes ;;
		esac
	done
	[ -z "$lists_others" ]
}

# PATH... Prints a slash for each folder, and an empty line for anything else.
slashes() {
	for path; do
		if [ -d "$path" ]; then echo /; else echo; fi
	done
}

# PATH... Prints yes or no for each.
exist() {
	for path; do
		if [ -e "$path" ] || [ -h "$path" ]; then echo yes; else echo no; fi
	done
}

# FOLDER, with a slash at its end. Prints the names of its *.sh files.
scripts_in() {
	set +f
	for script in "$1"*.sh; do
		if [ -f "$script" ]; then printf '%s\n' "${script##*/}"; fi
	done
}

# FOLDER. Prints its absolute path without links, and with a slash at its end. Its last parts may not exist yet.
real_folder() {
	existing=${1%/} yet_to_make=''
	while [ ! -d "$existing/" ]; do
		yet_to_make=${existing##*/}/$yet_to_make
		existing=${existing%/*}
	done
	cd -P "$existing/" && printf '%s\n' "${PWD%/}/$yet_to_make"
}
