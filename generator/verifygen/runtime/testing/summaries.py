"""What the summary lines in a command's output add up to. summaries.awk is its twin.

The effects of a rule apply from left to right:

    fail         The line shows a failure.
    hint         It shows a failure, unless some test passed.
    exited       It says that a wrapped command failed. That is a failure, unless the cause is that no test ran.
    unfinished   After `open`: if no summary follows, the runner stopped in mid-run, which is a failure.
    ran, none    It says that a test passed, or that none did.
    count        Add its numbers to the tool's tally. It is `fail` if a test failed.
    summary      `count` and `none`, so it is quoted if no test passes.
    binding      If the output shows no pass, passes in `results` are not believed.
    +passed      Add one. Likewise +skipped, and +failed, which is also `fail`.
    -passed      The tool will count a pass that stands for no test.
    new          Another run of the tool starts, so its tally so far is final.
    replaces:T   It sums up the tests that tool T has tallied since T's last `new`.
    name         It names a failing test.
    skip, done   `skip` is `none`. `done` is `ran`, unless a `skip` came since the last `done`.
    open, close  It is a runner's banner, or its summary. What stands between may be printed by a test: its numbers
                 are not added, and a failure counts only if the summary never comes.
    note         Only prepares for `after`.
    after        Stop here, unless the last effect other than the first four, `-passed` and `name` was this tool's.
"""

import re
from collections import Counter
from typing import Dict, List, Optional, Sequence, Set

from verifygen.runtime.commands.secrets import Secrets
from verifygen.runtime.testing.counts import MOST_FAILING, Counts, add_failing
from verifygen.runtime.testing.lines import SummaryLine, summary_lines
from verifygen.runtime.testing.rules import RuleTable

_FAILURE_EFFECTS = ("fail", "hint", "exited", "unfinished")
_LARGEST_COUNT = 999_999_999


class Summary:
    """What a command's whole output says."""

    def __init__(self) -> None:
        self.failures: Dict[str, bytes] = {}  # the first line with each of _FAILURE_EFFECTS
        self.empty_line = b""  # the last line to say that no test passed
        self.some_passed = False
        self.overrules_results = False
        self.counts: Optional[Counts] = None
        self.counted_tools: Set[str] = set()
        self.failing: List[str] = []


class _Source:
    """One stream, or the lines in it that have one prefix."""

    def __init__(self, summary: Summary, table: RuleTable, secrets: Secrets) -> None:
        self._summary = summary
        self._table = table
        self._secrets = secrets
        self._last_tool = ""
        self._saw_skip = False
        self._runner = ""
        self._open_runs = 0
        self._held_failures: Dict[str, bytes] = {}
        self._tallies: Dict[str, Counter[str]] = {}  # of each tool's latest run
        self._no_tests: Counter[str] = Counter()  # by tool, the passes that stand for no test

    def read(self, line: SummaryLine) -> None:
        for effect in line.rule.effects:
            if effect == "after" and line.rule.tool != self._last_tool:
                return
            if effect in _FAILURE_EFFECTS:
                self._note_failure(effect, line)
            elif effect == "-passed":
                self._no_tests[line.rule.tool] += 1
            elif effect == "name":
                self._name_failing_test(line)
            else:
                self._last_tool = line.rule.tool
                self._follow_run(effect, line)

    def end(self) -> None:
        """If a runner never reached its summary, the failures that were held back count."""
        self._summary.failures = {**self._held_failures, **self._summary.failures}
        for tool in list(self._tallies):
            self._close_tally(tool)

    def _follow_run(self, effect: str, line: SummaryLine) -> None:
        tool = line.rule.tool
        if effect in ("none", "skip", "summary"):
            self._summary.empty_line = line.whole
        if effect == "ran" or (effect == "done" and not self._saw_skip):
            self._summary.some_passed = True
        if effect in ("skip", "done"):
            self._saw_skip = effect == "skip"
        elif effect in ("open", "close"):
            self._nest(effect, tool)
        elif effect in ("count", "summary"):
            numbers = _numbers_in(line, self._table)
            self._add(tool, numbers)
            if numbers["failed"]:
                self._note_failure("fail", line)
        elif effect.startswith("+"):
            self._add(tool, Counter([effect[1:]]))
            if effect == "+failed":
                self._note_failure("fail", line)
        elif effect == "binding":
            self._summary.overrules_results = True
        elif effect == "new":
            self._close_tally(tool)
        elif effect.startswith("replaces:"):
            self._tallies.pop(effect.partition(":")[2], None)

    def _note_failure(self, effect: str, line: SummaryLine) -> None:
        (self._held_failures if self._open_runs else self._summary.failures).setdefault(effect, line.whole)

    def _nest(self, effect: str, tool: str) -> None:
        if not self._open_runs:
            self._runner = tool
        if tool != self._runner:
            return
        if effect == "open":
            self._open_runs += 1
        elif self._open_runs:
            self._open_runs -= 1
            self._held_failures.pop("unfinished", None)  # A nested run may be meant to die.
        if not self._open_runs:
            self._held_failures = {}

    def _add(self, tool: str, numbers: "Counter[str]") -> None:
        if not self._open_runs:
            self._tallies.setdefault(tool, Counter()).update(numbers)
        elif numbers["passed"] or numbers["total"]:
            self._summary.some_passed = True

    def _close_tally(self, tool: str) -> None:
        if tool not in self._tallies:
            return
        tally = self._tallies.pop(tool)
        others = tally["total"] - tally["failed"] - tally["skipped"]
        passed = tally["passed"] + max(others, 0) - self._no_tests.pop(tool, 0)
        counts = Counts(max(passed, 0), tally["failed"], tally["skipped"])
        self._summary.counts = counts.plus(self._summary.counts or Counts())
        self._summary.counted_tools.add(tool)
        # unittest can count more skips than tests, and then its numbers do not show that none passed.
        is_miscounted = tally["total"] > 0 and others < 0
        self._summary.some_passed |= counts.passed > 0 or is_miscounted

    def _name_failing_test(self, line: SummaryLine) -> None:
        is_printed_by_test = self._open_runs > (line.rule.tool == self._runner)
        if is_printed_by_test or len(self._summary.failing) == MOST_FAILING:
            return
        name = self._secrets.masked_bytes(line.whole[len(line.prefix) :])
        for regex in self._table.wording.get((line.rule.tool, "trim"), ()):
            name = re.sub(regex.encode(), b"", name, count=1)
        add_failing(self._summary.failing, name)


def _numbers_in(line: SummaryLine, table: RuleTable) -> "Counter[str]":
    """Each match of the tool's wording gives its first number."""
    numbers: Counter[str] = Counter()
    for field in ("passed", "failed", "skipped", "total"):
        for regex in table.wording.get((line.rule.tool, field), ()):
            for match in re.finditer(regex.encode(), line.text):
                numbers[field] += min(int(re.findall(rb"[0-9]+", match[0])[0]), _LARGEST_COUNT)
    return numbers


def read_summary(paths: Sequence[str], table: RuleTable, secrets: Secrets) -> Summary:
    summary = Summary()
    for path in paths:
        sources: Dict[bytes, _Source] = {}
        for line in summary_lines(path, table.rules):
            if line.prefix not in sources:
                sources[line.prefix] = _Source(summary, table, secrets)
            sources[line.prefix].read(line)
        for source in sources.values():
            source.end()
    return summary
