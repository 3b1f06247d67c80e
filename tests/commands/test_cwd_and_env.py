"""A command's own folder and variables."""

import pytest

from support.engines import MORE_SHELLS, SCRIPTS, Bench

pytestmark = pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])


def test_variables_are_taken_literally_whatever_their_names(tmp_path, engine):
    env = {"TEXT": "$HOME `x` 'a' \"b\" \\n %41 *\né", "EMPTY": "", "UID": "7", "vg_job": "mine", "LC_ALL": "POSIX"}
    words = " ".join(f'"${{{name}-unset}}"' for name in env)
    checks = [
        {"id": "own", "command": f"printf '<%s>' {words}", "env": env},
        {"id": "next", "command": "env | grep -E '^(TEXT|LC_ALL|vg_)' || true"},
    ]
    run = Bench(tmp_path, engine, checks).run()
    assert run.result("own")["output"] == "".join(f"<{value}>" for value in env.values())
    assert run.result("next")["output"] == ""


def test_requires_follows_the_folder_and_the_variables(tmp_path, engine):
    checks = [
        {"id": "make", "command": "mkdir -p -- -web/bin && echo 'echo built' >./-web/bin/t && chmod +x ./-web/bin/t"},
        {"id": "by path", "command": "bin/t", "cwd": "-web", "requires": ["bin/t"]},
        {"id": "by PATH", "command": "t", "cwd": "-web", "env": {"PATH": "bin"}, "requires": ["t"]},
        {"id": "variable", "command": "true", "env": {"MODE": "on"}, "requires": ["$MODE"]},
        {"id": "elsewhere", "command": "true", "requires": ["bin/t"]},
        {"id": "emptied", "command": "true", "env": {"LANG": ""}, "requires": ["$LANG"]},
        {"id": "a file", "command": "true", "cwd": "-web/bin/t"},
    ]
    run = Bench(tmp_path, engine, checks).run()
    assert list(run.statuses.values()) == ["pass", "pass", "pass", "pass", "blocked", "blocked", "fail"]
    assert run.result("a file")["error"] == "its cwd, -web/bin/t, is not a folder that can be entered"
