"""Gathering what a file check finds, less what the baseline knows."""

from typing import Iterable, List, Optional, Tuple

from verifygen.runtime.check_types import uses_baseline
from verifygen.runtime.files.known_findings import KnownFindings
from verifygen.runtime.files.names import some_names
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sentences import (
    SAY_CANNOT_READ,
    SAY_FILES_CHECKED,
    SAY_LFS_POINTERS,
    SAY_NO_FILE_MATCHES,
    SAY_OUTSIDE_SPARSE,
    SAY_SUBMODULE_ABSENT,
)
from verifygen.runtime.files.walk import Listing
from verifygen.runtime.model import MOST_FINDINGS, Check, Finding, Glob, Outcome
from verifygen.runtime.text import counted, shown

WIDEST_SHOWN_LINE = 200  # characters
_GAP_SENTENCES = {"sparse": SAY_OUTSIDE_SPARSE, "submodule": SAY_SUBMODULE_ABSENT, "pointer": SAY_LFS_POINTERS}


def gaps_in(check: Check, listing: Listing) -> Tuple[str, ...]:
    return tuple(
        sentence.format(paths=some_names(listing.unseen[kind]))
        for kind, sentence in _GAP_SENTENCES.items()
        if kind in listing.unseen and not (kind == "pointer" and check.skip_binary)
    )


def no_match(globs: Iterable[Glob]) -> str:
    return SAY_NO_FILE_MATCHES.format(globs=", ".join(f"'{glob.text}'" for glob in globs))


class Findings:
    def __init__(self, check: Check, project: Project, listing: Listing) -> None:
        self.check = check
        self.problems = {SAY_CANNOT_READ.format(path=shown(path)) for path in listing.unreadable}
        self.gaps = gaps_in(check, listing)
        self.hints = dict(check.hints)
        self._project = project
        self._first: List[Finding] = []
        self._total = 0
        self._known: Optional[KnownFindings] = None
        if project.baseline and uses_baseline(check):
            unseen = {path for paths in listing.unseen.values() for path in paths} if self.gaps else set()
            self._known = KnownFindings(check, project, project.baseline, listing.files, unseen)
        self.wants_lines = check.show_lines or self._known is not None

    def add(self, path: bytes, line: Optional[int] = None, pattern: Optional[str] = None, text: bytes = b"") -> None:
        """In the order of the report. `text` is all lines of the match, where `wants_lines` asks for them."""
        # A pattern that a file lacks has no line, and is known by its own text.
        if self._known and self._known.knows(path, text if line else (pattern or "").encode()):
            return
        self._total += 1
        if self._total <= MOST_FINDINGS:
            quoted = self._as_shown(text.partition(b"\n")[0]) if line and self.check.show_lines else None
            hint = self.hints.get(pattern or "")
            self._first.append({"path": shown(path), "line": line, "pattern": pattern, "text": quoted, "hint": hint})

    def add_with_reason(self, path: bytes, reason: str, rule: str = "") -> None:
        """A whole file. The baseline knows it by its path and `rule`, which tells the findings of one file apart."""
        if self._known and self._known.knows(path, rule.encode()):
            return
        self._total += 1
        if self._total <= MOST_FINDINGS:
            self._first.append({"path": shown(path), "line": None, "pattern": None, "text": reason, "hint": None})

    def _as_shown(self, line: bytes) -> str:
        """Masked before it is cut, so that no half of a secret is left."""
        masked = self._project.secrets.masked_bytes(line) if self._project.secrets else line
        text = shown(masked[: 4 * (WIDEST_SHOWN_LINE + 1)])
        return text if len(text) <= WIDEST_SHOWN_LINE else text[:WIDEST_SHOWN_LINE] + "..."

    def outcome_of_files(self, count: int) -> Outcome:
        """For a check that holds each of so many files to a rule. To have none is no pass."""
        if not (count or self.gaps or self.check.allow_empty):
            self.problems.add(no_match(self.check.globs))
        return self.outcome(SAY_FILES_CHECKED.format(files=counted(count, "file")))

    def outcome(self, output: str = "") -> Outcome:
        """A gap blocks a check that has not failed. Of one that has, it is a warning."""
        status = "fail" if self.problems or self._total else "blocked" if self.gaps else "pass"
        outcome = Outcome(
            status,
            self.gaps if status == "blocked" else tuple(sorted(self.problems)[:MOST_FINDINGS]),
            tuple(self._first),
            self._total,
            output=output if status == "pass" else "",
            warnings=self.gaps if status == "fail" else (),
            gaps=self.gaps,
            known_findings=self._known.total if self._known else 0,
        )
        if self.problems or not self._known:
            return outcome
        warnings = (*outcome.warnings, *self._known.advice())
        return outcome._replace(warnings=warnings, baseline_entries=self._known.new_entries())
