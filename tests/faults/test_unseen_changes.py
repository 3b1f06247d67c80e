"""--changed, when git cannot look everywhere."""

import pytest

from support.engines import SCRIPTS, Bench
from support.faults import assert_refused, unprivileged
from support.tools import git, write_files


@pytest.mark.parametrize("engine", ["verify", *SCRIPTS])
def test_a_folder_that_git_cannot_open_is_refused_unless_ignored(tmp_path, engine):
    checks = [{"id": "always", "command": "true"}, {"id": "new", "command": "false", "when": "new/**"}]
    bench = Bench(tmp_path, engine, checks, {"a.txt": ""})
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "base"]):
        git(bench.project, *step)
    write_files(bench.project, {"new/a.py": ""})
    (bench.project / "new").chmod(0)
    try:
        assert_refused(bench, bench.run("--changed", "HEAD", prefix=unprivileged()), "'new/'")
        write_files(bench.project, {".git/info/exclude": "new/\n", "a.txt": "changed"})
        run = bench.run("--changed", "HEAD", prefix=unprivileged())
        assert (run.status, run.statuses) == (0, {"always": "pass", "new": "skip"})
    finally:
        (bench.project / "new").chmod(0o755)
