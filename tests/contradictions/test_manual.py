"""The examples in docs/tests.md and docs/internals/summaries.md."""

from importlib.resources import files

from support.manual import blocks, rows, unkept_promises
from support.tools import write_files
from verifygen.command_lines.kinds import infer_kind


def test_a_deleted_test_is_named(tmp_path):
    tests = {"test_cart.py": "def test_adds(): pass\n", "test_refunds.py": "def test_refund(): pass\n"}
    write_files(tmp_path, {"acceptance.yaml": blocks("tests.md", "yaml")[0], **tests})
    assert unkept_promises(blocks("tests.md", "sh")[0], tmp_path) == []


def test_the_table_of_kinds():
    table = rows("tests.md", "Kind")
    assert len(table) == 5
    for kinds, commands in table:
        assert set(map(infer_kind, commands)) == set(kinds)


def test_the_example_is_a_section_of_the_rules():
    assert (
        blocks("internals/summaries.md", "text")[0] in files("verifygen.summaries").joinpath("runners.txt").read_text()
    )
