"""Every type of check has a verdict in both runtimes, and one that has none cannot pass."""

import pytest

from support.engines import RUNTIMES, Bench
from verifygen.plan.features import VERDICT_NAMES
from verifygen.plan.lower import lower
from verifygen.runtime.check_types import CHECK_TYPES
from verifygen.runtime.files.checks import VERDICTS
from verifygen.spec.model import CHECK
from verifygen.targets.sh.manifest import manifest


def test_each_verdict_is_in_both_runtimes():
    assert set(VERDICT_NAMES) == set(VERDICTS)
    assert [manifest().programs[name].feature for name in VERDICT_NAMES] == list(VERDICT_NAMES)


def test_the_table_names_real_fields():
    for check_type in CHECK_TYPES.values():
        assert set(" ".join(check_type.required).split()) <= set(check_type.fields.split()) <= set(CHECK)


@pytest.mark.parametrize("engine", RUNTIMES)
@pytest.mark.parametrize("fields", [{"type": "files_absent"}, {"type": "pattern_absent", "patterns": ["x"]}], ids=str)
def test_a_type_without_a_verdict_exits_2(tmp_path, monkeypatch, engine, fields):
    def with_new_type(spec, timeout):
        plan = lower(spec, timeout)
        return plan._replace(checks=(plan.checks[0], plan.checks[1]._replace(type=f"{fields['type']}_too")))

    monkeypatch.setattr("support.engines.lower", with_new_type)
    check = {**fields, "glob": "*.txt" if "patterns" in fields else "nothing"}
    assert Bench(tmp_path, engine, [{"id": "a", **check}, {"id": "b", **check}], {"a.txt": ""}).run().status == 2
