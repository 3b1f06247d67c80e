"""Files that cannot be read, that vanish, or that are very many."""

import os

import pytest

from support.engines import SCRIPTS, Bench
from support.faults import Saboteur, passes, unprivileged
from verifygen.plan.lower import load_plan
from verifygen.runtime.files import checks
from verifygen.runtime.files.project import Project

ABSENT = {"id": "absent", "type": "pattern_absent", "glob": "src/**/*.py", "patterns": ["secret"]}
PRESENT = {**ABSENT, "id": "present", "type": "pattern_present", "patterns": ["fine"]}
LISTING = {"id": "listing", "type": "files_absent", "glob": "src/**/*.key"}
NAMED = {"id": "named", "type": "files_absent", "paths": ["src/sub/id.key"]}
FILES = {"src/a.py": "fine", "src/sub/b.py": "fine"}


@pytest.mark.parametrize("engine", SCRIPTS)
@pytest.mark.parametrize(
    ("path", "mode", "failing"),
    [
        ("src/sub/b.py", 0o200, {"absent", "present"}),
        ("src/sub", 0o300, {"absent", "present", "listing"}),
        ("src/sub", 0o600, {"absent", "present", "listing", "named"}),
    ],
    ids=["file", "folder not to be listed", "folder not to be entered"],
)
def test_what_cannot_be_read_fails_by_name(tmp_path, engine, path, mode, failing):
    bench = Bench(tmp_path, engine, [ABSENT, PRESENT, LISTING, NAMED], FILES)
    (bench.project / path).chmod(mode)
    run = bench.run(prefix=unprivileged())
    (bench.project / path).chmod(0o700)
    assert (run.status, {name for name, status in run.statuses.items() if status == "fail"}) == (1, failing)
    assert all(f"Cannot read {path}" in run.result(name)["error"] for name in failing)


def test_a_file_that_cannot_be_skimmed_is_not_taken_for_empty(tmp_path):
    bench = Bench(tmp_path, "dash-mawk", [{**ABSENT, "patterns": [r"\n{3}"]}], {"src/a.py": "", "src/b.py": "\n\n\n"})
    (bench.project / "src/b.py").chmod(0)
    assert "Cannot read src/b.py" in bench.run(prefix=unprivileged()).report["results"][0]["error"]


@pytest.mark.parametrize("engine", ["dash-mawk", "bash-bwk"])
@pytest.mark.parametrize(("utility", "call"), [("find", 2), ("grep", 1), ("cat", 1), ("cat", 2)])
def test_a_file_that_vanishes_once_seen_gives_no_pass(tmp_path, engine, utility, call):
    bench = Bench(tmp_path, engine, [ABSENT], {**FILES, "src/sub/b.py": "secret"})
    Saboteur(bench, utility).spoil("rm -r src/sub", call)
    run = bench.run()
    assert not (bench.project / "src/sub").exists()
    assert passes(run) == []
    assert "Cannot read src/sub" in run.stdout or "a file went away" in run.stderr


@pytest.mark.parametrize("step", ["sift_files", "inspect_files"])
def test_verify_py_names_a_file_that_vanishes_once_seen(tmp_path, monkeypatch, step):
    bench = Bench(tmp_path, "python", [ABSENT], {**FILES, "src/sub/b.py": "secret"})
    (check,) = load_plan(bench.spec)[1].checks
    real_step = getattr(checks, step)

    def after_removal(*arguments):
        (bench.project / "src/sub/b.py").unlink()
        return real_step(*arguments)

    monkeypatch.setattr(checks, step, after_removal)
    project = Project(str(bench.project))
    outcome = checks.inspect_files(check, project, checks.survey({0: check}, project)[0])
    assert (outcome.status, outcome.problems) == ("fail", ("Cannot read src/sub/b.py",))


@pytest.mark.parametrize(("glob", "calls"), [("src/sub/*.py", 1), ("{src/sub,gone}/*.py", 4)])
def test_the_folders_that_a_glob_spells_out_are_listed_at_once_if_they_are_there(tmp_path, glob, calls):
    bench = Bench(tmp_path, "dash-mawk", [{**ABSENT, "glob": glob}], {**FILES, "src/sub/b.py": "secret"})
    bench.replace_utility("find", f"echo >>'{tmp_path}/calls'; exec $real \"$@\"")
    run = bench.run()
    assert (run.places("absent"), run.stderr) == (["src/sub/b.py:1"], "")
    assert len((tmp_path / "calls").read_text()) == calls


def test_more_paths_than_a_command_line_holds(tmp_path):
    folder = "src/" + "/".join(["it's a long name " * 14] * 12)
    files = {f"{folder}/{number:04}.py": "fine" for number in range(800)}
    assert sum(map(len, files)) > 2 << 20
    odd = [f"{folder}/{number:04}.py" for number in (0, 400, 799)]
    run = Bench(tmp_path, "dash-mawk", [ABSENT, PRESENT], files | dict.fromkeys(odd, "secret")).run()
    assert (run.places("absent"), run.places("present")) == ([f"{path}:1" for path in odd], odd)


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_file_over_the_limit_fails_by_name(tmp_path, engine):
    bench = Bench(tmp_path, engine, [ABSENT, PRESENT], {**FILES, "src/link.py": {"link": "a.py"}})
    os.truncate(bench.project / "src/a.py", (256 << 20) + 1)
    run = bench.run()
    expected = "Over the limit of 256 MiB: src/a.py\nOver the limit of 256 MiB: src/link.py"
    assert [result["error"] for result in run.report["results"]] == [expected, expected]
