"""Which folder is the project, and which file the spec, when the user names neither."""

import sys

import pytest

from support.engines import RUNTIMES, Bench
from support.tools import call, verifygen, write_files

SPEC = """checks:
  - {id: a, type: pattern_absent, glob: '**/*.txt', patterns: [FIXME]}
  - {id: looked, type: manual, required: false}
"""


@pytest.fixture
def top(tmp_path):
    top = tmp_path / "top"
    write_files(top, {"acceptance.yaml": SPEC, "a.txt": "FIXME\n", "sub/deep/b.txt": "fine\n"})
    call(["git", "init", "-q"], cwd=top)
    return top


@pytest.fixture(params=["verify", *RUNTIMES])
def run_in(request, tmp_path, top):
    bench = Bench(tmp_path, request.param)
    assert verifygen("export", "-f", "sh", "-f", "python", "-o", "tools", cwd=top).returncode == 0
    words = [sys.executable, "-m", "verifygen", "verify", "--no-record", top]
    if request.param != "verify":
        words = [*bench.interpreter(), top / "tools" / bench.script.name]
    return lambda folder, *flags: call([*words, *flags], cwd=folder, env=bench.environment())


def test_a_subfolder_is_not_the_project(run_in, top):
    below = run_in(top / "sub/deep")
    assert below.returncode == 1
    assert f"\nProject: {top}\n" in below.stdout
    assert run_in(top / "tools").returncode == 1
    at_top = run_in(top)
    assert at_top.returncode == 1
    assert "Project:" not in at_top.stdout


def test_unless_it_is_given(run_in, top):
    assert run_in(top / "sub", "-p", ".").returncode == 0


def test_another_repository_is_a_project_of_its_own(run_in, top):
    call(["git", "init", "-q"], cwd=top / "sub")
    assert run_in(top / "sub").returncode == 0
    assert run_in(top / "sub/deep").returncode == 0


def test_outside_a_repository_the_current_folder_is_the_project(run_in, top):
    (top / ".git").rename(top / "no-git")
    assert run_in(top / "sub").returncode == 0


def test_every_command_finds_the_nearest_spec(top):
    sub = top / "sub"
    assert verifygen("verify", cwd=sub).returncode == 1
    assert verifygen("lint", cwd=sub).returncode == 0
    assert "FAILED" in verifygen("gate", cwd=sub).stdout
    assert verifygen("confirm", "looked", "--note", "seen", cwd=sub).returncode == 0
    assert "seen" in verifygen("evidence", cwd=sub).stdout
    assert verifygen("export", cwd=sub).stdout == "../verify.sh\n"
    assert verifygen("export", ".", "--check", cwd=top).returncode == 0


def test_the_search_ends_at_the_top_of_the_repository(top):
    call(["git", "init", "-q"], cwd=top / "sub")
    done = verifygen("verify", cwd=top / "sub/deep")
    assert done.returncode == 2
    assert "there is no acceptance.yaml" in done.stderr
