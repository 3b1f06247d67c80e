import itertools
import json
import random
import sys
from pathlib import Path

import pytest

from support.tools import call, git, verifygen, write_files

FORMAT_1 = Path(__file__).with_name("format-1.json")
A, B = {"id": "a", "command": "true"}, {"id": "b", "command": "true"}
SHAPES = [
    {"command": "true"},
    {"command": "false"},
    {"command": "true", "requires": ["no-such-program"]},
    {"command": "echo 'no tests ran in 0.01s'", "kind": "test"},
    {"command": "false", "when": ["*.md"]},
    {"type": "manual"},
    {"type": "pattern_absent", "glob": "*.py", "patterns": ["new"]},
    {"type": "pattern_absent", "glob": "*.md", "patterns": ["old"]},
]


def timeless(text):
    report = json.loads(text)
    for result in report["results"]:
        result["duration_ms"] = 0
    return report


@pytest.fixture
def changed_project(project):
    write_files(project, {"a.py": "old", "b.md": "old"})
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "old"]):
        git(project, *command)
    return write_files(project, {"a.py": "new"})


@pytest.mark.parametrize("seed", range(12))
def test_shards_merge_into_the_report_of_an_unsharded_run(changed_project, run, report, seed):
    dice = random.Random(seed)
    checks = [{**A, "tags": ["x"]}]
    for number in range(dice.randint(2, 6)):
        needs = [dice.choice(checks)["id"]] if dice.random() < 0.3 else []
        extras = {"required": dice.random() < 0.6, "tags": [dice.choice("xxy")], "needs": needs}
        checks.append({"id": f"c{number}", **dice.choice(SHAPES), **extras})
    flags = {"changed": dice.choice([None, "HEAD"]), "tags": dice.choice([(), ("x",)]), "gate": dice.random() < 0.5}
    whole = timeless(run(checks, **flags).read_text())
    total = dice.randint(2, 4)
    shards = [run(checks, shard=(part, total), **flags) for part in range(1, total + 1)]
    dice.shuffle(shards)
    status, merged = report(*shards)
    assert (status, timeless(merged)) == (whole["exit_code"], whole)


def test_a_check_that_its_own_shard_finds_out_of_scope_does_not_count(changed_project, run, report):
    checks = [A, {"id": "docs", **SHAPES[-1]}]
    shards = [run(checks, shard=(part, 2), changed="HEAD") for part in (1, 2)]
    for order in itertools.permutations(shards):
        assert report(*order, "--gate")[0] == 0


def test_a_missing_shard_never_passes_even_if_it_was_empty(run, report, project):
    one, two, empty = (run([A, B], shard=(part, 3)) for part in (1, 2, 3))
    status, text = report(one, two, two)
    merged = json.loads(text)
    assert (status, merged["exit_code"], merged["all_required_passed"]) == (1, 1, False)
    assert (merged["completion"], merged["reasons"]) == ("PARTIAL", ["shard 3/3 is missing"])
    so_far = write_files(project, {"so-far.json": text}) / "so-far.json"
    assert report(so_far)[0] == 1
    assert report(so_far, empty)[0] == 0


def test_a_huge_number_of_missing_shards_is_summed_up(run, report):
    _, text = report(run([A], shard=(1, 999_999_999)))
    assert json.loads(text)["reasons"][-1] == "999999988 more shards are missing"


def test_a_check_that_fell_between_shards_never_passes(run, report):
    checks = [A, B]
    status, text = report(run(checks, shard=(1, 2)), run(checks, shard=(2, 2), only=("a",)))
    assert (status, json.loads(text)["reasons"][0]) == (1, "no shard took b: run every shard with the same flags")


def test_runs_of_different_checks_add_up(run, report):
    first, second = run([A, B], only=("a",)), run([A, B], only=("b",))
    assert [report(*files, "--gate")[0] for files in ([first], [first, second])] == [1, 0]


def test_of_two_outcomes_the_worse_is_kept(run, report, project):
    checks = [{"id": "a", "command": "test -e here"}]
    failed = run(checks)
    write_files(project, {"here": ""})
    passed = run(checks)
    assert [report(*files)[0] for files in ([passed], [failed, passed], [passed, failed])] == [0, 1, 1]


