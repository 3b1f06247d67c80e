"""Further families of tools, each put on a bench's PATH in place of GNU's.

A stand-in has one oddity that a real tool was seen to have. It is not that tool.
"""

from support.tools import call, tool

# BSD's and Apple's ls print the name of a link that leads nowhere, where under -L GNU's fails.
BSD_LS = r"""
options='' status=0
while [ $# -gt 0 ]; do
    case $1 in --) shift && break ;; -?*) options="$options $1" && shift ;; *) break ;; esac
done
[ $# -gt 0 ] || set -- .
for path; do
    if [ -h "$path" ] && [ ! -e "$path" ]; then
        $real $(printf %s "$options" | sed 's/L//g; s/ -\( \|$\)/ /g') -- "$path"
    else
        $real $options -- "$path"
    fi || status=1
done
exit $status
"""

# To Apple's grep, $ also matches before a NUL. This widens each $ that is neither escaped nor in brackets.
APPLE_GREP = r"""
widened() { PERL -pe 's/(\\.|\[\^?\]?[^]]*\])|\$/$1 || "(\$|[^\x01-\xff])"/ge'; }
previous='' patterns=''
for word; do
    shift
    if [ "$previous" = -f ]; then
        patterns=$(mktemp) && widened <"$word" >"$patterns"
        word=$patterns
    fi
    set -- "$@" "$word"
    previous=$word
done
$real "$@"
status=$?
[ -z "$patterns" ] || rm "$patterns"
exit $status
"""


def link(bench, name, program):
    (bench.bin / name).unlink()
    (bench.bin / name).symlink_to(program)


def use_toybox(bench):
    """Debian's build has no sh, awk, dd or tr."""
    for name in set(call([tool("toybox")]).stdout.split()) & {path.name for path in bench.bin.iterdir()}:
        link(bench, name, tool("toybox"))


def use_ugrep(bench):
    link(bench, "grep", tool("ugrep"))


def use_bsd_stand_ins(bench):
    bench.replace_utility("ls", BSD_LS)
    bench.replace_utility("grep", APPLE_GREP.replace("PERL", tool("perl")))
