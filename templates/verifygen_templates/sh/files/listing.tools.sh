# shellcheck shell=sh disable=SC2154 # awk sets vg_scratch and vg_job
# What awk asks of the system, for many paths at a time. It runs these under /bin/sh, in the project.

# Prints each entry once for a file, twice for a folder, three times for a link, and
# four or five times for a file that is large or over the limit. POSIX find has no other way to say.
list() {
	find -H "$@" -maxdepth 1 -type f -print -size +262144c -print -print -print -size +268435456c -print \
		-o -type d -print -print -o -type l -print -print -print
}

kinds() {
	for path; do
		if [ -f "$path" ]; then echo file
		elif [ -d "$path" ]; then echo folder
		elif [ -e "$path" ]; then echo other
		else
			case $(ls -dL "$path" 2>&1) in
				*directory | *links | *loop | *long) echo missing ;;
				*) echo unreadable ;;
			esac
		fi
	done
}

slashes() { for path; do if [ -d "$path" ]; then echo /; else echo; fi; done; }
