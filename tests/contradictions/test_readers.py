"""What the two readers do with any bytes, and when they cannot read."""

import random
import tracemalloc
from importlib.resources import files

import pytest

from verifygen.plan.contradictions import rules_for
from verifygen.runtime.testing.contradictions import read_contradiction

MIB = 1 << 20
FAILED = "1 failed in 0.10s"
EMPTY_RUN = "Ran 0 tests in ".ljust(200, "0")
BANNER = "=== test session starts ===\n"
MAKE = "make: *** [Makefile:2: all] Error 1"
SHELLS = ["dash-mawk", "busybox", "bash-bwk", "zsh-gawk", "ksh-mawk", "mksh-mawk", "yash-mawk"]
AWKS = SHELLS[:4]


def failure(line):
    return ("failure_in_output", line)


def nothing(line):
    return ("nothing_ran", line)


# The kind, standard output, standard error and the answer.
CASES = {
    "no output": ("test", "", "", None),
    "no final newline": ("test", FAILED, "", failure(FAILED)),
    "standard error": ("test", "", FAILED, failure(FAILED)),
    "streams are not joined": ("test", "1 failed", " in 0.10s", None),
    "carriage returns": ("test", f"50%\r{FAILED}\r\n", "", failure(FAILED)),
    "colour, links and NUL": ("test", "\033[1;31m1\033(B\033]8;;x\a failed\0in 0.10s\033[m", "", failure(FAILED)),
    "the first failure is quoted": ("test", f"{FAILED}\n{MAKE}\n", "", failure(FAILED)),
    "the last empty run is quoted": ("test", "1..0\n2 skipped in 0.10s\n", "", nothing("2 skipped in 0.10s")),
    "another kind's summary": ("lint", FAILED, "", None),
    "only tests can run nothing": ("build", "[INFO] Tests are skipped.", "", None),
    "a pass cancels an empty run": ("test", "1..0\n", "1 passed in 0.10s", None),
    "a pass cancels a hint": ("test", "a.c:1:1: error: x\n1 passed in 0.10s", "", None),
    "a pass leaves a failure": ("test", f"{MAKE}\n1 passed in 0.10s", "", failure(MAKE)),
    "printed by a passing test": ("test", f"{BANNER}{MAKE}\n=== 1 passed in 0.10s ===", "", None),
    "printed by a run that never ends": ("test", f"{BANNER}{MAKE}\n", "", failure(MAKE)),
    "a count of failures after its total": ("test", "  2 passing (1ms)\n  1 failing", "", failure("1 failing")),
    "the same text as a title": ("test", "  1 failing\n  2 passing (1ms)", "", None),
    "skips without a total": ("test", "OK (skipped=2)", "", None),
    "a clock is not a place in a file": ("build", "2026-01-01 12:00:00: error: retrying", "", None),
    "the longest summary": ("build", MAKE.ljust(4096), "", failure(MAKE)),
    "the start of a long line": ("build", MAKE.ljust(4097), "", failure(MAKE)),
    "a cut is not the end of a line": ("test", f"{'Ran 0 tests in '.ljust(4095, '0')}s and more", "", None),
    "a line that ends at the limit": ("test", f"{'Ran 0 tests in '.ljust(4095, '0')}s", "", nothing(EMPTY_RUN)),
    "the word ok is no pass": ("test", "1..0\nok\n", "", nothing("1..0")),
    "a quote ends between characters": ("build", MAKE + "é" * 100, "", failure(MAKE + "é" * 82)),
    "a quote is printable": ("build", MAKE.encode() + b"\xff\x01\xed\xa0\x80%s\\n$x", "", failure(MAKE + "%s\\n$x")),
    "the shell reader's own marks": ("test", f"\r\n\t\n\t\n\r\n{FAILED}\n", "\r\n", failure(FAILED)),
}


def test_cases(reader):
    answers = reader.read([case[:3] for case in CASES.values()])
    assert dict(zip(CASES, answers, strict=True)) == {name: case[3] for name, case in CASES.items()}


