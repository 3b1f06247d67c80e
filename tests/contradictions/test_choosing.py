"""Which summary rules a plan holds."""

import pytest

from support.engines import RUNTIMES, Bench
from verifygen.plan.lower import lower
from verifygen.summaries.choosing import TOOLS_OF_PROGRAM
from verifygen.summaries.table import all_rules

MAKE_FAILED = "make: *** [Makefile:2: all] Error 1"


def tools_in_plan(folder, *checks):
    spec = Bench(folder, "python", [{"id": f"c{number}", **check} for number, check in enumerate(checks)]).export()
    return {tool for tool, *_ in lower(spec).summary_rules}


def test_commands_that_name_their_tools_get_only_those_rules(tmp_path):
    found = tools_in_plan(tmp_path, {"command": "cd api && uv run pytest | tee log"}, {"command": "ruff check ."})
    assert {"pytest", "ruff"} <= found
    assert not found & {"jest", "go", "make", "eslint"}


@pytest.mark.parametrize("command", ["make test", "npm test", "./prepare && pytest"])
def test_a_program_that_may_run_any_tool_gets_them_all(tmp_path, command):
    assert tools_in_plan(tmp_path, {"command": command}) == {tool for tool, kinds, *_ in all_rules() if "test" in kinds}


def test_a_custom_command_gets_none(tmp_path):
    assert tools_in_plan(tmp_path, {"command": "pytest", "kind": "custom"}, {"command": "./script"}) == set()


def test_every_chosen_tool_has_rules():
    assert {tool for tools in TOOLS_OF_PROGRAM.values() for tool in tools} <= {tool for tool, *_ in all_rules()}


@pytest.mark.parametrize("engine", ["verify", *RUNTIMES])
def test_another_check_of_the_spec_changes_no_verdict(tmp_path, engine):
    """The script brings the rules for make into the verifier, and they still do not read pytest's output."""
    files = {"pytest": f"echo '{MAKE_FAILED}'; echo '1 passed in 0.10s'"}
    checks = [{"id": "named", "command": "./pytest"}, {"id": "script", "kind": "test", "command": "sh ./pytes?"}]
    bench = Bench(tmp_path, engine, checks, files)
    (bench.project / "pytest").chmod(0o755)
    assert bench.run().statuses == {"named": "pass", "script": "fail"}
