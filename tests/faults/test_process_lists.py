"""A timeout where the list of processes is missing or garbled. Each run can reach no process but its own."""

import sys

import pytest

from support.engines import RUNTIMES, Bench
from support.faults import own_processes, survivors
from support.processes import wait_until
from support.tools import tool

# The first process of the namespace. It outlives the run, and says whether a bystander did and who else.
FIRST_PROCESS = """
import os, subprocess, sys, time
bystander = subprocess.Popen(["sleep", "600"], env={**os.environ, "VERIFYGEN_JOBS": "another-run:1;another-run:2;"})
if sys.argv[1] == "hide":
    subprocess.run([sys.argv[2], "-t", "tmpfs", "none", "/proc"], check=True)
status = subprocess.call(sys.argv[3:], stdout=subprocess.DEVNULL)
print("spared" if os.waitpid(bystander.pid, os.WNOHANG | os.WUNTRACED)[0] == 0 else "hit", flush=True)
bystander.kill()
try:
    while True:
        os.wait()
except ChildProcessError:
    sys.exit(status)
"""
CHECKS = [
    {"id": "slow", "command": "sleep 600 & sleep 600", "timeout": 1},
    {"id": "runaway", "type": "pattern_absent", "glob": "*.txt", "patterns": [r"^(a+)+\1b"], "timeout": 0.3},
    {"id": "last", "command": "true"},
]
BAIT = {"a.txt": "a" * 5000 + "!ab"}


def assert_only_the_slow_are_killed(bench, *flags, proc="show", without=None):
    apart = own_processes() or pytest.skip("this system gives a user no namespaces")
    prefix = [*(word for word in apart if word != without), sys.executable, "-c", FIRST_PROCESS, proc, tool("mount")]
    run = bench.run(*flags, prefix=prefix, timeout=60)  # The first process waits for all others.
    assert run.stdout == "spared\n"
    assert run.statuses == {"slow": "skip" if flags else "fail", "runaway": "fail", "last": "skip" if flags else "pass"}
    wait_until(lambda: not survivors(bench))


@pytest.mark.parametrize("engine", RUNTIMES)
@pytest.mark.parametrize("flags", [[], ["--only=runaway"]], ids=["with commands", "without"])
def test_the_commands_of_another_run_are_spared(tmp_path, engine, flags):
    assert_only_the_slow_are_killed(Bench(tmp_path, engine, CHECKS, BAIT), *flags)


@pytest.mark.parametrize("engine", [*RUNTIMES, "busybox"])
def test_without_proc_or_ps(tmp_path, engine):
    assert_only_the_slow_are_killed(Bench(tmp_path, engine, CHECKS, BAIT), proc="hide")


@pytest.mark.parametrize("engine", RUNTIMES)
def test_with_the_proc_of_another_namespace(tmp_path, engine):
    assert_only_the_slow_are_killed(Bench(tmp_path, engine, CHECKS, BAIT), without="--mount-proc")


@pytest.mark.parametrize("engine", RUNTIMES)
def test_with_a_garbled_ps(tmp_path, engine):
    bench = Bench(tmp_path, engine, CHECKS, BAIT)
    ps = "#!/bin/sh\nn=3; while [ $n -lt 200 ]; do echo -1 $n; echo 2 1; n=$((n + 1)); done\n"
    (bench.bin / "ps").write_text(ps)
    (bench.bin / "ps").chmod(0o755)
    assert_only_the_slow_are_killed(bench, proc="hide")


def test_with_a_grep_that_names_every_process(tmp_path):
    bench = Bench(tmp_path, "dash-mawk", CHECKS, BAIT)
    everything = 'case $* in *" /proc/1/"*) set -- -l "" /proc/[0-9]*/stat ;; esac'
    bench.replace_utility("grep", f'{everything}; exec $real "$@"')
    assert_only_the_slow_are_killed(bench)
