"""Through each real grep that verify.sh trusts: no filter drops a match, no proof invents one, and none is refused."""

import re
import subprocess

import pytest

from matching.trials import Trial, random_trials
from support.seeds import seeds
from support.tools import tool
from verifygen.plan.patterns import plan_pattern
from verifygen.regex.filters import grep_filters, whole_file_filter
from verifygen.regex.parse import parse
from verifygen.regex.proof import line_proof
from verifygen.runtime.matching.sieve import Sieve

GREPS = {"gnu": ["grep"], "busybox": ["busybox", "grep"], "toybox": ["toybox", "grep"], "cut-at-nul": ["grep"]}

ONCE_MISJUDGED = [
    Trial("token=[!-~]{8,}", False, [b"token=abcdefghij"]),
    Trial("token=[A-z]{8,}", False, [b"token=abcdefghij"]),
    Trial("(?m)foo$", False, [b"foo\0bar"]),
    Trial(r"ab.\xe9", False, [b"ab\0\xe9"], raw=True),
]


class Grep:
    """Called as verify.sh calls it. "cut-at-nul" stands in for the greps that take NUL for a line feed."""

    def __init__(self, name, folder):
        self.name, self.folder = name, folder
        self.argv = [tool(GREPS[name][0]), *GREPS[name][1:], "-aEl", "-f", "regex"]
        self.keeps_lines_whole = not self.matching("^6|7$", {"sample": b"7\x006\n"})

    def matching(self, regex, files, *flags):
        for name, data in files.items():
            (self.folder / name).write_bytes(data.replace(b"\0", b"\n") if self.name == "cut-at-nul" else data)
        (self.folder / "regex").write_bytes(regex.encode("latin-1") + b"|\1canary\n")
        done = subprocess.run([*self.argv, *flags, *files], cwd=self.folder, env={"LC_ALL": "C"}, capture_output=True)
        assert (done.returncode in (0, 1), done.stderr) == (True, b""), regex
        return set(done.stdout.decode().split())


def misjudged(trial, grep):
    # UTF-16 is told by its mark, and never left to grep.
    files = {str(n): data for n, data in enumerate(trial.files) if data[:2] not in (b"\xff\xfe", b"\xfe\xff")}
    holding = {name for name, data in files.items() if trial.lines(data)}
    node = parse(trial.pattern, trial.case_sensitive)
    for regex in grep_filters(node, trial.raw):
        yield from (("dropped", files[name]) for name in holding - grep.matching(regex, files))
    proof = line_proof(node, trial.raw)
    if proof and (grep.keeps_lines_whole or not proof.needs_whole_lines):
        yield from (("invented", files[name]) for name in grep.matching(proof.regex, files) - holding)


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("name", GREPS)
def test_filters_and_proofs(tmp_path, name, seed):
    grep, trials = Grep(name, tmp_path), [*ONCE_MISJUDGED, *random_trials(f"{name}{seed}", 150, files=16)]
    assert [(*trial[:2], trial.raw, *each) for trial in trials for each in misjudged(trial, grep)] == []


@pytest.mark.parametrize("seed", seeds())
def test_whole_file_filters(tmp_path, seed):
    grep, tried = Grep("gnu", tmp_path), 0
    for trial in random_trials(f"whole{seed}", 200, files=16):
        plain = (data for data in trial.files if not re.search(rb"[\0\r]|^\xff\xfe|^\xfe\xff", data))
        holding = {str(n): data for n, data in enumerate(plain) if trial.lines(data)}
        if holding and (regex := whole_file_filter(parse(trial.pattern, trial.case_sensitive), trial.raw)):
            tried += 1
            assert grep.matching(regex.replace("\n", "[^\1-\t\v-\xff]"), holding, "-z") == set(holding), trial
    assert tried > 40


@pytest.mark.parametrize("seed", seeds())
def test_the_sieve_of_the_python_runtime(seed):
    verdicts = set()
    for trial in random_trials(f"sieve{seed}", 300):
        pattern = plan_pattern(trial.pattern, trial.case_sensitive)
        for data in trial.files:
            may_match = Sieve(data, trial.raw).may_match(pattern)
            assert may_match or not trial.lines(data), (trial.pattern, trial.raw, data)
            verdicts.add(may_match)
    assert verdicts == {True, False}
