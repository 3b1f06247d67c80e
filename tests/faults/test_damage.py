"""A verifier that was cut off, or given other line ends."""

import re

import pytest

from support.engines import MORE_SHELLS, SHELLS, Bench
from support.faults import passes

PASSING = [{"id": "ok", "command": "touch ran"}]


def cuts(script):
    """Lengths that end in the guard, in the last lines, and at whole statements in between."""
    # Up to there, verify.py is comments and imports, and as good as an empty file.
    start = re.match(rb"(#.*\n|import .*\n|\n)+", script).end()
    end = len(script.rstrip())
    statements = [match.end() for match in re.finditer(rb"\n\}?\n(?=\S)", script) if match.end() > start]
    line_ends = [match.end() for match in re.finditer(rb"\n", script) if start < match.end() < end]
    spread = statements[:: len(statements) // 2]
    return sorted({start + 1, start + 9, *line_ends[:7], *spread, *line_ends[-2:], end - 1} - {start})


@pytest.mark.parametrize("engine", ["python", *SHELLS, *MORE_SHELLS])
def test_a_verifier_that_is_cut_off_runs_nothing(tmp_path, engine):
    """Where it ends inside a statement, the message may be the interpreter's own."""
    bench = Bench(tmp_path, engine, PASSING)
    whole = bench.script.read_bytes()
    for length in cuts(whole):
        bench.script.write_bytes(whole[:length])
        run = bench.run()
        assert passes(run) == [], length
        assert re.search("cut off|error|unexpected|unmatched|no closing", run.stderr, re.IGNORECASE), length
    assert not (bench.project / "ran").exists()


@pytest.mark.parametrize("engine", [*SHELLS, *MORE_SHELLS])
def test_verify_sh_with_crlf_says_so(tmp_path, engine):
    bench = Bench(tmp_path, engine, PASSING)
    bench.script.write_bytes(bench.script.read_bytes().replace(b"\n", b"\r\n"))
    run = bench.run()
    assert (run.status, "CRLF" in run.stderr) == (2, True), run.stderr


def test_verify_py_with_crlf_works(tmp_path):
    bench = Bench(tmp_path, "python", [{"id": "lines", "command": "true\nexit 3"}])
    bench.script.write_bytes(bench.script.read_bytes().replace(b"\n", b"\r\n"))
    assert bench.run().result("lines")["error"] == "exited with status 3"