def test_a_summary_is_read_across_blocks(reader):
    summary = f"\n\033[31m{FAILED}\n"
    outputs = [("test", "x" * (MIB - before) + summary, "") for before in (0, 1, 3, 12, len(summary))]
    assert reader.read(outputs) == [failure(FAILED)] * len(outputs)


def test_only_the_start_of_a_long_line_is_read(reader):
    outputs = [("test", "x" * 2 * MIB + FAILED, ""), ("test", MAKE.ljust(2 * MIB), "")]
    assert reader.read(outputs) == [None, failure(MAKE)]


@pytest.mark.parametrize("reader", AWKS, indirect=True)
def test_readers_agree_on_random_output(reader, python_reader):
    lines = [
        *(BANNER, FAILED, MAKE, "=== 1 passed in 0.10s ===", "running 1 test", "test result: ok. 0 passed; 0 failed"),
        *("ok 1", "not ok 2", "ok 1 # skip", "  type: 'suite'", "ℹ pass 0", "ℹ fail 1", "a.c:1:1: error: "),
        *("Ran 2 tests in 0.1s", "OK (skipped=2)", "--- SKIP: TestA (0s)", "ok  \tdemo\t0.1s", "1 test, 0 failures"),
    ]
    noise = [b"\033", b"\033[", b"\033]", b"\033[0m", "é€😀".encode(), *(bytes([byte]) for byte in range(256))]
    chance = random.Random(1)

    def stream():
        text = b""
        for line in chance.choices(lines, k=chance.randrange(5)):
            tail = chance.choices(noise, k=chance.choice([0, 0, 1, 150]))
            text += line.encode() + b"".join(tail) + b"\n"
        return text

    outputs = [(chance.choice(["test", "test", "build"]), stream(), stream()) for _ in range(40)]
    expected = python_reader.read(outputs)
    assert {answer and answer[0] for answer in expected} == {None, "failure_in_output", "nothing_ran"}
    assert reader.read(outputs) == expected


@pytest.mark.parametrize("reader", ["dash-mawk", "zsh-gawk"], indirect=True)
@pytest.mark.parametrize("utility", ["dd", "tr", "grep", "awk"])
def test_a_utility_that_fails_gives_no_answer(reader, utility):
    link = reader.bin / utility
    real = link.readlink()
    link.unlink()
    link.write_text(f'#!/bin/sh\n"{real}" "$@"\nexit 2\n')
    link.chmod(0o755)
    output = reader.folder / "output"
    output.write_text("1 passed in 0.10s\n")
    assert reader.run_shell([("test", str(output), str(output))]).returncode != 0


@pytest.mark.parametrize("reader", SHELLS, indirect=True)
@pytest.mark.parametrize("name", ["missing", "bin"])
def test_output_that_cannot_be_read_gives_no_answer(reader, name):
    done = reader.run_shell([("test", "/dev/null", str(reader.folder / name))])
    assert done.returncode != 0
    assert done.stdout == ""


def test_python_does_not_hold_a_long_line_in_memory(tmp_path):
    output = tmp_path / "output"
    output.write_text("x" * 32 * MIB + f"\n{FAILED}")
    tracemalloc.start()
    try:
        assert read_contradiction(rules_for(["test"]), "test", [str(output)]) == failure(FAILED)
        assert tracemalloc.get_traced_memory()[1] < 8 * MIB
    finally:
        tracemalloc.stop()


def test_a_verifier_carries_only_the_rules_of_its_kinds():
    assert rules_for(["custom", "manual"]) == ""
    assert "pytest:" not in rules_for(["lint"])
    assert "flake8:" not in rules_for(["test"])


@pytest.mark.parametrize("kind", ["lint", "typecheck", "build"])
def test_only_the_rules_for_tests_say_what_ran(kind):
    rows = [row.split()[0] for row in rules_for([kind]).splitlines() if row.startswith(" ")]
    assert {effect for row in rows for effect in row.split(",")} == {"fail", "hint", "note", "follow"}


def test_what_a_shell_verifier_carries_for_tests_is_small():
    sources = files("verifygen_templates") / "sh"
    code = sum(len((sources / name).read_bytes()) for name in ("contradictions.sh", "contradictions.awk"))
    assert code + len(rules_for(["test"])) < 10_000
