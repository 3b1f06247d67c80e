"""Which globs of `results` may match one file."""

import pytest

from verifygen.plan.exclusion import may_overlap


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [
        ("out.xml", "./out.xml", True),
        ("out.xml", "OUT.xml", True),
        ("out/*.xml", "out/unit-*", True),
        ("**/junit.xml", "web/**/*.xml", True),
        ("out/**", "*/a/b.xml", True),
        ("{a,b}.xml", "[b-d].x?l", True),
        ("a.xml", "b.xml", False),
        ("out/*.xml", "*.xml", False),
        ("unit-*.xml", "e2e-*.xml", False),
        ("**/*-a.xml", "**/*-b.xml", False),
        ("api/**/*.xml", "web/**/*.xml", False),
        ("[a-c].xml", "[!a-c].xml", False),
    ],
)
def test_overlap(one, other, overlap):
    assert may_overlap(one, other) == may_overlap(other, one) == overlap
