# shellcheck shell=sh
set +a # Else bash would export every function, and no program could start with so large an environment.
# yash cannot read UTF-8 in another locale, so it hands this file to /bin/sh, once.
[ -z "${YASH_VERSION-}" ] || [ -n "${vg_locale+set}" ] || [ "${-#*s}" != "$-" ] || [ ! -f "$0" ] ||
	{ export vg_locale="${LC_ALL+=$LC_ALL}" && LC_ALL=C.UTF-8 exec /bin/sh "$0" "$@"; }
