"""`gate -f markdown`, and the requirements beside a spec."""

import json

from support.tools import git

REQUIREMENTS = """\
# Requirements

FR-02 comes first only here.

### FR-01: Users | can *log in*
### FR-02: Users can log out
- **FR-10** Passwords are hashed

| NFR-01 | It is quick | high |

```
FR-99: only an example
```
UTF-8 is no requirement.
"""


def test_each_requirement_has_the_checks_that_name_it(project):
    project.write({"../requirements.md": REQUIREMENTS.replace("\n", "\r\n").encode("utf-8-sig")})
    project.checks(
        {"id": "test_fr_1", "command": "true"},
        {"id": "b", "command": "true", "tags": ["FR-01"], "description": "See FR-100 and (fr-10)."},
        {"id": "c", "command": "true", "name": "NFR-01"},
    )
    assert [tuple(each.values()) for each in project.gate()["requirements"]] == [
        ("FR-02", "Users can log out", []),
        ("FR-01", "Users | can log in", ["test_fr_1", "b"]),
        ("FR-10", "Passwords are hashed", ["b"]),
        ("NFR-01", "It is quick", ["c"]),
    ]


def test_it_is_fit_for_a_pull_request(project, cli):
    project.write({"../requirements.md": REQUIREMENTS})
    project.checks(
        {"id": "tests", "kind": "test", "command": "echo '3 passed, 1 skipped in 0.01s'", "tags": "FR-01"},
        {"id": "style", "command": "echo '```'; false", "description": "Run the formatter.", "name": "<b>Style"},
        {"id": "look", "type": "manual"},
        {"id": "feel", "type": "manual", "description": "Try it on a phone."},
    )
    project.commit()
    project.write({"tests/test_new.py": ""})
    cli("confirm", "..", "look", "--note", "Fine", "--by", "qa")
    run = cli("gate", "..", "--base=main", "-f", "markdown", "--markdown=gate.md", "--run-report=../run.json")
    assert (run.returncode, (project.root / "gate.md").read_text("utf-8")) == (1, run.stdout)
    for expected in (
        f"**FAILED** at {git(project.root, 'rev-parse', 'HEAD').strip()}, with uncommitted changes to 1 file\n",
        "Checks: 2 pass, 1 fail, 1 missing. Tests: 3 passed, 0 failed, 1 skipped.",
        "Test files:\n\n- tests/test_new.py was added",
        ", confirmed by qa (login ",
        "- feel: not confirmed yet",
        "| FR-01 | Users \\| can log in | tests (pass) |",
        "| FR-02 | Users can log out | no check names it |",
        "### style: &lt;b&gt;Style\n\n````text\nRun the formatter.\n",
        "Try it on a phone.",
    ):
        assert expected in run.stdout
    assert json.loads((project.root / "../run.json").read_text())["failed"] == 1
    assert project.statuses() == ["pass", "fail", "pass", "missing"]


def test_a_pass_that_the_base_refuses_is_not_shown_as_a_plain_pass(project, cli):
    project.spec = project.root / "acceptance.yaml"
    project.checks({"id": "a", "command": "false", "description": "Keep it so."})
    project.commit()
    project.checks({"id": "a", "command": "true"})
    text = cli("gate", ".", "--base=main", "-f", "markdown").stdout
    assert "| a | pass only by today's rules | yes |" in text
    assert "### Refused by the base's a\n\n```text\nKeep it so.\n" in text


def test_it_fits_into_a_comment(project, cli):
    project.checks(*({"id": f"c{number}", "command": "seq -f %0150g 300; false"} for number in range(9)))
    text = cli("gate", "..", "--rerun", "-f", "markdown").stdout
    assert len(text) < 65_536
    assert "| c8 | fail | yes |" in text
    assert text.count("```") % 2 == 0
    assert "The rest is left out" in text
