"""The copy of the work: what is in it, that nothing in it leads to the project, and that it always goes."""

import os
import signal
import subprocess
import sys

import pytest

from support.processes import is_alive, wait_until
from support.tools import call, git
from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.copy.work_copy import work_copy

NEW_TEST = "echo 'three true' >> tests/a"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    return tmp_path / "temporary"


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and ".verifygen" not in path.parts)
    return {path: path.read_bytes() for path in files if path.name not in ("index", "cases.log", "ran.xml")}


def test_ignored_files_are_copied_dependencies_are_linked_and_caches_are_empty(work, temporary):
    work.write({".gitignore": "dist\nnode_modules\n__pycache__\n", "packages/ui/index.js": ""})
    work.start({"command": "true"})
    work.write({"dist/app.js": f"{work.root}/src", "node_modules/big/index.js": "", "src/__pycache__/app.pyc": ""})
    work.write({"node_modules/@shop/ui": {"link": "../../packages/ui"}, "absolute": {"link": work.root / "src"}})
    work.write({"outside": {"link": "../runs"}})
    with work_copy(BaseCommit(work.root, "main")) as copy:
        copy.make({})
        top = copy.project
        assert (top / "dist/app.js").read_text() == f"{top}/src"
        assert (top / "node_modules/big").resolve() == work.root / "node_modules/big"
        assert (top / "node_modules/@shop/ui").resolve() == top / "packages/ui"
        assert ((top / "absolute").resolve(), (top / "outside").resolve()) == (top / "src", work.root.with_name("runs"))
        assert list((top / "src/__pycache__").iterdir()) == []
        assert git(top, "log", "--format=%H %D") == git(work.root, "log", "--format=%H %D")
    assert list(temporary.iterdir()) == []
    assert (work.root / "node_modules/big/index.js").exists()


def test_a_command_in_the_copy_cannot_reach_the_project_by_git_or_by_its_path(tested, temporary, monkeypatch):
    monkeypatch.setenv("SOURCES", str(tested.root / "src"))
    damage = f'rm "$SOURCES/app.py"\nrm {tested.root}/notes.txt\ngit -c user.name=a -c user.email=a@b commit -qam x'
    locked = "mkdir -p locked/in; chmod a-w locked"
    tested.guard(command=f"sh run.sh\nif [ ! -f ../runs ]; then\n{damage}; git branch -D main; {locked}\nfi")
    tested.change(NEW_TEST)
    before = contents(tested.root)
    assert tested.judge()["completion"] == "DONE"
    assert (contents(tested.root), list(temporary.iterdir())) == (before, [])


def test_a_link_in_place_of_a_test_folder_is_not_written_through(tested, tmp_path):
    tested.guard()
    tested.change(f"{NEW_TEST}; mv tests ../kept; ln -s {tmp_path}/kept tests")
    assert tested.judge()["completion"] == "DONE"
    assert "three" in (tmp_path / "kept/a").read_text()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=lambda number: number.name)
def test_a_killed_gate_leaves_no_copy_and_no_command(tested, temporary, tmp_path, number):
    wait = f"echo $$ > {tmp_path}/draft; mv {tmp_path}/draft {tmp_path}/pid; sleep 100"
    tested.guard(command=f"sh run.sh; [ -f ../runs ] || {{ {wait}; }}")
    tested.change(NEW_TEST)
    before = contents(tested.root)
    words = [sys.executable, "-m", "verifygen", "gate", "--base=main"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, start_new_session=True) as gate:
        wait_until((tmp_path / "pid").exists)
        os.killpg(gate.pid, number)
    assert gate.returncode in (-number, 128 + number)
    wait_until(lambda: not any(temporary.iterdir()) and not is_alive(int((tmp_path / "pid").read_text())))
    assert contents(tested.root) == before


def test_pip_does_not_point_a_shared_environment_at_the_copy(work, temporary):
    work.start({"command": "true"})
    with work_copy(BaseCommit(work.root, "main")):
        (hooks,) = temporary.glob("*/hooks")
        done = call([sys.executable, "-m", "pip", "install", "--no-index", "-e", "."], env={"PYTHONPATH": str(hooks)})
    assert (done.returncode, "pip install is skipped" in done.stdout) == (0, True)
