import pytest
import yaml

from verifygen.plan.features import ALL_FEATURES, features_of
from verifygen.plan.lower import lower
from verifygen.spec import load_spec

COMMAND = {"type": "command", "command": "true"}
ABSENT = {"type": "pattern_absent", "glob": "*.py"}
SEARCH = {"file_checks", "pattern_checks", "pattern_absent", "globs", "regexes"}


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ({"type": "manual"}, set()),
        (COMMAND, {"commands"}),
        ({**COMMAND, "command": "pytest"}, {"commands", "summaries", "tests"}),
        ({**COMMAND, "command": "pytest", "kind": "custom"}, {"commands"}),
        ({**COMMAND, "results": "junit.xml"}, {"commands", "summaries", "tests", "results"}),
        ({**COMMAND, "output_absent": ["oops"]}, {"commands", "output_assertions", "regexes"}),
        ({**COMMAND, "when": ["src/**"], "requires": ["make"]}, {"commands", "when", "requires"}),
        ({"type": "files_exist", "paths": ["a"]}, {"file_checks", "path_checks", "files_exist"}),
        ({"type": "files_exist", "for_each": "*", "paths": ["a"]}, {"file_checks", "path_checks", "globs", "for_each"}),
        ({**ABSENT, "patterns": ["todo"]}, SEARCH),
        ({**ABSENT, "patterns": [r"\btodo\d"]}, SEARCH | {"unicode_word", "unicode_digit"}),
        ({**ABSENT, "patterns": ["todo"], "allow": [r"#\sok"]}, SEARCH | {"unicode_space"}),
        ({**ABSENT, "patterns": [r"(.)\1"]}, SEARCH | {"regex_registers", "unicode_lower"}),
    ],
)
def test_a_check_uses_only_what_its_fields_ask_for(tmp_path, check, expected):
    (tmp_path / "acceptance.yaml").write_text(yaml.safe_dump({"checks": [{"id": "a", **check}]}))
    assert features_of(lower(load_spec(tmp_path))) == expected <= ALL_FEATURES
