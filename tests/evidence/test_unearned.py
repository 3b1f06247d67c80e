"""The gate never says DONE where a fresh run's file and pattern checks would fail."""

import random

import pytest

from support.seeds import seeds
from support.tools import call, git
from verifygen.runtime.model import Options
from verifygen.watch.edits import EditFinder
from verifygen.watch.looks import Looker

NO_LEAK = {"id": "secret", "type": "pattern_absent", "glob": "**/*.py", "patterns": "leak"}
PLACES = ["a.py", "src/build/keys.py", "build/keys.py", "ignored/a.py", "made/a.py", "node_modules/a.py", "run.log"]
ORDINARY = [
    "echo $$ >> test.log",
    "echo $$ > junit.xml",
    "echo $$ > coverage.json; echo $$ > .coverage",
    "mkdir -p reports; echo $$ > reports/index.html",
    "mkdir -p src/logs; echo $$ > src/logs/$$.log",
]


def shell(project, script):
    call(["sh", "-ec", script], cwd=project.root, check=True)


def command(name, script):
    return {"id": name, "command": script}


def random_write(rng):
    place = rng.choice(PLACES)
    if rng.random() < 0.2:
        return f"rm -f {place}"
    return f"mkdir -p $(dirname {place}); echo {rng.choice(['leak', 'fine', 'fine', 'fine $$'])} > {place}"


def random_file_check(rng, name):
    glob = {"glob": rng.choice(["**/*.py", "**/*", "build/*", "*.log"]), "files": rng.choice(["all", "all", "git"])}
    return rng.choice(
        [
            {**NO_LEAK, **glob, "allow_empty": True},
            {**NO_LEAK, **glob, "allow_empty": True},
            {"type": "files_absent", "paths": rng.choice(PLACES)},
            {"type": "files_exist", "paths": rng.choice(PLACES[:1] + PLACES)},
        ]
    ) | {"id": name}


@pytest.mark.parametrize("seed", seeds(12))
def test_done_means_that_a_fresh_run_passes_its_file_checks(any_project, seed):
    project, rng = any_project, random.Random(seed)
    project.write({".gitignore": "ignored/\n", "a.py": "fine"})
    checks = [random_file_check(rng, f"files-{number}") for number in range(2)]
    checks += [command(f"writes-{number}", random_write(rng)) for number in range(rng.randint(0, 2))]
    rng.shuffle(checks)
    project.checks(*checks, outputs=rng.choice([[], ["made"], ["made", "src/build", "*.py"]]))
    project.verify()
    for _ in range(4):
        if rng.random() < 0.6:
            shell(project, random_write(rng))
        if rng.random() < 0.2 and (project.root / ".git").exists():
            git(project.root, "add", "-A")
        is_done = project.completion() == "DONE"
        fresh = project.verify()
        assert not (is_done and fresh["failed"]), fresh["reasons"]


@pytest.mark.parametrize("seed", seeds(4))
def test_ordinary_logs_and_reports_neither_make_evidence_stale_nor_set_watch_off(any_project, seed):
    rng = random.Random(seed)
    checks = [{**NO_LEAK, "glob": "**/*"}, *(command(f"c{n}", each) for n, each in enumerate(rng.sample(ORDINARY, 3)))]
    rng.shuffle(checks)
    any_project.checks(*checks)
    looker = Looker(any_project.root, any_project.spec, Options(str(any_project.root)))
    finder = EditFinder(looker.look())
    for _ in range(3):
        before = looker.look()
        any_project.verify(only=rng.choice([(), ("c0",)]) if any_project.ledger.exists() else ())
        assert any_project.completion() == "DONE"
        assert finder.after_run(before, looker.look()) == (set(), set())


@pytest.mark.parametrize("place", ["src/build/keys.py", "build/keys.py", "ignored/keys.py", "made/keys.py"])
def test_source_that_is_written_during_a_run_is_searched(project, cli, place):
    project.write({".gitignore": "ignored/\n"})
    project.checks(NO_LEAK, command("b", f"mkdir -p $(dirname {place}); echo leak > {place}"), outputs="made")
    project.commit()
    assert project.verify()["completion"] == "DONE"
    gate = cli("gate", "..")
    assert (gate.returncode, place in gate.stdout) == (1, True)
    git(project.root, "add", "-A")
    assert project.statuses()[0] == "stale"
    assert project.summary()["records"][0]["stale"]
    (project.root / place).unlink()
    assert cli("gate", "..", "--rerun").returncode == 1


def test_a_check_between_a_build_and_its_clean_up_holds(any_project):
    built = {"id": "built", "type": "files_exist", "paths": "dist/app"}
    any_project.checks(command("build", "mkdir dist; touch dist/app"), built, command("clean", "rm -r dist"))
    any_project.verify()
    assert any_project.completion() == "DONE"


def test_the_runs_own_reports_and_logs_are_not_searched(any_project):
    any_project.checks(command("a", "echo leak"), {**NO_LEAK, "glob": "**/*"})
    any_project.verify(json=str(any_project.root / "mine"), log_dir=str(any_project.root / "kept"))
    assert any_project.completion() == "DONE"
    any_project.write({"mine": "leak, by hand"})
    assert any_project.statuses() == ["pass", "stale"]


def test_a_failed_task_counts_until_it_passes_or_is_gone(project, cli):
    task = "## Task 1: Notes\n\n**Verification checks:**\n- `test -e ../ready`\n"
    project.write({"../tasks.md": task})
    project.verify()
    project.verify(task="1")
    gate = project.gate()
    assert (gate["completion"], gate["reasons"]) == ("FAILED", ["task-1-1 failed"])
    assert gate["next"][0]["command"].endswith("--task=1")
    assert cli("gate", "..", "--rerun").returncode == 1
    project.write({"../tasks.md": task.replace("ready", "other")})
    assert project.completion() == "DONE"
    project.write({"../tasks.md": task, "../ready": ""})
    project.verify(task="1")
    assert project.completion() == "DONE"


@pytest.mark.parametrize("ignored", [False, True])
def test_evidence_is_about_one_baseline(project, ignored):
    project.write({"old.py": "leak", ".gitignore": "known\n" * ignored})
    project.checks(NO_LEAK, command("a", "true"), baseline="known")
    project.commit()
    project.verify(update_baseline=True, baseline=str(project.root / "../other"))
    assert project.gate()["checks"][0]["reason"] == "it ran under --baseline, with another file"
    project.verify(update_baseline=True)
    assert project.completion() == "DONE"
    project.write({"known": "verifygen baseline 1\n"})
    assert project.statuses() == ["stale", "stale"]


def test_what_is_staged_says_nothing_of_the_working_tree(project):
    project.checks(NO_LEAK)
    project.commit()
    project.write({"src/app.py": "leak"})
    git(project.root, "add", "-A")
    project.write({"src/app.py": "fine"})
    assert project.verify(staged=True)["completion"] == "FAILED"
    assert project.gate()["checks"][0]["reason"] == "run only under --staged"
    project.verify()
    project.verify(staged=True)
    assert project.completion() == "DONE"


def test_files_that_a_check_could_not_read_keep_the_gate_from_done(project):
    project.write({"far/away.py": "leak"})
    project.checks(NO_LEAK, files="git")
    project.commit()
    git(project.root, "sparse-checkout", "set", "src")
    project.verify()
    gate = project.gate()
    assert (gate["completion"], "far/away.py" in gate["reasons"][0]) == ("BLOCKED", True)
    assert "could not read" in gate["next"][0]["why"]
