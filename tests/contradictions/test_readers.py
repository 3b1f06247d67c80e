"""What the two readers do with any bytes, and when they cannot read."""

import random
import tracemalloc

import pytest

from support.engines import SCRIPTS, SHELLS
from support.outputs import Output, Reader
from support.seeds import seeds
from verifygen.runtime.testing.lines import summary_lines
from verifygen.runtime.testing.rules import rule_table
from verifygen.summaries.table import all_rules

RULES = rule_table(all_rules(), ["test"]).rules
MIB = 1 << 20
FAILED = "1 failed in 0.10s"
EMPTY_RUN = "Ran 0 tests in ".ljust(200, "0")
BANNER = "=== test session starts ===\n"
STOPPED = f"the runner stopped before its summary, after: {BANNER.strip()}"
MAKE = "make: *** [Makefile:2: all] Error 1"


def failure(line):
    return ("failure_in_output", line)


def nothing(line):
    return ("nothing_ran", line)


def answers(reader, outputs):
    return [reading[:2] if reading.contradiction else None for reading in reader.read(outputs)]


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
    "a run that stops early": ("test", f"{BANNER}a.py .. [ 50%]\n", "", failure(STOPPED)),
    "a nested run that stops early": ("test", f"{BANNER}{BANNER}=== 1 passed in 0.10s ===", "", None),
    "a prefix of turbo": ("test", f"@shop/web:test: {FAILED}", "", failure(f"@shop/web:test: {FAILED}")),
    "a logged summary": ("test", f"expected output: {FAILED}", "", None),
    "packages that print in turn": ("test", "a test:   2 passing (1ms)\nb test:   1 failing", "", None),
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


@pytest.mark.parametrize("engine", SCRIPTS)
def test_cases(tmp_path, engine):
    found = answers(Reader(tmp_path, engine), [Output(*case[:3]) for case in CASES.values()])
    assert dict(zip(CASES, found, strict=True)) == {name: case[3] for name, case in CASES.items()}


@pytest.mark.parametrize("engine", SCRIPTS)
def test_long_output(tmp_path, engine):
    summary = f"\n\033[31m{FAILED}\n"
    across_blocks = [Output("test", "x" * (MIB - before) + summary) for before in (0, 3, 12)]
    long_lines = [Output("test", "x" * 2 * MIB + FAILED), Output("test", MAKE.ljust(2 * MIB))]
    found = answers(Reader(tmp_path, engine), across_blocks + long_lines)
    assert found == [*[failure(FAILED)] * len(across_blocks), None, failure(MAKE)]


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("engine", SHELLS)
def test_readers_agree_on_random_output(tmp_path, python_reader, engine, seed):
    lines = [
        *(BANNER, FAILED, MAKE, "=== 1 passed in 0.10s ===", "running 1 test", "test result: ok. 0 passed; 0 failed"),
        *(
            "ok 1",
            "not ok 2",
            "ok 1 # skip",
            "TAP version",
            "ℹ pass 0",
            "ℹ fail 1",
            "a.c:1:1: error: ",
            "rake aborted!",
        ),
        *("Ran 2 tests in 0.1s", "OK (skipped=2)", "--- SKIP: TestA (0s)", "ok  \tdemo\t0.1s", "1 test, 0 failures"),
        *("=== short test summary info", "FAILED a.py::b", "99999999999 passed in 0.1s", "  ● a", "Failures:", "1) a"),
    ]
    noise = [b"\033", b"\033[", b"\033]", b"\033[0m", "é€😀".encode(), *(bytes([byte]) for byte in range(256))]
    chance = random.Random(f"{engine} {seed}")

    def stream():
        text = b""
        for line in chance.choices(lines, k=chance.randrange(6)):
            tail = chance.choices(noise, k=chance.choice([0, 0, 0, 1, 150]))
            text += (chance.choice(["", "", "", "web:test: "]) + line).encode() + b"".join(tail) + b"\n"
        return text

    outputs = [Output(chance.choice(["test", "test", "build"]), stream(), stream()) for _ in range(30)]
    expected = python_reader.read(outputs)
    assert len({reading.contradiction for reading in expected}) > 1
    assert Reader(tmp_path, engine).read(outputs) == expected


@pytest.mark.parametrize("utility", ["dd", "tr", "grep"])
def test_a_utility_that_fails_gives_no_pass(tmp_path, utility):
    bench = Reader(tmp_path, "dash-mawk").bench([Output("test", "a long log\n" * 9000 + "1 passed in 0.10s\n")])
    assert bench.run().status == 0
    bench.replace_utility(utility, '"$real" "$@"; [ "$1" = -c ] || exit 2')  # grep -c only tries grep out
    assert bench.run().status == 2


def test_a_grep_that_drops_other_bytes_is_not_used(tmp_path):
    bench = Reader(tmp_path, "dash-mawk").bench([Output("lint", "a long log\n" * 9000 + "✖ 1 problem (1 error)\n")])
    bench.replace_utility("grep", r"""tr -d '\200-\377' | "$real" "$@" """)
    assert bench.run().result("c0")["contradiction"] == "failure_in_output"


def test_python_does_not_hold_a_long_line_in_memory(tmp_path):
    output = tmp_path / "output"
    output.write_text("x" * 32 * MIB + f"\n{FAILED}")
    tracemalloc.start()
    try:
        assert [line.text.decode() for line in summary_lines(str(output), RULES)] == [FAILED]
        assert tracemalloc.get_traced_memory()[1] < 8 * MIB
    finally:
        tracemalloc.stop()
