"""output-samples/ is what verifygen writes today, and it works."""

import shutil
import sys

import pytest
from junitparser import JUnitXml

from support.manual import AS_INSTALLED, ROOT
from support.tools import call, git, tool, verifygen

SAMPLES = ROOT / "output-samples"
VERIFIERS = SAMPLES / "verifiers"
RUNS = {
    "sh": lambda: [VERIFIERS / "verify.sh", "--junit", "verify-report.xml"],
    "generic": lambda: [VERIFIERS / "generic/verify.sh", "--junit", "verify-report.xml"],
    "python": lambda: [sys.executable, VERIFIERS / "verify.py", "--junit", "verify-report.xml"],
    "make": lambda: [tool("make"), "-f", VERIFIERS / "verify.mk", "verify"],
}


def test_regenerating_gives_the_same_bytes(tmp_path):
    """In a repository of its own, since a CI job's paths start at the root of one."""
    samples = shutil.copytree(SAMPLES, tmp_path / "output-samples")
    git(tmp_path, "init", "-q")
    exports = {
        "verifiers": "-f sh -f python -f make -f github -f gitlab --thin",
        "verifiers/generic": "-f generic",
    }
    for folder, flags in exports.items():
        done = verifygen("export", "users-api", "-o", folder, *flags.split(), "--check", cwd=samples)
        assert done.returncode == 0, f"run `make generated`: {done.stdout[:2000]}"


def run_on(project, runner):
    done = call(RUNS[runner](), cwd=project, env=AS_INSTALLED)
    (suite,) = JUnitXml.fromfile(str(project / "verify-report.xml"))
    return done, {case.classname: case.is_passed for case in suite}


@pytest.mark.parametrize("runner", RUNS)
def test_the_project_passes(tmp_path, runner):
    done, passed = run_on(shutil.copytree(SAMPLES / "project", tmp_path / "project"), runner)
    assert (done.returncode, "Completion: DONE" in done.stdout) == (0, True), done.stdout + done.stderr
    assert passed == {f"check-0{number}": True for number in range(1, 6)}


@pytest.mark.parametrize("runner", RUNS)
def test_each_check_catches_its_fault(tmp_path, runner):
    project = shutil.copytree(SAMPLES / "project", tmp_path / "project")
    (project / "src/models.py").unlink()
    (project / "src/routes_admin.py").write_text('DEBUG = True\npassword = "correcthorse"\n')
    done, passed = run_on(project, runner)
    assert done.returncode == (2 if runner == "make" else 1)
    assert passed == {f"check-0{number}": False for number in range(1, 6)}
    assert "src/routes_admin.py:2" in done.stdout
    assert "correcthorse" not in done.stdout
