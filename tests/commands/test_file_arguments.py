"""{files}: which files a command gets, and that their names stay text."""

import pytest

from files.repositories import ODD_NAMES, committed, on_runtimes, on_scripts
from support.engines import MORE_SHELLS, SCRIPTS, Bench
from support.tools import git, write_files

LIST = r"printf '%s\n' {files}"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 1\n"


def listed(run, check_id="a"):
    return run.result(check_id)["excerpt"].splitlines()


@pytest.mark.parametrize("engine", [*SCRIPTS, *(shell for shell in MORE_SHELLS if shell != "yash")])
def test_names_stay_text(tmp_path, engine):
    names = [*ODD_NAMES, "it's", "$(touch made)", "`touch made`", "*", "a;b", "@list", "~", "${vg_files:?}", "{files}"]
    commands = [
        "cat {files}",
        'cat "{files}" | tee ../log',
        "# of {files}\nfiles=x\nshow() { cat {files}; }\nset -- ${files}\nshow",
        'for file in {files}; do cat "$file"; done',
        'echo "$(cat {files})"',
    ]
    checks = [{"id": f"c{number}", "glob": "*", "command": command} for number, command in enumerate(commands)]
    in_order = sorted(names, key=lambda name: name.encode(errors="surrogateescape"))
    bench = Bench(tmp_path, engine, checks, {name: f"{number}\n" for number, name in enumerate(in_order)})
    run = bench.run()
    assert [listed(run, check["id"]) for check in checks] == [list(map(str, range(len(names))))] * len(checks)
    assert (run.status, (bench.project / "made").exists()) == (0, False)


@on_scripts
def test_files_are_chosen_as_for_a_pattern_check(tmp_path, engine):
    checks = [
        {"id": "make", "command": "echo >web/made.js"},
        {"id": "a", "glob": ["**/*.js", "web/*"], "exclude": ["web/skip"], "skip_binary": True, "cwd": "web"},
        {"id": "linked", "glob": "top.js", "cwd": "link"},
    ]
    checks[1:] = [{**check, "command": LIST, "needs": "make"} for check in checks[1:]]
    files = {"top.js": "", "web/-a.js": "", "web/skip/b.js": "", "web/c.png": b"\0", "web/d.js/e": "", "old/f.js": ""}
    run = Bench(tmp_path, engine, checks, {**files, "link": {"link": "web/skip"}}, exclude=["old", "link"]).run("-j2")
    assert (listed(run), listed(run, "linked")) == (["../top.js", "./-a.js", "made.js"], ["../../top.js"])


@on_scripts
def test_without_a_file_the_command_does_not_run(tmp_path, engine):
    none = {"glob": "*.md", "command": "touch ran {files}"}
    bench = Bench(tmp_path, engine, [{"id": "a", **none}, {"id": "b", **none, "allow_empty": True}])
    run = bench.run("--log-dir", "logs")
    assert (run.statuses, run.result("a")["error"]) == ({"a": "fail", "b": "pass"}, "No file matches '*.md'")
    assert (run.result("b")["output"], run.result("b")["log"]) == ("0 files checked", None)
    assert not list(bench.project.iterdir())


@on_scripts
def test_several_runs_are_one_check(tmp_path, engine):
    folder = "/".join(["x" * 200] * 3)
    command = 'set -- {files}; : {files}; echo "$# passed in 0.1s"; case $1 in *000) exit 3 ;; *) exit $STATUS ;; esac'
    check = {"glob": "**/*", "command": command}
    checks = [
        {"id": "fails", **check, "env": {"STATUS": "4"}},
        {"id": "adds-up", **check, "command": command.replace("exit 3", ""), "min_tests": 200},
        {"id": "slow", **check, "command": "echo >>../started; sleep 60 || : {files}", "timeout": 1.5},
    ]
    run = Bench(tmp_path, engine, checks, {f"{folder}/{number:03}": "" for number in range(200)}).run()
    assert listed(run, "fails") == [f"{count} passed in 0.1s" for count in (80, 80, 40)]
    assert [entry["error"] for entry in run.report["checks"]] == ["exited with status 3", "", "timed out after 1.5 s"]
    assert (tmp_path / "started").read_text() == "\n"


@on_runtimes
@pytest.mark.parametrize("flags", [["--changed", "HEAD"], ["--staged"]], ids=["changed", "staged"])
def test_a_narrow_run_gives_only_the_changed_files(tmp_path, engine, flags):
    checks = [
        {"id": "a", "glob": "*.md", "command": LIST},
        {"id": "b", "glob": "*.txt", "command": "false {files}"},
        {"id": "tests", "glob": "*.md", "command": ": {files}; echo 1 passed in 0.1s", "min_tests": 3},
    ]
    bench = committed(tmp_path, engine, checks, dict.fromkeys(["old.md", "edited.md", "gone.md", "a.txt"], ""))
    (write_files(bench.project, {"edited.md": "x", "new.md": ""}) / "gone.md").unlink()
    git(bench.project, "add", ".")
    run = bench.run(*flags)
    assert (run.statuses, listed(run)) == ({"a": "pass", "b": "skip", "tests": "pass"}, ["edited.md", "new.md"])

    git(write_files(bench.project, {"acceptance.yaml": "other rules"}), "add", ".")
    run = bench.run(*flags)
    assert listed(run) == ["edited.md", "new.md", "old.md"]
    assert run.statuses == {"a": "pass", "b": "fail", "tests": "fail"}


@on_runtimes
def test_files_that_the_checkout_lacks_block_a_command_that_has_not_failed(tmp_path, engine):
    checks = [
        {"id": "a", "glob": "*.md", "command": LIST},
        {"id": "fails", "glob": "*.md", "command": "false {files}"},
        {"id": "pointer", "glob": "*.bin", "command": "false {files}"},
    ]
    bench = committed(tmp_path, engine, checks, {"here.md": "", "sparse.md": "", "a.bin": POINTER})
    git(bench.project, "update-index", "--skip-worktree", "sparse.md")
    (bench.project / "sparse.md").unlink()
    run = bench.run()
    assert (run.statuses, listed(run)) == ({"a": "blocked", "fails": "fail", "pointer": "blocked"}, ["here.md"])
    assert run.result("a")["gaps"] == ["could not look at what is outside the sparse checkout: sparse.md"]


@on_runtimes
def test_such_commands_run_side_by_side(tmp_path, engine):
    meet = "touch ../{0}; until [ -f ../{1} ]; do sleep 0.05; done; cat {{files}}"
    checks = [{"id": pair, "glob": "*", "command": meet.format(*pair), "timeout": 20} for pair in ("ab", "ba")]
    assert Bench(tmp_path, engine, checks, {"file": ""}).run("-j2").status == 0
