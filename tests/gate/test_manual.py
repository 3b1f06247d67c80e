"""The examples in docs/gate.md and docs/reports.md."""

import pytest

from support.manual import blocks, rows, unkept_promises
from verifygen.runtime.model import Result


@pytest.mark.parametrize("page", ["gate.md", "reports.md"])
def test_the_commands_do_what_their_comments_say(project, page):
    project.write({"acceptance.yaml": blocks("gate.md", "yaml")[0], "test_login.py": "def test_it(): pass\n"})
    assert unkept_promises(blocks(page, "sh")[0], project.root) == []


def test_the_json_keys_are_those_that_are_listed(project):
    project.verify()
    gate_keys, summary_keys, record_keys = (set(keys) for keys, _ in rows("gate.md", "Keys"))
    gate = project.gate()
    assert gate.keys() == gate_keys | {"format", "spec_name"}
    assert project.summary().keys() == summary_keys | {"format", "spec_name"}
    assert gate["checks"][0]["record"].keys() == record_keys | Result.__annotations__.keys()
