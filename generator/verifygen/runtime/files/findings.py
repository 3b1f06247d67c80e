"""Gathering what a file check finds."""

from typing import List, Optional, Set

from verifygen.runtime.model import MOST_FINDINGS, Check, Finding, Outcome
from verifygen.runtime.text import shown


class Findings:
    def __init__(self, check: Check) -> None:
        self.check = check
        self.problems: Set[str] = set()
        self._first: List[Finding] = []
        self._total = 0

    def add(self, path: bytes, line: Optional[int] = None, pattern: Optional[str] = None, text: bytes = b"") -> None:
        """In the order of the report. `text` is the whole line, where `wants_lines` asks for it."""
        self._total += 1
        if self._total <= MOST_FINDINGS:
            self._first.append({"path": shown(path), "line": line, "pattern": pattern, "text": None})

    @property
    def wants_lines(self) -> bool:
        return self.check.show_lines

    def outcome(self, output: str = "") -> Outcome:
        if self.problems or self._total:
            return Outcome("fail", tuple(sorted(self.problems)[:MOST_FINDINGS]), tuple(self._first), self._total)
        return Outcome("pass", output=output)
