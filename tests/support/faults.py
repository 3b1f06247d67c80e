"""Causing trouble for a verifier: broken utilities, lost rights, and runs that can be signalled."""

import contextlib
import os
import signal
import subprocess

from support.processes import with_in_environment
from support.tools import call, tool

OLD_REPORT = '{"format": 1, "spec_name": "old"}'
FAULTS = {"fails": "exit 1", "is killed": "kill -KILL $$", "says nothing": "exit 0"}

# Each check fails on these files, by another way through the runtime. So any pass is a false one.
DOOMED_CHECKS = [
    {"id": "small", "type": "pattern_absent", "glob": "src/**/*.py", "patterns": ["secret"]},
    {"id": "large", "type": "pattern_absent", "glob": "src/**/*.py", "patterns": [r"token\s+\d"]},
    {"id": "linked", "type": "pattern_absent", "glob": "link*", "patterns": ["secret"], "allow_empty": True},
    {"id": "each", "type": "pattern_present", "glob": "src/*.py", "patterns": ["^licence"]},
    {"id": "exists", "type": "files_exist", "paths": ["missing"]},
    {"id": "absent", "type": "files_absent", "glob": "src/**/deep.py"},
    {"id": "status", "command": "echo no; exit 3"},
    {"id": "output", "command": "echo a warning", "output_absent": ["warning"]},
    {"id": "contradicted", "kind": "test", "command": "echo '=== 1 failed, 2 passed in 0.12s ==='"},
]
DOOMED_FILES = {
    **{f"src/{number}.py": "licence\n" for number in range(8)},
    "src/large.py": "x" * 270_000 + " token\n1",
    "src/more/deep.py": "a secret\n",
    "link": {"link": "src/more/deep.py"},
}


def unprivileged():
    """What goes in front of a command for file modes to count. Root has to give up its right to ignore them."""
    return [tool("setpriv"), "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


def after(script):
    """What goes in front of a command for this shell text to prepare its process."""
    return ["/bin/sh", "-c", f'{script}\nexec "$@"', "sh"]


def own_processes():
    """What goes in front of a command for it to see and reach no process but its own, or None."""
    prefix = [tool("unshare"), "--map-root-user", "--pid", "--fork", "--kill-child", "--mount-proc"]
    return None if call([*prefix, "true"]).returncode else prefix


class Saboteur:
    """Counts the calls of one of a bench's utilities, and spoils those that it is told to."""

    def __init__(self, bench, name):
        self._calls = bench.folder / f"calls-of-{name}"
        self._plan = bench.folder / f"plan-for-{name}"
        self._calls.mkdir()
        self.spare()
        # Creating a file is atomic under set -C, so calls that overlap get a number each.
        count = f'set -C; n=1; until true 2>/dev/null >"{self._calls}/$n"; do n=$((n + 1)); done; set +C'
        bench.replace_utility(name, f'{count}\n. "{self._plan}"\nexec $real "$@"')

    def spoil(self, script, calls="*"):
        """`calls` is a shell pattern for their numbers, which start again from 1."""
        for each in self._calls.iterdir():
            each.unlink()
        self._plan.write_text(f"case $n in {calls}) {script} ;; esac\n")

    def spare(self):
        self.spoil(":")

    def count(self):
        return len(list(self._calls.iterdir()))


def passes(run):
    """All that a run claims to have passed."""
    checks = [name for name, status in run.statuses.items() if status == "pass"] if run.report else []
    return checks + ["exit 0"] * (run.status == 0)


def assert_refused(bench, run, cause):
    """Exit 2 with the cause, and nothing left that could be taken for a result."""
    assert (run.status, run.report) == (2, None), run.stderr
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
    assert not list(bench.temporary.iterdir())


def survivors(bench):
    """The live processes that runs on this bench have started."""
    return with_in_environment(f"TMPDIR={bench.temporary}\0")


@contextlib.contextmanager
def started(bench, *flags, prefix=()):
    """A run in a session of its own, with signals as at a terminal. Nothing of it outlives the block."""

    def restore_signals():
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
            signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen(
        [*prefix, *bench.argv(*flags)],
        cwd=bench.folder,
        env=bench.environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=restore_signals,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
            for pid in survivors(bench):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
