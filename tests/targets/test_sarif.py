"""What code scanning asks of SARIF."""

import json

import pytest

from support.tools import verifygen, write_files
from verifygen.reports.fingerprints import line_fingerprints

CHECKS = [
    {"id": "eval", "type": "pattern_absent", "glob": "*.py", "patterns": ["eval"], "description": "Parse it."},
    {"id": "build", "command": "echo first error; seq 120; false", "description": "{x} " * 600, "tags": ["a", "b"]},
    {"id": "exists", "type": "files_exist", "paths": ["README"]},
]
SOURCE = "eval(a)\n" + "# " + "x" * 120 + "\neval(b)\n"


@pytest.fixture
def project(tmp_path):
    spec = json.dumps({"name": "a/b", "show_lines": True, "checks": CHECKS})
    return write_files(tmp_path, {".git": "", "api/acceptance.yaml": spec, "api/a b.py": SOURCE}) / "api"


def sarif_run(project):
    saved = project.parent / "report.json"
    assert verifygen("verify", project, "-p", project, "--no-record", "--json", saved).returncode == 1
    (run,) = json.loads(verifygen("report", saved, "-f", "sarif", "-p", project.name, cwd=project.parent).stdout)[
        "runs"
    ]
    return run


def place(result):
    location = result["locations"][0]["physicalLocation"]
    return location["artifactLocation"]["uri"], location["region"]["startLine"]


def test_paths_start_at_the_root_and_rules_explain_themselves(project):
    run = sarif_run(project)
    places = [("api/a%20b.py", 1), ("api/a%20b.py", 3), ("api/acceptance.yaml", 1), ("api/README", 1)]
    assert list(map(place, run["results"])) == places
    assert run["automationDetails"]["id"] == "verifygen/a%2Fb/"
    rules = run["tool"]["driver"]["rules"]
    assert rules[0]["fullDescription"]["text"] == "Parse it."
    assert all(0 < len(rule["fullDescription"]["text"]) <= 1024 for rule in rules)
    assert rules[2]["help"]["text"].endswith("verifygen verify api/acceptance.yaml --only=exists")
    finding, _, command, _ = run["results"]
    assert finding["message"]["text"].endswith("\n\nParse it.")
    assert finding["locations"][0]["physicalLocation"]["region"]["snippet"] == {"text": "eval(a)"}
    assert "first error\n1\n" in command["message"]["text"]


def test_fingerprints_outlast_a_move_and_tell_results_apart(project):
    def fingerprints():
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in sarif_run(project)["results"]]

    before = fingerprints()
    assert len(set(before)) == 4
    write_files(project, {"a b.py": "import os\neval(new)\n" + SOURCE})
    assert fingerprints()[1:] == before


def test_a_fingerprint_ignores_blanks_and_line_ends_and_counts_its_twins():
    line = "y" * 60
    plain = line_fingerprints(f"{line}\n".encode() * 4, {1, 2, 5, 6})
    assert plain == line_fingerprints(f"\t{line} \r\n".encode() * 4, {1, 2, 5, 6})
    assert (list(plain), plain[2]) == ([1, 2, 5], plain[1].replace(":1", ":2"))
    # The last line is the end of the file alone: 0xFFFF, and then 99 zeros.
    assert plain[5] == f"{0xFFFF * 37**99 % 2**64:x}:1"
