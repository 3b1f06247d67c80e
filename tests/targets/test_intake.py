"""`intake export -f generic`, by the real intake, with verifygen on its path before it or after it."""

import importlib.metadata
import os
from pathlib import Path

import pytest

import verifygen
import verifygen_templates
from support.tools import call, tool, write_files
from targets.sites import BAD, Site
from verifygen.targets.exporting import load_export, stale_files

LISTED_FIRST = """
import importlib.metadata as m
print(next(e for e in m.entry_points(group="intake.exporters") if e.name == "generic").module.split(".")[0])
"""


@pytest.fixture(scope="module", params=["verifygen", "intake"])
def intake(request, tmp_path_factory):
    """Runs intake, with the package that the parameter names listed first."""
    python, ours = Path(tool("intake")).resolve().with_name("python"), tmp_path_factory.mktemp("site-packages")
    entry_points = importlib.metadata.distribution("verifygen").read_text("entry_points.txt")
    installed = {module.__name__: {"link": module.__path__[0]} for module in (verifygen, verifygen_templates)}
    installed["verifygen-1.dist-info/METADATA"] = "Metadata-Version: 2.1\nName: verifygen\nVersion: 1\n"
    write_files(ours, {**installed, "verifygen-1.dist-info/entry_points.txt": entry_points})
    theirs = call([python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"]).stdout.strip()
    order = [str(ours), theirs] if request.param == "verifygen" else [theirs, str(ours)]
    path = {"PYTHONPATH": os.pathsep.join(order), "VERIFYGEN_INTAKE": ""}
    assert call([python, "-c", LISTED_FIRST], env=path).stdout == f"{request.param}\n"

    def run(site, **variables):
        argv = [tool("intake"), "export", site.spec, "-f", "generic", "-o", site.folder / "out"]
        return call(argv, cwd=site.folder, env={**path, **variables})

    return run


def layout(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


def test_it_writes_our_verifier_unless_switched_off(tmp_path, intake):
    site, out = Site(tmp_path, files=BAD), tmp_path / "out"
    write_files(site.spec, {"requirements.md": "No eval.\n", "notes.txt": ""})
    assert intake(site, VERIFYGEN_INTAKE="off").returncode == 0
    assert "verifygen" not in (out / "verify.sh").read_text().splitlines()[1]
    intakes_layout = layout(out)

    done = intake(site)
    assert done.returncode == 0, done.stdout + done.stderr
    assert layout(out) == intakes_layout
    assert stale_files(load_export(site.spec, out), ["generic"]) == {}
    done = site.call(out / "verify.sh")
    assert (done.returncode, "Failed: 5" in done.stdout) == (1, True)


def test_a_quick_spec_gets_its_documents_and_no_verifier(tmp_path, intake):
    site, out = Site(tmp_path), tmp_path / "out"
    (site.spec / "acceptance.yaml").unlink()
    write_files(site.spec, {"context.md": "Why.\n", "tasks.md": "Do it.\n"})
    assert intake(site, VERIFYGEN_INTAKE="off").returncode == 0
    assert (out / "verify.sh").exists()  # intake's, which passes whatever the project holds

    for _ in range(2):
        done = intake(site)
        assert (done.returncode, "no acceptance.yaml" in done.stderr) == (0, True), done.stdout + done.stderr
        assert layout(out) == ["SPEC.md", "spec", "spec/context.md", "spec/tasks.md"]
    assert (out / "SPEC.md").read_text().endswith("Why.\n\n---\n\n## Tasks\n\nDo it.\n")

    site.write_spec("checks: [{command: 'true'}]")
    assert intake(site).returncode == 0
    assert site.call(out / "verify.sh").returncode == 0


def test_a_bad_spec_exits_2_and_writes_nothing(tmp_path, intake):
    done = intake(Site(tmp_path, [{"type": "pattern_absent", "glob": "*", "patterns": ["[/x]("]}]))
    assert done.returncode == 2
    assert "acceptance.yaml:5:" in done.stderr
    assert "Traceback" not in done.stdout + done.stderr
    assert not (tmp_path / "out").exists()
