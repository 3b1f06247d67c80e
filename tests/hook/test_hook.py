"""`verifygen hook`, called as each agent's documentation or source says that the agent calls it."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.manual import AS_INSTALLED, blocks, rows, transcript
from support.tools import call, git, verifygen, write_files
from verifygen.gate.hook.agents import AGENTS

# The check counts its runs in .git, and leaves a log in the project that differs each time.
SPEC = """\
checks:
  - id: sum
    timeout: 100
    command: runs=$(git rev-parse --git-common-dir)/runs; echo >> "$runs"; wc -l < "$runs" > sum.log; grep 3 src/sum
"""
SESSION = {"session_id": "s1", "transcript_path": "/tmp/s1.jsonl"}
STOP = SESSION | {"hook_event_name": "Stop", "stop_hook_active": False}
CURSOR = {"hook_event_name": "stop", "conversation_id": "c1", "cursor_version": "3.0", "loop_count": 0}


def claude_input(folder):
    return STOP | {"cwd": str(folder), "permission_mode": "default", "last_assistant_message": "Done."}


def cursor_input(folder):
    return CURSOR | {"status": "completed", "workspace_roots": [str(folder)]}


def by_exit_2(done):
    assert done.returncode in (0, 2)
    assert "decision" not in json.loads(done.stdout or "{}")
    return done.stderr if done.returncode else None


def by_decision(done):
    answer = json.loads(done.stdout or "{}")
    assert done.returncode == 0
    return answer["reason"] if answer.get("decision") == "block" else None


def by_followup(done):
    assert done.returncode == 0
    return json.loads(done.stdout or "{}").get("followup_message")


def grouped(command, timeout):
    return [{"hooks": [{"type": "command", "command": command, "timeout": timeout}]}]


# For each agent: its settings file, what that must hold, its input, and how it reads a refusal.
PROTOCOLS = {
    "claude": (".claude/settings.json", lambda run: {"hooks": {"Stop": grouped(run, 360)}}, claude_input, by_exit_2),
    "codex": (
        ".codex/hooks.json",
        lambda run: {"hooks": {"Stop": grouped(run, 360)}},
        lambda folder: claude_input(folder) | {"turn_id": "t1", "model": "m", "transcript_path": None},
        by_exit_2,
    ),
    "gemini": (
        ".gemini/settings.json",
        lambda run: {"hooks": {"AfterAgent": grouped(run, 360_000)}},
        lambda folder: STOP | {"hook_event_name": "AfterAgent", "cwd": str(folder), "prompt_response": "Done."},
        by_exit_2,
    ),
    "copilot": (
        ".github/hooks/verifygen.json",
        lambda run: {"version": 1, "hooks": {"agentStop": [{"type": "command", "bash": run, "timeoutSec": 360}]}},
        lambda folder: {"sessionId": "s1", "timestamp": 1, "cwd": str(folder), "stopReason": "end_turn"},
        by_decision,
    ),
    "cursor": (
        ".cursor/hooks.json",
        lambda run: {"version": 1, "hooks": {"stop": [{"type": "command", "command": run, "timeout": 360}]}},
        cursor_input,
        by_followup,
    ),
}


@pytest.fixture
def project(tmp_path):
    root = write_files(tmp_path / "shop", {"acceptance.yaml": SPEC, "src/sum": "3\n"})
    commit(root)
    git(root, "checkout", "-qb", "work")
    return root


def commit(root):
    git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "first")


def edit(root, text):
    (root / "src/sum").write_text(text)


def runs(root):
    return len((root / ".git/runs").read_text()) if (root / ".git/runs").exists() else 0


def stop(folder, *words, given=None, **options):
    text = given if isinstance(given, str) else json.dumps(given or claude_input(folder))
    return verifygen("hook", "claude", "--base=main", *words, cwd=folder, input=text, **options)


def install(folder, agent="claude", *words):
    return verifygen("hook", agent, "--base=main", "--install", *words, cwd=folder, env=AS_INSTALLED)


@pytest.mark.parametrize("agent", AGENTS)
def test_the_installed_command_speaks_the_agents_protocol(project, tmp_path, agent):
    file, settings, given, refusal = PROTOCOLS[agent]
    command = f"verifygen hook {agent} . --base main"
    assert install(project / "src", agent).returncode == 0
    assert json.loads((project / file).read_text()) == settings(command)

    def stop_as_installed():
        return call(["sh", "-c", command], cwd=tmp_path, env=AS_INSTALLED, input=json.dumps(given(project / "src")))

    edit(project, "2\n")
    assert "FAILED" in refusal(stop_as_installed()).splitlines()[0]
    assert refusal(stop_as_installed()) is None
    edit(project, "1 + 2 = 3\n")
    assert refusal(stop_as_installed()) is None
    assert runs(project) == 2


def test_copilot_and_cursor_are_answered_their_way_through_claudes_settings(project):
    edit(project, "2\n")
    assert "FAILED" in by_decision(stop(project, given=STOP | {"cwd": str(project), "stop_reason": "end_turn"}))
    edit(project, "1\n")
    assert by_followup(stop(project, given=cursor_input(project) | {"status": "aborted"})) is None
    assert "FAILED" in by_followup(stop(project, given=cursor_input(project)))


def test_contents_are_judged_once_and_refused_again_after_an_edit(project):
    assert (stop(project).returncode, runs(project)) == (0, 0)
    again = claude_input(project) | {"stop_hook_active": True}
    edit(project, "2\n")
    first = stop(project)
    assert "not done" in json.loads(stop(project, given=again).stdout)["systemMessage"]
    edit(project, "1\n")
    assert stop(project, given=again).returncode == 2
    edit(project, "2\n")
    (project / "sum.log").unlink()
    assert (stop(project, given=again).stderr, runs(project)) == (first.stderr, 2)


def test_two_hooks_for_one_stop_run_the_checks_once(project):
    edit(project, "2\n")
    with ThreadPoolExecutor() as pool:
        assert sorted(done.returncode for done in pool.map(stop, [project, project])) == [0, 2]
    assert runs(project) == 1


def test_the_agent_reads_the_verdict_the_assertion_and_the_next_step(tmp_path):
    test = "from shop import total\n\n\ndef test_one():\n    assert total([1]) == 1\n"
    write_files(tmp_path, {"shop.py": "total = max\n", "test_shop.py": test})
    git(tmp_path, "init", "-q", "-b", "main")
    verifygen("init", "--guard", cwd=tmp_path, check=True)
    commit(tmp_path)
    write_files(tmp_path, {"test_shop.py": f"{test}\n\ndef test_new():\n    assert total([1, 2]) == 3\n"})
    answer = by_exit_2(stop(tmp_path, env=AS_INSTALLED))
    assert re.match(r"(?s)Completion: FAILED\n.*test_new: assert 2 == 3.*\nNext:\n", answer)
    write_files(tmp_path, {"shop.py": "total = sum\n"})
    assert by_exit_2(stop(tmp_path, "--prove", env=AS_INSTALLED)) is None


def test_a_long_failure_is_cut_to_40_lines(project):
    checks = "".join(f"  - {{id: c{number}, command: 'seq 99; exit 1'}}\n" for number in range(12))
    (project / "acceptance.yaml").write_text(SPEC + checks)
    lines = stop(project / "src", env={"CI": "true", "GITHUB_ACTIONS": "true"}).stderr.splitlines()
    assert ("FAILED" in lines[0], len(lines) <= 40, str(project) in lines[-1]) == (True, True, True)


def test_a_commit_on_the_base_branch_is_still_judged(project, tmp_path):
    git(tmp_path, "clone", "-q", "-b", "main", project, clone := tmp_path / "clone")
    edit(clone, "2\n")
    git(clone, "commit", "-qam", "break it")
    assert stop(clone).returncode == 2


@pytest.mark.parametrize("place", ['../a "wörk" tree', ".claude/worktrees/one"])
def test_the_agents_worktree_is_judged(project, place):
    install(project)
    git(project, "worktree", "add", "-q", "-b", "other", place)
    worktree = (project / place).resolve()
    edit(worktree, "2\n")
    done = stop(project, ".", given=claude_input(worktree / "src"), env={"CLAUDE_PROJECT_DIR": str(project)})
    assert "FAILED" in by_exit_2(done)


@pytest.mark.parametrize("own_spec", [{}, {"acceptance.yaml": "checks: [{command: 'true'}]"}])
def test_a_nested_repository_is_not_taken_for_the_project(project, own_spec):
    commit(write_files(project / "vendor/lib", {"a.txt": ""} | own_spec))
    if own_spec:
        install(project)
    edit(project, "2\n")
    assert "FAILED" in by_exit_2(stop(project / "vendor/lib"))


def test_a_spec_and_a_project_in_subfolders(tmp_path):
    commit(write_files(tmp_path, {"my api/specs/acceptance.yaml": SPEC, "my api/src/sum": "3\n"}))
    install(tmp_path / "my api", "claude", "specs")
    (group,) = json.loads((tmp_path / "my api/.claude/settings.json").read_text())["hooks"]["Stop"]
    edit(tmp_path / "my api", "2\n")
    given = json.dumps(claude_input(tmp_path))
    assert "FAILED" in by_exit_2(call(["sh", "-c", group["hooks"][0]["command"]], env=AS_INSTALLED, input=given))


@pytest.mark.parametrize(
    ("files", "words", "given", "cause"),
    [
        ({"acceptance.yaml": "checks: ["}, [], None, "acceptance.yaml:1"),
        ({}, ["--base=nowhere"], None, "nowhere"),
        ({}, [], "{", "not JSON"),
        ({}, [], '{"cwd": 3}', "does not name a folder"),
    ],
)
def test_its_own_trouble_is_a_refusal_but_no_trap(project, files, words, given, cause):
    write_files(project, files)
    assert cause in by_exit_2(stop(project, *words, given=given))
    assert by_exit_2(stop(project, *words, given=given)) is None


def test_without_its_cache_it_refuses_once_in_a_turn(project):
    write_files(project, {".verifygen/hook-1.db": "not a database" * 99})
    assert "can be deleted" in by_exit_2(stop(project))
    assert by_exit_2(stop(project, given=claude_input(project) | {"stop_hook_active": True})) is None


def test_a_removed_spec_is_no_way_out(project):
    (project / "acceptance.yaml").unlink()
    assert "BLOCKED" in by_exit_2(stop(project))


def test_prove_asks_for_a_test(project):
    edit(project, "3, surely\n")
    assert stop(project).returncode == 0
    assert stop(project, "--prove").returncode == 2


def test_install_keeps_other_settings_and_updates_its_own_hook(project):
    theirs = {"env": {"NAME": "Zoë"}, "hooks": {"Stop": grouped("make tidy", 5)}}
    text = json.dumps(theirs, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    write_files(project, {"shared.json": "\ufeff" + text, ".claude/settings.json": {"link": "../shared.json"}})
    file = project / "shared.json"
    file.chmod(0o600)
    install(project)
    file.write_bytes(file.read_bytes().replace(b'"verifygen hook', b'"uv run verifygen hook'))
    before = file.stat()
    assert "already" in install(project).stdout
    assert file.stat().st_mtime_ns == before.st_mtime_ns

    install(project, "claude", "--prove")
    theirs["hooks"]["Stop"] += grouped("uv run verifygen hook claude . --base main --prove", 560)
    assert (
        file.read_bytes().decode() == json.dumps(theirs, indent="\t", ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    )
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("text", ["{} // mine", "[]", '{"hooks": {"Stop": {}}}', '{"env": {}, "env": {}}', b"\xff"])
def test_install_leaves_settings_that_it_cannot_read(project, text):
    file = write_files(project, {".claude/settings.json": text}) / ".claude/settings.json"
    before = file.read_bytes()
    done = install(project)
    assert (done.returncode, "was left as it is" in done.stderr, file.read_bytes()) == (2, True, before)


def test_the_manual(project):
    git(project, "update-ref", "refs/remotes/origin/main", "main")
    ((command, output),) = transcript(blocks("hook.md", "console")[0])
    assert call(["sh", "-c", command], cwd=project, env=AS_INSTALLED).stdout == output
    listed = {name: (file, event) for (name,), (file,), (event,), *_ in rows("hook.md", "AGENT")}
    assert listed == {name: (agent.settings_file, agent.event) for name, agent in AGENTS.items()}
