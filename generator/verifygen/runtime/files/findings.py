"""Gathering what a file check finds, less what the baseline knows."""

from typing import Dict, List, Optional, Sequence, Set, Tuple

from verifygen.runtime.files.changed import is_changed
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sentences import SAY_FINDING_FIXED, SAY_FINDINGS_FIXED, SAY_NOT_UPDATED
from verifygen.runtime.model import MOST_FINDINGS, Check, Finding, Outcome
from verifygen.runtime.text import shown, text_hash

WIDEST_SHOWN_LINE = 200  # characters


class Findings:
    def __init__(self, check: Check, project: Project, gaps: Sequence[str] = ()) -> None:
        self.check = check
        self.problems: Set[str] = set()
        self.gaps = tuple(gaps)
        self._project = project
        self._first: List[Finding] = []
        self._total = 0
        self._known = _KnownFindings(check, project, bool(gaps))
        self.wants_lines = check.show_lines or self._known.is_in_use

    def add(self, path: bytes, line: Optional[int] = None, pattern: Optional[str] = None, text: bytes = b"") -> None:
        """In the order of the report. `text` is the whole line, where `wants_lines` asks for it."""
        # A pattern that a file lacks has no line, and is known by its own text.
        if self._known.is_in_use and self._known.takes(path, text if line else (pattern or "").encode()):
            return
        self._total += 1
        if self._total <= MOST_FINDINGS:
            quoted = self._as_shown(text) if line and self.check.show_lines else None
            self._first.append({"path": shown(path), "line": line, "pattern": pattern, "text": quoted})

    def _as_shown(self, line: bytes) -> str:
        """Masked before it is cut, so that no half of a secret is left."""
        masked = self._project.secrets.masked_bytes(line) if self._project.secrets else line
        text = shown(masked[: 4 * (WIDEST_SHOWN_LINE + 1)])
        return text if len(text) <= WIDEST_SHOWN_LINE else text[:WIDEST_SHOWN_LINE] + "..."

    def outcome(self, output: str = "") -> Outcome:
        has_failed = bool(self.problems or self._total)
        return Outcome(
            "fail" if has_failed else "pass",
            tuple(sorted(self.problems)[:MOST_FINDINGS]),
            tuple(self._first),
            self._total,
            output="" if has_failed else output,
            known_findings=self._known.total,
            warnings=() if self.problems else self._known.advice(),
            gaps=self.gaps,
            baseline_entries=None if self.problems else self._known.new_entries(),
        )


class _KnownFindings:
    """A finding's key is its path and the hash of its line. Of equal ones, the first so many are known."""

    def __init__(self, check: Check, project: Project, has_gaps: bool) -> None:
        self.is_in_use = project.baseline is not None and check.type != "files_exist"
        self.total = 0
        self._has_gaps = has_gaps
        self._is_updating = self.is_in_use and project.updates_baseline
        is_partial = project.narrows(check) or project.is_staged
        self._changed = project.changed if is_partial else None
        self._takes_all = self._is_updating and not is_partial and not has_gaps
        self._listed = {}
        if project.baseline and self.is_in_use:
            self._listed = {
                **project.baseline.entries(check.id, "finding-1"),
                **project.baseline.entries(check.id, "finding"),
            }
        self._met: Dict[str, int] = {}

    def takes(self, path: bytes, line: bytes) -> bool:
        key = f"{path.decode('utf-8', 'surrogateescape')} {text_hash(line.strip()):014}"
        self._met[key] = self._met.get(key, 0) + 1
        is_known = self._takes_all or self._met[key] <= self._listed.get(key, 0)
        self.total += is_known
        return is_known

    def new_entries(self) -> Optional[Tuple[Tuple[str, str, int], ...]]:
        return tuple(("finding", key, count) for key, count in self._met.items()) if self._takes_all else None

    def advice(self) -> Tuple[str, ...]:
        if self._is_updating:
            return () if self._takes_all else (SAY_NOT_UPDATED,)
        fixed = 0 if self._has_gaps else sum(map(self._count_fixed, self._listed))
        if not fixed:
            return ()
        return (SAY_FINDING_FIXED if fixed == 1 else SAY_FINDINGS_FIXED.format(number=fixed),)

    def _count_fixed(self, key: str) -> int:
        unmet = self._listed[key] - self._met.get(key, 0)
        if unmet <= 0 or self._changed is None:
            return max(unmet, 0)
        return unmet if is_changed(key.rpartition(" ")[0].encode("utf-8", "surrogateescape"), self._changed) else 0
