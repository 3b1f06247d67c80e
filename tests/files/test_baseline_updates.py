"""Replacing the baseline: its mode, links to it, and updates that run at the same time or are killed."""

import os
import signal
import subprocess
import time

import pytest

from files.repositories import FIXME, committed, on_scripts
from support.engines import SCRIPTS, Bench
from support.tools import git

UPDATE = "--update-baseline"
CHECKS = [{**FIXME, "id": f"c{number}", "glob": "a"} for number in range(len(SCRIPTS))]


def start_update(bench, project, check_id):
    argv = [*bench.interpreter(), bench.script, project, UPDATE, "--only", check_id]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    return subprocess.Popen(argv, env=bench.environment(), start_new_session=True, **streams)


def updated_ids(project):
    return {line.split("\t")[0] for line in (project / "known").read_text().splitlines()[1:]}


@on_scripts
def test_it_keeps_its_mode_and_a_link_stays_a_link(tmp_path, engine):
    bench = Bench(tmp_path, engine, [FIXME], {"a": "FIXME", "known": {"link": "ci/real"}}, baseline="known")
    real = bench.project / "ci/real"
    assert bench.run(UPDATE).status == 0
    for mode in (0o600, 0o775):
        real.write_text("")
        real.chmod(mode)
        assert bench.run(UPDATE).status == 0
        assert (real.stat().st_mode & 0o777, updated_ids(bench.project)) == (mode, {"fixme"})
    assert (bench.project / "known").is_symlink() and os.listdir(real.parent) == ["real"]


def test_updates_of_every_runtime_at_once_all_take_effect(tmp_path):
    benches = [Bench(tmp_path / engine, engine, CHECKS, baseline="known") for engine in SCRIPTS]
    project = benches[0].project
    (project / "a").write_text("".join(f"FIXME {number}\n" for number in range(200)))
    for _ in range(2):
        (project / "known").unlink(missing_ok=True)
        runs = [start_update(bench, project, check["id"]) for bench, check in zip(benches, CHECKS, strict=True)]
        assert [run.wait() for run in runs] == [0] * len(runs)
        assert updated_ids(project) == {check["id"] for check in CHECKS}
        assert sorted(os.listdir(project)) == ["a", "known"]


@pytest.mark.parametrize(("engine", "is_killed"), [("python", True), ("dash-mawk", True), ("python", False)])
def test_an_update_that_was_killed_or_stalls_neither_blocks_nor_undoes_another(tmp_path, engine, is_killed):
    bench = committed(tmp_path, engine, CHECKS, {"a": "FIXME"}, baseline="known")
    stalling = Bench(tmp_path / "stalling", "dash-mawk", CHECKS, baseline="known")
    stalled, resume = tmp_path / "stalled", tmp_path / "resume"
    stalling.replace_utility("mv", f'touch "{stalled}"; until [ -e "{resume}" ]; do sleep 0.1; done; $real "$@"')
    first = start_update(stalling, bench.project, "c0")
    try:
        while not stalled.exists():
            assert first.poll() is None
            time.sleep(0.05)
        if is_killed:
            os.killpg(first.pid, signal.SIGKILL)
        assert git(bench.project, "status", "--porcelain") == ""
        assert bench.run(UPDATE, "--only", "c1").status == 0
    finally:
        resume.touch()
    assert first.wait() == (-signal.SIGKILL if is_killed else 0)
    assert updated_ids(bench.project) == ({"c1"} if is_killed else {"c0", "c1"})
    assert sorted(os.listdir(bench.project)) == [".git", "a", "known"]
