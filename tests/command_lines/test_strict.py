"""Scripts of several lines and pipelines that end in tee, under every shell that may be /bin/sh."""

import pytest

from support.tools import call, tool
from verifygen.command_lines.strict import strict_script

SHELLS = ["dash", "busybox sh", "bash --posix", "zsh --emulate sh", "ksh", "mksh"]
OPENING = "fail() { echo out; return 3; }; "

# The command, its exit status, and its standard output.
SCRIPTS = [
    ("fail\necho on", 3, "out\n"),
    ("# why\n\nfail # no\necho on\n", 3, "out\n"),
    ("set +e\nfail\n! true\nfail && true\necho $?", 0, "out\nout\n3\n"),
    ("set -e\nfail && true\necho on", 3, "out\n"),
    ("true && fail && true\necho on", 3, "out\n"),
    ("test -d . &&\n  test -f missing && test -d .\necho on", 1, ""),
    ("! true\necho on", 1, ""),
    ("! fail\necho on", 0, "out\non\n"),
    ("(fail && true)\necho on", 3, "out\n"),
    ("{ fail && true; }\necho on", 3, "out\n"),
    ("for n in 1 2; do\n  expr $n - 1 && echo $n\ndone", 1, "0\n"),
    ("case a in\n  a) fail && true ;;\nesac\necho on", 3, "out\n"),
    ("f() {\n  fail && true\n  echo in\n}\nif f; then f; fi", 3, "out\nin\nout\n"),
    ("cat <<EOF && fail && true\ntext\nEOF\necho on", 3, "text\nout\n"),
    ("fail || echo caught\nfail && true || true\necho on", 0, "out\ncaught\nout\non\n"),
    ("[ -f missing ] && . ./missing\necho on", 0, "on\n"),
    ("fail && { echo bad; exit 1; }\necho on", 0, "out\non\n"),
    ("for n in 1 2; do\n  [ $n = 1 ] && continue\n  echo $n\ndone", 0, "2\n"),
    ("fail && true &\nwait\necho on", 0, "out\non\n"),
]
PIPELINES = [
    ("fail | tee log", 3, "out\n"),
    ("fail 2>&1|tee -a log >/dev/null", 3, ""),
    ("echo a | tee log && cat log", 0, "a\na\n"),
    ("echo a | tee missing/log", 1, "a\n"),
    ("echo a | tee missing/log | tee b", 1, "a\n"),
    ("fail | tee a | tee b | tee c", 3, "out\n"),
    ("fail | cat | tee log", 0, "out\n"),
    ("fail | tee log | cat", 0, "out\n"),
    ("fail | /usr/bin/tee log", 3, "out\n"),
    ("fail | LC_ALL=C env -u X Y=1 \\tee log", 3, "out\n"),
    ("{ echo a >&2; fail; } |& tee log | tee b", 3, "a\nout\n"),
    ("fail | # why\n  tee log # and\n", 3, "out\n"),
    ("no-such-program | tee log", 127, ""),
    ("{ exit 4; } | tee log", 4, ""),
    ("{ trap 'echo bye' EXIT; exit 4; } | tee log", 4, "bye\n"),
    ("exec sh -c 'exit 5' | tee log", 5, ""),
    ("! fail | tee log", 0, "out\n"),
    ("fail | tee log || echo $?", 0, "out\n3\n"),
    ("fail; echo $? | tee log", 0, "out\n3\n"),
    ("(cd . && fail | tee log)", 3, "out\n"),
    ("(fail | tee a) | tee b", 3, "out\n"),
    ("if fail | tee log; then echo yes; else echo no; fi", 0, "out\nno\n"),
    ("while fail | tee log; do exit 9; done", 0, "out\n"),
    ("for n in 1; do fail | tee log; done", 3, "out\n"),
    ("case a in a|b) fail | tee log;; esac", 3, "out\n"),
    ("f() { fail | tee log; }; f", 3, "out\n"),
    ("fail | tee log & wait $!", 3, "out\n"),
    ("got=$(fail | tee log)", 3, ""),
    ('got="$(case a in a) fail | tee "a b";; esac)"', 3, ""),
    ("got=`fail | tee log`", 3, ""),
    ("fail | tee log\necho on", 3, "out\n"),
    ("{\n  fail\n  echo on\n} | tee log", 3, "out\n"),
    ("cat <<'A-B' | tee log\nfail | tee x\nA-B", 0, "fail | tee x\n"),
    ("cat <<-EOF |\n\ttext\n\tEOF\ntee log", 0, "text\n"),
    ("exec 9>&1 8>&1; { echo a >&9; echo b >&8; fail >/dev/null; } | tee log", 3, "a\nb\n"),
    ("{ fail | tee log; } >&2 2>/dev/null", 3, ""),
    ("echo in | { cat | tee log; }", 0, "in\n"),
]


@pytest.mark.parametrize("shell", SHELLS)
def test_failures_reach_the_exit_status(tmp_path, shell):
    program, *flags = shell.split()
    wrong = []
    for command, *wanted in SCRIPTS + PIPELINES:
        done = call([tool(program), *flags, "-c", OPENING + strict_script(command)], cwd=tmp_path)
        if [done.returncode, done.stdout] != wanted:
            wrong.append((command, done.returncode, done.stdout, done.stderr))
    assert wrong == []


@pytest.mark.parametrize(
    "command",
    [
        "false; true\n",
        "# why\nfalse; true\n\n# done\n",
        "false; a \\\n  b",
        "false; a &&\n  b ||\n  # why\n  c |\n  d",
        "false; cat <<EOF\na\nb | tee c\nEOF\n",
        "false; sh -c 'a\nb | tee c'",
        "set -eu\nmake\nmake test",
        'echo "a | tee b" \\| tee c # | tee d',
        'echo "$(echo "a | tee b")" ${x:-a | tee b} $((1 | tee)) > "a | tee b"',
        "tee log <in; a | teeth; a || tee log; a >| tee",
    ],
)
def test_what_runs_as_typed(command):
    assert strict_script(command) == command


def test_line_numbers_stay_true(tmp_path):
    script = strict_script("true | tee log\n! false\nno-such-program | tee log\n")
    assert ": 3: no-such-program" in call([tool("dash"), "-c", script], cwd=tmp_path).stderr


def test_what_only_bash_reads(tmp_path):
    command = "function f {\n  [[ a && ( b ) ]]\n  (( 1 && 2 ))\n}\na=(x 'y z')\nf\nfalse | tee >(cat) <<<a\necho on"
    done = call([tool("bash"), "-c", strict_script(command)], cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (1, "a\na\n", "")
    assert call([tool("bash"), "-c", strict_script("false | tee log; exit ${PIPESTATUS[0]}")], cwd=tmp_path).returncode


@pytest.mark.parametrize("command", ["$(" * 500, '"${' * 500, "`a", "a | tee '", "cat <<", "function", "[[ a", "a\\"])
def test_broken_shell_is_left_to_the_shell(command):
    assert strict_script(command).endswith(command[-1])


@pytest.mark.parametrize(
    ("command", "status"), [("fail | cat", 3), ("fail | cat | tee log\ntrue", 3), ("fail | cat -n", 0)]
)
def test_with_results_a_bare_cat_is_like_tee(tmp_path, command, status):
    script = OPENING + strict_script(command, cat_is_tee=True)
    assert call([tool("dash"), "-c", script], cwd=tmp_path).returncode == status