def test_two_tasks_need_the_checks_of_both(run, report, project):
    tasks = "".join(
        f"## Task {n}: t\n\n**Verification checks:**\n- `{name}`\n\n" for n, name in ((1, "a"), (2, "look"))
    )
    project.with_name("tasks.md").write_text(tasks)
    checks = [A, {"id": "look", "type": "manual"}]
    assert json.loads(report(run(checks, task="1"), run(checks, task="2"))[1])["completion"] == "PARTIAL"


def test_an_interrupt_carries_over(run, report):
    path = run([A])
    path.write_text(json.dumps({**json.loads(path.read_text()), "interrupted": True, "exit_code": 143}))
    assert report(run([A]), path)[0] == 143


@pytest.mark.parametrize(
    ("other", "complaint"),
    [
        ({"name": "other"}, "different specs (demo and other)"),
        ({"checks": [{"id": "a", "command": "false"}]}, "different specs"),
        ({"changed": "HEAD"}, "different scopes"),
        ({"shard": (2, 3)}, "different numbers of shards"),
    ],
)
def test_reports_that_do_not_belong_together_are_refused(changed_project, run, report, other, complaint):
    status, message = report(run([A], shard=(1, 2)), run(**{"checks": [A], **other}))
    assert (status, complaint in message) == (2, True)


def test_reports_of_different_verifiers_merge(run, report, project):
    by_verify = run([A, B], shard=(1, 3))
    verifygen("export", ".", "-f", "python", "-f", "sh", cwd=project.parent, check=True)
    call([sys.executable, "verify.py", "--shard", "2/3", "--json", "py.json"], cwd=project.parent, check=True)
    call(["sh", "verify.sh", "--shard", "3/3", "--json", "sh.json"], cwd=project.parent, check=True)
    assert report(by_verify, project.with_name("py.json"), project.with_name("sh.json"), "--gate")[0] == 0


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (("{", "<"), "is not JSON"),
        (('"format": 1,', ""), "not a verifygen report"),
        (('"format": 1', '"format": 2'), "upgrade verifygen"),
        (('"scope": "project",', ""), "report.scope is missing"),
        (('"status": "fail"', '"status": "fine"'), 'report.checks[1].status cannot be "fine"'),
        (('"status": "fail"', '"status": "pass"'), "do not agree"),
        (('"line": 1', '"line": "1"'), "line has the wrong type"),
        (('"line": 1', '"line": -1'), "line is out of range"),
        (('"total_checks": 3', '"total_checks": 4'), "total_checks is 4"),
        (('"shard": null', '"shard": "3/2"'), "shard cannot be"),
        (('"interrupted": false', '"interrupted": true'), "cannot exit 1"),
        (('"type": "pattern_absent"', '"type": "command"'), "cannot have findings"),
    ],
)
def test_a_damaged_report_is_refused_and_leaves_no_older_output(report, project, change, complaint):
    report(FORMAT_1)
    write_files(project, {"bad.json": FORMAT_1.read_text().replace(*change)})
    status, message = report(project / "bad.json")
    assert (status, complaint in message, "bad.json" in message) == (2, True, True)


def test_a_report_is_never_overwritten_by_its_own_merge(run):
    path = run([A])
    before = path.read_text()
    assert verifygen("report", path, "-f", "html", "-o", path).returncode == 2
    assert path.read_text() == before


def with_keys_of(old, new):
    """`new`, without the keys that have been added since `old` was written."""
    if isinstance(old, dict):
        return {key: with_keys_of(old[key], new[key]) for key in old}
    return [with_keys_of(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_format_1_report_opens_whole(report, project, encoding):
    """The fixture stands for what users have stored: never regenerate it."""
    stored = json.loads(FORMAT_1.read_text())
    write_files(project, {"saved.json": FORMAT_1.read_text().replace("\n", "\r\n").encode(encoding)})
    status, text = report(project / "saved.json")
    assert status == 1
    assert with_keys_of(stored, json.loads(text)) == stored


def test_standard_input_and_output():
    done = verifygen("report", "-", input=FORMAT_1.read_text())
    assert (done.returncode, done.stderr) == (1, "")
    assert "Verification Report: stored" in done.stdout
