"""docs/baseline.md and docs/git.md, followed as written."""

import pytest

from support.manual import blocks, unkept_promises
from support.tools import git, tool, write_files
from verifygen.runtime.files.baseline import parse_baseline

COMMIT = "git -c user.name=test -c user.email=test@example.com commit -m more"


def test_adopting_a_rule(tmp_path):
    write_files(tmp_path, {"acceptance.yaml": blocks("baseline.md", "yaml")[0], "old.py": "print(1)\nprint(1)\n"})
    assert unkept_promises(blocks("baseline.md", "sh")[0], tmp_path) == []
    shown = parse_baseline(blocks("baseline.md", "text")[0].encode(), "the page")
    assert parse_baseline((tmp_path / "verify.baseline").read_bytes(), "the file") == {"no-print": shown["no-print"]}


@pytest.mark.parametrize("manager", [None, "prek"])
def test_a_hook_stops_a_staged_finding_that_the_working_file_lacks(tmp_path, manager):
    spec, configuration = blocks("git.md", "yaml")
    project = write_files(
        tmp_path / "project", {"acceptance.yaml": spec, "a.py": "", ".pre-commit-config.yaml": configuration}
    )
    git(project, "init", "-qb", "main")
    home = f"PREK_HOME='{tmp_path}/prek'"
    set_up = f"verifygen export .\n{home} {tool(manager)} install" if manager else blocks("git.md", "sh")[0]
    story = [
        set_up,
        f"git add . && {home} {COMMIT}",
        "echo FIXME > a.py && git add a.py && echo fine > a.py",
        f"{home} {COMMIT}  # exits 1: a.py:1",
        f"{home} {COMMIT} -a",
    ]
    assert unkept_promises("\n".join(story), project) == []
