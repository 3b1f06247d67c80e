"""A verifier that was cut off, edited, or given other line ends."""

import re

import pytest

from support.engines import MORE_SHELLS, SHELLS, Bench
from support.faults import passes
from support.tools import call, tool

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


SPELLING = [{"id": "spelling", "type": "pattern_absent", "glob": "*.txt", "patterns": ["recieve"]}]
REMEDY = "in its folder, run: verifygen export demo-spec/acceptance.yaml -f sh -o ."
EDITS = [
    lambda text: text.replace("recieve", "receive"),
    lambda text: text.replace("Acceptance checks", "Acceptance Checks"),
    lambda text: text + "# a remark\n",
    lambda text: re.sub(r"(?m)^vg_checksum=.*\n", "", text),
    lambda text: re.sub(r"(?m)^vg_checksum=.*\n", r"<<<<<<< HEAD\n\g<0>=======\n\g<0>>>>>>>> other\n", text),
    lambda text: text.replace("\twith glob", "<<<<<<< HEAD\n=======\n>>>>>>> other\n\twith glob"),
]


@pytest.mark.parametrize("runtime", ["", "runtime.sh"])
@pytest.mark.parametrize("engine", [*SHELLS, *MORE_SHELLS])
def test_verify_sh_notices_an_edit_or_a_merge_conflict(tmp_path, engine, runtime):
    bench = Bench(tmp_path, engine, SPELLING, {"a.txt": "recieve\n"}, runtime=runtime)
    assert bench.run().status == 1
    original = bench.script.read_text()
    for number, edit in enumerate(EDITS):
        bench.script.write_text(edit(original))
        run = bench.run()
        assert (run.status, run.stdout, REMEDY in run.stderr) == (2, "", True), (number, run.stderr)


@pytest.mark.parametrize("engine", [*SHELLS, *MORE_SHELLS])
def test_verify_sh_runs_from_standard_input(tmp_path, engine):
    """There $0 is the shell, which is no edited copy of the script."""
    bench = Bench(tmp_path, engine, PASSING)
    with bench.script.open() as script:
        assert call(bench.interpreter(), cwd=bench.project, env=bench.environment(), stdin=script).returncode == 0


def test_the_checksum_is_compared_by_md5sum_where_there_is_no_cksum(tmp_path):
    bench = Bench(tmp_path, "busybox", PASSING)
    bench.replace_utility("cksum", "exit 127")
    bench.edit_script("command -p cksum", "false")
    run = bench.run()
    assert (run.status, "cksum or md5sum is needed" in run.stderr) == (2, True)
    (bench.bin / "md5sum").symlink_to(tool("busybox"))
    assert bench.run().status == 0
    bench.script.write_text(bench.script.read_text() + "\n")
    assert bench.run().status == 2
