"""Each test's name and outcome, from a runner that lists them in its output. listing.awk is its twin.

The effects of a rule apply from left to right. A tool's `trim` regexes cut a line down to a name.

    test       The line names a test.
    suite      It also names that test's suite, to which the tool's `suite` regexes cut it down.
    passed     The test that was named last has passed. Likewise `failed` and `skipped`.
    heading    The line names the suite of the deeper lines that follow. If any does, the line was no test.
    group      Stop here if the line before was deeper: this one only sums up a suite.
    retract    The test that was named last only summed up a suite.
    package    The `suite` regexes give the package of the tool's tests since the last such line.
    stop       The rest of the stream only repeats tests.
    ignore     The line says nothing, although a later rule would match it.
"""

import re
from typing import List, Optional, Sequence, Tuple

from verifygen.runtime.model import TestCase
from verifygen.runtime.testing.counts import Counts
from verifygen.runtime.testing.lines import SummaryLine, summary_lines
from verifygen.runtime.testing.names import stands_for_no_test
from verifygen.runtime.testing.rules import RuleTable
from verifygen.runtime.text import shown


class _Listing:
    """That of one stream."""

    def __init__(self, table: RuleTable) -> None:
        self.cases: List[TestCase] = []
        self.groups = 0
        self._table = table
        self._headings: List[Tuple[int, str]] = []  # the open ones, each with its indentation
        self._suite = self._title = ""  # of a test whose outcome is still to come
        self._indent = 0  # of the line before
        self._may_be_heading = False  # whether the line before was taken for both a test and a heading
        self._tool = ""  # that listed the last case
        self._packaged = 0  # how many cases have their package, or need none

    def read(self, line: SummaryLine) -> None:
        indent = len(line.text) - len(line.text.lstrip(b" "))
        if self._may_be_heading and indent > self._indent:
            self.cases.pop()
        effects, closes_group = line.rule.effects, indent < self._indent
        self._indent, self._may_be_heading = indent, "heading" in effects and "test" in effects
        while self._headings and self._headings[-1][0] >= indent:
            self._headings.pop()
        for effect in effects:
            if effect == "group" and closes_group:
                self.groups += 1
                return
            self._apply(effect, line)

    def _apply(self, effect: str, line: SummaryLine) -> None:
        if effect == "test":
            self._suite = ".".join(name for _, name in self._headings)
            self._title = self._cut(line, "trim")
        elif effect == "suite":
            self._suite = self._cut(line, "suite")
        elif effect in ("passed", "failed", "skipped") and self._title:
            if line.rule.tool != self._tool:
                self._tool, self._packaged = line.rule.tool, len(self.cases)
            is_test = effect != "failed" or not stands_for_no_test(self._title)
            self.cases.append(TestCase(self._suite, self._title, effect, is_test=is_test))
            self._title = ""
        elif effect == "heading":
            self._headings.append((self._indent, self._cut(line, "trim")))
        elif effect == "retract" and line.rule.tool == self._tool:
            del self.cases[-1:]
        elif effect == "package" and line.rule.tool == self._tool:
            package = self._cut(line, "suite")
            self.cases[self._packaged :] = [case._replace(suite=package) for case in self.cases[self._packaged :]]
            self._packaged = len(self.cases)

    def _cut(self, line: SummaryLine, wording: str) -> str:
        text = line.text
        for regex in self._table.wording.get((line.rule.tool, wording), ()):
            text = re.sub(regex.encode(), b"", text, count=1)
        return re.sub(r"[\x01-\x1f\x7f]", "", shown(text)).strip(" ") or "-"


def listed_tests(paths: Sequence[str], table: RuleTable, counts: Counts) -> Optional[List[TestCase]]:
    """None unless they add up to the summary's counts: a test may print anything, and a runner may list only some."""
    cases: List[TestCase] = []
    groups = 0  # node counts those that are tests themselves
    for path in paths if table.rules else ():
        listing = _Listing(table)
        for line in summary_lines(path, table.rules):
            if "stop" in line.rule.effects:
                break
            if "ignore" not in line.rule.effects and not line.prefix:
                listing.read(line)
        cases += listing.cases
        groups += listing.groups
    unlisted_passes = counts.passed - sum(case.status == "passed" for case in cases)
    unlisted_failures = counts.failed - sum(case.status == "failed" for case in cases)
    adds_up = min(unlisted_passes, unlisted_failures) >= 0 and unlisted_passes + unlisted_failures <= groups
    return cases if cases and adds_up else None
