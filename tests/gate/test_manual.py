"""The examples in docs/gate.md, docs/agents.md and docs/reports.md."""

import json

import pytest

from support.manual import AS_INSTALLED, blocks, rows, unkept_promises
from support.tools import call, git
from verifygen.runtime.model import Result


@pytest.mark.parametrize("page", ["gate.md", "reports.md"])
def test_the_commands_do_what_their_comments_say(project, page):
    project.write({"acceptance.yaml": blocks("gate.md", "yaml")[0], "test_login.py": "def test_it(): pass\n"})
    assert unkept_promises(blocks(page, "sh")[0], project.root) == []


@pytest.mark.parametrize("spec", [".", "specs/api"])
def test_the_stop_hook_refuses_until_the_work_in_the_agents_worktree_is_done(project, spec):
    hook = blocks("agents.md", "sh")[1].replace("spec=. ", f"spec={spec} ")
    rules = "checks: [{id: docs, type: files_exist, paths: README.md}]"
    project.write({f"{spec}/acceptance.yaml": rules, ".claude/gate.sh": hook, "README.md": "Done."})
    project.commit()
    git(project.root, "update-ref", "refs/remotes/origin/main", "main")
    worktree = project.root.with_name('a "wörk" tree')
    git(project.root, "worktree", "add", "-q", "-b", "work", worktree)
    (settings,) = json.loads(blocks("agents.md", "json")[0])["hooks"]["Stop"][0]["hooks"]
    assert settings["timeout"] > 600

    def stop(again=False):
        variables = {**AS_INSTALLED, "CLAUDE_PROJECT_DIR": str(project.root)}
        given = json.dumps({"stop_hook_active": again, "cwd": str(worktree / "src")})
        return call(["sh", "-c", settings["command"]], cwd=project.root, env=variables, input=given)

    assert stop().returncode == 0
    (worktree / "README.md").unlink()
    (worktree / spec / "acceptance.yaml").write_text(rules.replace("README.md", "notes.txt"))
    refusal = stop()
    assert (refusal.returncode, "BLOCKED" in refusal.stderr, "README.md" in refusal.stderr) == (2, True, True)
    assert stop(again=True).returncode == 0


def test_the_json_keys_are_those_that_are_listed(project):
    project.verify()
    gate_keys, summary_keys, record_keys = (set(keys) for keys, _ in rows("gate.md", "Keys"))
    gate = project.gate()
    assert gate.keys() == gate_keys | {"format", "spec_name"}
    assert project.summary().keys() == summary_keys | {"format", "spec_name"}
    assert gate["checks"][0]["record"].keys() == record_keys | Result.__annotations__.keys()
