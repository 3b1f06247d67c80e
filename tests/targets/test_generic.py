"""What `-f generic` copies, and what it leaves alone."""

import pytest

from support.tools import write_files
from verifygen.errors import CannotRun
from verifygen.spec import load_spec
from verifygen.targets.exporting import load_export, stale_files, write_export

SPEC = {"acceptance.yaml": "checks: [{command: 'true'}]\n", "tasks.md": "Do it.\n", "context.md": "Why.\n"}


def export(spec, folder):
    """The files under the folder afterwards."""
    write_export(load_export(spec, folder), ["generic"])
    assert stale_files(load_export(spec, folder), ["generic"]) == {}
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_the_layout(tmp_path):
    spec = write_files(tmp_path / "api", {**SPEC, "a b.png": b"\xff\0", ".env": "secret", "more/x.md": ""})
    out = tmp_path / "out"
    assert export(spec, out) == {"SPEC.md", "verify.sh", "spec/a b.png", *(f"spec/{name}" for name in SPEC)}
    assert (out / "spec/a b.png").read_bytes() == b"\xff\0"
    summary = (out / "SPEC.md").read_text()
    assert summary.startswith("# Spec: api\n")
    assert summary.endswith("## Project Context\n\nWhy.\n\n---\n\n## Tasks\n\nDo it.\n")


def test_copies_follow_the_spec_and_other_files_stay(tmp_path):
    spec = write_files(tmp_path / "api", {**SPEC, "a b.txt": ""})
    out = write_files(tmp_path / "out", {"spec/user_spec.rb": "mine"})
    before = export(spec, out)
    (spec / "a b.txt").unlink()
    write_files(spec, {"tasks.md": "More.\n"})
    assert export(spec, out) == before - {"spec/a b.txt"}
    assert (out / "spec/tasks.md").read_text() == "More.\n"

    write_files(spec, {"user_spec.rb": "the spec's"})
    with pytest.raises(CannotRun, match=r"user_spec\.rb"):
        export(spec, out)
    assert (out / "spec/user_spec.rb").read_text() == "mine"


def test_the_copy_of_a_spec_finds_what_it_includes(tmp_path):
    own = "# Ours.\ninclude: [./sub/a.yaml, &far '../common/b.yaml']\n"
    near = "include: ../../common/b.yaml # theirs\r\nchecks: [{id: a, command: a}]\r\n"
    far = {"common/b.yaml": "include: c.yaml\n", "common/c.yaml": "checks: [{id: c, command: c}]".encode("utf-16")}
    write_files(tmp_path, {"api/acceptance.yaml": own, "api/sub/a.yaml": near, **far})
    out = tmp_path / "out"
    copies = {"spec/acceptance.yaml", "spec/sub/a.yaml", *(f"spec/_up/{name}" for name in far)}
    assert export(tmp_path / "api", out) == {"SPEC.md", "verify.sh", *copies}
    assert load_spec(out / "spec").checks == load_spec(tmp_path / "api").checks
    assert (out / "spec/acceptance.yaml").read_text() == '# Ours.\ninclude: [./sub/a.yaml, "_up/common/b.yaml"]\n'
    write_files(tmp_path, {"api/acceptance.yaml": SPEC["acceptance.yaml"]})
    assert export(tmp_path / "api", out) == {"SPEC.md", "verify.sh", "spec/acceptance.yaml"}


def test_at_a_repositorys_root_only_the_spec_is_copied(tmp_path):
    root = write_files(tmp_path / "clone", {**SPEC, ".git": "", "main.py": ""})
    assert {name for name in export(root, root) if "/" in name} == {f"spec/{name}" for name in SPEC}


def test_a_spec_that_is_in_place_already_is_not_touched(tmp_path):
    spec = write_files(tmp_path / "spec", SPEC)
    assert export(spec, tmp_path) == {"SPEC.md", "verify.sh", *(f"spec/{name}" for name in SPEC)}
    assert {name: (spec / name).read_text() for name in SPEC} == SPEC
