"""A verifier in any form learns that its spec has changed."""

import json
import sys

import pytest

from support.tools import tool, write_files
from targets import actions, pipelines
from targets.sites import Site
from verifygen.targets.exporting import load_export, write_export

SPEC = "checks:\n  - {id: a, command: '! env | grep vg_home'}\n"
EDITED = SPEC + "  - {id: b, command: 'false'}\n"


def run_script(site, folder, name, flags):
    interpreter = [sys.executable] if name.endswith(".py") else []
    return site.call(*interpreter, folder / name, "--json=r.json", *flags).returncode


def run_make(site, folder, name, flags):
    flags = " ".join(["--json=r.json", *flags])
    return site.call(tool("make"), "-f", (folder / name).relative_to(site.project), f"VERIFY_FLAGS={flags}").returncode


def run_workflow(site, folder, name, flags):
    workflow = actions.load(folder / name)
    workflow["jobs"]["verify"]["env"] = {"VERIFY_FLAGS": " ".join(flags)}
    passed = actions.run_job(site, workflow).passed
    report = site.folder / "artifacts/verify-reports/report.json"
    if not report.exists():
        return 2
    report.replace(site.project / "r.json")
    return 0 if passed else 1


def run_gitlab_job(site, folder, name, flags):
    done, reports = pipelines.run_job(site, pipelines.load(folder / name)["verify"], VERIFY_FLAGS=" ".join(flags))
    for report in reports[1:]:
        report.replace(site.project / "r.json")
    return done.returncode


FORMS = {
    "sh": (run_script, "verify.sh"),
    "python": (run_script, "verify.py"),
    "make": (run_make, "verify.mk"),
    "github": (run_workflow, ".github/workflows/verify.yml"),
    "gitlab": (run_gitlab_job, "verify.gitlab-ci.yml"),
}


def completion(site):
    return json.loads((site.project / "r.json").read_bytes())["completion"]


@pytest.mark.parametrize("place", [".", "ci/out"])
@pytest.mark.parametrize("target", FORMS)
def test_a_stale_verifier_fails(tmp_path, target, place):
    site = Site(tmp_path, files={"specs/api/acceptance.yaml": SPEC, ".git": {"folder": True}})
    spec, folder = site.project / "specs/api/acceptance.yaml", site.project / place
    write_export(load_export(spec, folder), [target])
    runner, name = FORMS[target]

    spec.write_bytes(SPEC.replace("\n", "\r\n").encode())
    assert runner(site, folder, name, ["--locked", "--gate"]) == 0
    spec.write_text(EDITED)
    assert (runner(site, folder, name, []), completion(site)) == (2 if target == "make" else 1, "PARTIAL")
    assert runner(site, folder, name, ["--locked"]) == 2
    spec.unlink()
    assert runner(site, folder, name, ["--locked", "--gate"]) == 0


def test_the_generic_layout_watches_the_spec_and_its_own_copy(tmp_path):
    site = Site(tmp_path)
    site.write_spec(SPEC)
    write_export(load_export(site.spec, tmp_path / "out"), ["generic", "sh"])
    site.write_spec(EDITED)
    assert run_script(site, tmp_path / "out", "verify.sh", ["--locked"]) == 2
    moved = (tmp_path / "out").rename(site.project / "moved")
    assert run_script(site, moved, "verify.sh", ["--locked"]) == 0
    write_files(moved, {"spec/acceptance.yaml": EDITED})
    done = site.call(moved / "verify.sh", "--locked")
    assert (done.returncode, "-f generic" in done.stderr) == (2, True)
