"""A verifier that is older than its spec."""

import pytest

from support.engines import SCRIPTS, Bench

SPEC = "# señal\nchecks: [{id: a, command: 'true'}]\n"


@pytest.fixture(params=SCRIPTS)
def bench(request, tmp_path):
    bench = Bench(tmp_path, request.param)
    rewrite(bench, SPEC)
    bench.export()
    return bench


def rewrite(bench, text, encoding="utf-8"):
    (bench.spec / "acceptance.yaml").write_bytes(text.encode(encoding))


def test_line_ends_are_no_change(bench):
    for text in (SPEC, SPEC.replace("\n", "\r\n"), SPEC.replace("\n", "\r"), SPEC.rstrip()):
        rewrite(bench, text)
        run = bench.run("--locked", "--gate")
        assert (run.status, run.stderr) == (0, ""), text


def test_a_changed_spec_is_named_with_the_way_out(bench):
    rewrite(bench, SPEC.replace("true", "false"))
    run = bench.run()
    assert (run.status, run.report["completion"], run.report["stale"]) == (1, "PARTIAL", True)
    assert run.report["reasons"] == ["this verifier is older than its spec"]
    (warning,) = run.report["warnings"]
    assert "verifygen export demo-spec/acceptance.yaml -f" in warning
    assert warning in run.stderr
    assert run.statuses == {"a": "pass"}
    locked = bench.run("--locked")
    assert (locked.status, locked.report, locked.stderr) == (2, None, f"verify: {warning}\n")


def test_links_to_the_verifier_are_followed(bench):
    rewrite(bench, SPEC.replace("true", "false"))
    (bench.folder / "a/b").mkdir(parents=True)
    (bench.folder / "a/first").symlink_to(f"../{bench.script.name}")
    (bench.folder / "a/b/second").symlink_to(bench.folder / "a/first")
    bench.script = bench.folder / "a/b/second"
    run = bench.run()
    assert (run.status, run.report["stale"]) == (1, True)


def test_yaml_and_yml_are_one_spec(bench):
    renamed = (bench.spec / "acceptance.yaml").rename(bench.spec / "acceptance.yml")
    assert bench.run().status == 0
    renamed.write_text(SPEC.replace("true", "false"))
    assert bench.run().status == 1
    bench.export()
    rewrite(bench, SPEC)
    assert bench.run().report["stale"]


def test_without_its_spec_it_runs_as_ever(bench):
    (bench.spec / "acceptance.yaml").unlink()
    assert bench.run("--locked", "--gate").status == 0


def test_a_spec_in_utf_16(bench):
    rewrite(bench, SPEC, "utf-16")
    bench.export()
    assert bench.run("--locked").status == 0
    rewrite(bench, SPEC.replace("id: a", "id: b"), "utf-16")
    assert bench.run("--locked").status == 2
