"""--live: what standard error shows while checks run."""

import os
import pty
import re

import pytest

from support.engines import MORE_SHELLS, RUNTIMES, SCRIPTS, Bench
from support.faults import after, started
from support.processes import wait_until

CHECKS = [
    {"id": "loud", "command": r"printf '\033[32mgreen\033[0m\nno line end'; exit 1"},
    {"id": "files", "type": "pattern_absent", "glob": "*.txt", "patterns": ["bad"]},
    {"id": "waits", "command": "true", "needs": "loud"},
    {"id": "seen", "type": "manual"},
]
FILES = {"a.txt": "good"}
IN_ACTIONS = {"GITHUB_ACTIONS": "true", "CI": "true"}


def live_lines(run):
    return re.sub(r" \(\d+\.\d\ds\)$", "", run.stderr, flags=re.MULTILINE).splitlines()


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_each_check_has_a_first_and_a_last_line(tmp_path, engine):
    run = Bench(tmp_path, engine, CHECKS, FILES).run("--live")
    assert live_lines(run) == [
        "verify: start loud",
        "green",
        "no line end",
        "verify: FAIL loud",
        "verify: start files",
        "verify: PASS files",
        "verify: BLOCKED waits",
        "verify: SKIP seen",
    ]
    assert "verify: start" not in run.stdout


@pytest.mark.parametrize("engine", RUNTIMES)
def test_it_is_on_in_ci_unless_turned_off(tmp_path, engine):
    bench = Bench(tmp_path, engine, CHECKS, FILES)
    assert "green" in bench.run(env={"CI": "1"}).stderr
    assert bench.run("--no-live", env={"CI": "1"}).stderr == bench.run(env={"CI": ""}).stderr == ""


@pytest.mark.parametrize("engine", SCRIPTS)
def test_whole_lines_come_while_the_command_runs(tmp_path, engine):
    command = r"printf 'early\nsplit '; echo warning >&2; until [ -f go ]; do sleep 0.2; done; echo line"
    bench = Bench(tmp_path, engine, [{"id": "a", "command": command}])
    log = tmp_path / "log"
    log.touch()
    with started(bench, "--live", prefix=after(f"exec 2>'{log}'")) as process:
        wait_until(lambda: "warning\n" in log.read_text())
        assert log.read_text() == "verify: start a\nearly\nwarning\n"
        (bench.project / "go").touch()
        assert process.wait(60) == 0
    assert log.read_text().splitlines()[1:-1] == ["early", "warning", "split line"]


@pytest.mark.parametrize("engine", SCRIPTS)
def test_side_by_side_each_line_names_its_check_and_nothing_is_grouped(tmp_path, engine):
    checks = [{"id": name, "command": f"echo from {name}; echo also {name} >&2"} for name in "ab"]
    lines = live_lines(Bench(tmp_path, engine, checks).run("-j2", env=IN_ACTIONS))
    assert sorted(line for line in lines if not line.startswith("verify: ")) == [
        "[a] also a",
        "[a] from a",
        "[b] also b",
        "[b] from b",
    ]


@pytest.mark.parametrize("engine", SCRIPTS)
def test_in_github_actions_output_is_grouped_and_is_no_workflow_command(tmp_path, engine):
    command = r"printf '::error::a\r  ::endgroup::\nb ##[error]c\n'"
    checks = [{"id": "100% ##[x]\n::y::", "name": "Odd {id}", "command": command}, CHECKS[1]]
    assert live_lines(Bench(tmp_path, engine, checks, FILES).run(env=IN_ACTIONS)) == [
        "::group::100%25 ## [x] ::y::: Odd {id}",
        "| ::error::a",
        "|   ::endgroup::",
        "| b ## [error]c",
        "::endgroup::",
        "verify: PASS 100% ## [x] ::y::",
        "verify: start files",
        "verify: PASS files",
    ]


@pytest.mark.parametrize("engine", SCRIPTS)
def test_each_check_shows_a_megabyte_at_most(tmp_path, engine):
    line = "x" * 499
    checks = [{"id": "loud", "command": "cat lines"}, {"id": "next", "command": "echo heard"}]
    lines = live_lines(Bench(tmp_path, engine, checks, {"lines": f"{line}\n" * 3000}).run("--live"))
    assert lines[1:2001] == [line] * 2000
    assert lines[2001:] == [
        "verify: loud has printed over 1 MB; the rest is not shown live",
        "verify: PASS loud",
        "verify: start next",
        "heard",
        "verify: PASS next",
    ]


@pytest.mark.parametrize("engine", [*SCRIPTS, *MORE_SHELLS])
def test_a_reader_that_has_left_changes_no_verdict(tmp_path, engine):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        bench = Bench(tmp_path, engine, [{"id": "a", "command": "echo hello"}])
        run = bench.run("--live", prefix=after("exec 2>&0 </dev/null"), stdin=pipe)
    assert (run.status, run.result("a")["excerpt"]) == (0, "hello\n")


@pytest.mark.parametrize("engine", RUNTIMES)
def test_progress_counts_the_selected_checks(tmp_path, engine):
    checks = [{**CHECKS[1], "id": "a"}, *({"id": name, "command": "sleep 0.2"} for name in "bcd")]
    bench = Bench(tmp_path, engine, checks, FILES)
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as reader, open(terminal, "wb") as writer:
        bench.run("--only", "a", "--only", "d", prefix=after("exec 2>&0 </dev/null"), stdin=writer)
        shown = re.findall(r"\[\d+/\d+] \w", reader.read(4096).decode())
    assert set(shown) <= {"[1/2] a", "[2/2] d"}
    assert shown[-1] == "[2/2] d"
