"""If the linker wrongly leaves a part out, the run exits 2 and names it. It never passes."""

import pytest

from support.engines import MORE_SHELLS, SHELLS, Bench
from support.faults import passes
from verifygen.plan.features import ALL_FEATURES
from verifygen.targets import sh

ABSENT = {"type": "pattern_absent", "glob": "*.txt", "patterns": [r"(\w)\1"]}
# For each feature, a check that passes with it.
NEEDING = {
    "regex_registers": ABSENT,  # an awk function
    "unicode_word": ABSENT,  # a table
    "files_absent": {"type": "files_absent", "paths": ["gone"]},  # an awk program
    "output_assertions": {"command": "echo fine", "output_absent": ["error"]},
    "summaries": {"command": "true", "kind": "lint"},  # a shell function
    "env": {"command": "true", "env": {"A": "1"}},  # one function of an awk part
}


def assert_is_refused(run):
    assert (run.status, passes(run)) == (2, []), run.stderr
    assert "was left out of this verifier" in run.stderr


@pytest.mark.parametrize("engine", SHELLS)
@pytest.mark.parametrize("feature", NEEDING)
def test_a_missing_part_is_exit_2(tmp_path, monkeypatch, engine, feature):
    bench = Bench(tmp_path, engine, [{"id": "a", "required": False, **NEEDING[feature]}], {"a.txt": "éa\n"})
    assert bench.run().statuses == {"a": "pass"}
    monkeypatch.setattr(sh, "features_of", lambda plan: ALL_FEATURES - {feature})
    bench.export()
    assert_is_refused(bench.run())


@pytest.mark.parametrize("engine", [*SHELLS, *MORE_SHELLS])
def test_a_stub_counts_even_if_its_failure_is_ignored(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "a", "type": "manual"}])
    bench.edit_script(r"\tvg_select\n", "\tvg_select\n\t(vg_not_linked vg_missing) 2>/dev/null\n")
    assert_is_refused(bench.run("--confirm", "a"))
