"""Every flag works with every spec: no run of a small spec's verifier reaches a part that its linker left out."""

import pytest

from support.engines import RUNTIMES, Bench
from support.tools import git, write_files
from verifygen.runtime.flags import FLAGS

PASSING = "echo '1 passed in 0.1s'"
JUNIT = """echo '<testsuite><testcase name="a"/></testsuite>' >../results.xml && cp ../results.xml ."""
CHECKS = {
    "manual": {"type": "manual"},
    "command": {"command": "true"},
    "failing command": {"command": "echo oops; false"},
    "when": {"command": "true", "when": "src/**", "requires": "cat"},
    "output": {"command": "echo oops", "output_absent": "oops"},
    "files": {"command": "cat {files}", "glob": "src/*", "skip_binary": True},
    "lint": {"command": PASSING, "kind": "lint"},
    "tests": {"command": PASSING, "kind": "test", "targeted": "echo {tests}"},
    "results": {"command": JUNIT, "results": "results.xml"},
    "paths": {"type": "files_exist", "paths": ["src/a.py", "src/gone.py"]},
    "glob": {"type": "files_absent", "glob": "src/*"},
    "size": {"type": "files_absent", "glob": "src/*", "larger_than": 5},
    "names": {"type": "files_absent", "glob": "src/*", "path_patterns": "a"},
    "companions": {"type": "files_exist", "for_each": "src/*", "paths": "{stem}.md"},
    "absent": {"type": "pattern_absent", "glob": "**/*.py", "patterns": "todo", "files": "git"},
    "present": {"type": "pattern_present", "glob": "**/*.py", "patterns": "todo"},
}
BASELINE = "verifygen baseline 2\na\tfinding\tsrc/moved.py 00000000000001\t1\n"
RUNS = [
    ["--changed", "HEAD", "--baseline", "known", "--live", "--log-dir", "logs", "--jobs", "2", "--timeout", "60"],
    ["--staged", "--baseline", "known", "--no-live", "--quiet", "--fail-fast", "--gate", "--locked"],
    ["--update-baseline", "--baseline", "known", "--shard", "1/1", "--format", "junit", "--output", "out.xml"],
    ["--list", "--changed", "HEAD", "--tags", "ci", "--skip-tags", "slow", "--only", "a"],
]


def test_the_runs_use_every_flag():
    used = {word for flags in RUNS for word in flags} | {"--project-dir", "--json", "--junit", "--confirm"}
    assert [flag.names for flag in FLAGS if used.isdisjoint(flag.names)] == []


@pytest.mark.parametrize("engine", RUNTIMES)
@pytest.mark.parametrize("name", CHECKS)
def test_no_flag_reaches_a_part_that_was_left_out(tmp_path, engine, name):
    files = {"src/a.py": "todo\n", "src/b.py": "b\n", "link": {"link": "src"}, "known": BASELINE}
    bench = Bench(tmp_path, engine, [{"id": "a", "tags": "ci", **CHECKS[name]}], files)
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "first"]):
        git(bench.project, *step)
    write_files(bench.project, {"src/a.py": "staged todo\n", "Makefile": "all:\n"})
    git(bench.project, "add", "src")
    write_files(bench.project, {"src/b.py": "not staged\n"})
    for flags in RUNS:
        confirm = ["--confirm", "a"] if name == "manual" else []
        run = bench.run(*flags, *confirm, cwd=bench.project, env={"GITHUB_ACTIONS": "true"})
        assert run.status in (0, 1) and "left out of this verifier" not in run.stderr, (flags, run.stderr)
        assert "--list" in flags or run.report["exit_code"] == run.status
