"""docs/commands.md."""

from support.manual import blocks, unkept_promises
from support.tools import write_files


def test_the_runs_do_what_their_comments_say(tmp_path):
    write_files(tmp_path, {"acceptance.yaml": blocks("commands.md", "yaml")[0], "api": {"folder": True}})
    assert unkept_promises(blocks("commands.md", "sh")[0], tmp_path) == []
