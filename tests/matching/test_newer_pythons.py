r"""Python 3.14 adds \z, and lets \B match in an empty text. Neither may reach a verdict."""

import pytest

from support.engines import RUNTIMES, Bench
from verifygen.regex.parse import PatternError, validate


@pytest.mark.parametrize(("pattern", "offset"), [(r"end\z", 3), (r"\\\z", 2), (r"[\z]", 1)])
def test_the_newer_escape_is_refused(pattern, offset):
    with pytest.raises(PatternError) as caught:
        validate(pattern)
    assert (caught.value.message, caught.value.offset) == (r"bad escape \z", offset)


@pytest.mark.parametrize("engine", RUNTIMES)
def test_an_empty_text_has_no_place_inside_a_word_or_a_gap(tmp_path, engine):
    checks = [
        {"id": "file", "type": "pattern_present", "glob": "*", "patterns": [r"\B|\\z"]},
        {"id": "allowed", "type": "pattern_absent", "glob": "gap", "patterns": ["(?m)^$"], "allow": [r"\B"]},
    ]
    run = Bench(tmp_path, engine, checks, {"empty": "", "gap": "-\n\n-"}).run()
    assert (run.places("file"), run.places("allowed")) == (["empty"], ["gap:2"])
