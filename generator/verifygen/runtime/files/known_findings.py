"""Which of a check's findings the baseline knows. known_findings.awk is its twin.

A finding's key is its path, a space, and a hash of its lines. Of findings with one key, the first so many are known.
"""

import posixpath
from typing import Collection, Dict, Iterator, Optional, Set, Tuple

from verifygen.runtime.files.baseline import Baseline
from verifygen.runtime.files.changed import is_changed
from verifygen.runtime.files.moved import hash_in_key, is_at_or_below, path_in_key
from verifygen.runtime.files.paths import presence_of
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sentences import SAY_FINDING_FIXED, SAY_FINDINGS_FIXED, SAY_NOT_UPDATED
from verifygen.runtime.files.staged import ask_index
from verifygen.runtime.model import Check
from verifygen.runtime.text import text_hash

BaselineEntry = Tuple[str, str, int]  # kind, key and count


def _finding_key(path: bytes, lines: bytes) -> str:
    """Indentation, line ends and blank lines do not count."""
    text = b"\n".join(filter(None, map(bytes.strip, lines.split(b"\n")))) if b"\n" in lines else lines.strip()
    return f"{path.decode('utf-8', 'surrogateescape')} {text_hash(text):014}"


class KnownFindings:
    def __init__(
        self, check: Check, project: Project, baseline: Baseline, files: Collection[bytes], unseen: Collection[bytes]
    ) -> None:
        """`files` are those that the check reads. `unseen` are those, or their folders, that this checkout lacks."""
        self.total = 0
        self._project = project
        self._files = files
        self._unseen = unseen
        is_partial = project.narrows(check) or project.is_staged
        self._changed = project.changed if is_partial else None
        self._accepts_all = project.updates_baseline and not is_partial
        self._accepted: Dict[str, int] = {}
        # By key, how many of the baseline's findings have not come up yet. Format 1 hashed only a first line.
        self._unmet = dict(baseline.entries(check.id, "finding"))
        self._unmet_1 = dict(baseline.entries(check.id, "finding-1"))
        self._claimable: Optional[Dict[str, int]] = None  # by hash, the entries of files that are gone
        self._claims = 0

    def knows(self, path: bytes, lines: bytes) -> bool:
        """Call it once for each finding, in the order of the report."""
        key = _finding_key(path, lines)
        if self._accepts_all:
            self._accepted[key] = self._accepted.get(key, 0) + 1
            is_known = True
        else:
            is_known = _take_one(self._unmet, key)
            if self._unmet_1:
                is_known |= _take_one(self._unmet_1, _finding_key(path, lines.partition(b"\n")[0]))
            is_known = is_known or self._claim(hash_in_key(key))
        self.total += is_known
        return is_known

    def _claim(self, hashed: str) -> bool:
        if self._claimable is None:
            self._claimable = {}
            for key in self._keys_of_gone_files(self._unmet):
                self._claimable[hash_in_key(key)] = self._claimable.get(hash_in_key(key), 0) + self._unmet[key]
        is_claimed = _take_one(self._claimable, hashed)
        self._claims += is_claimed
        return is_claimed

    def _keys_of_gone_files(self, keys: Collection[str]) -> Set[str]:
        paths = set(map(path_in_key, keys)).difference(self._files)
        gone = _absent({path for path in paths if self._is_in_scope(path) and not self._is_unseen(path)}, self._project)
        return {key for key in keys if path_in_key(key) in gone}

    def _is_in_scope(self, path: bytes) -> bool:
        return self._changed is None or is_changed(path, self._changed)

    def _is_unseen(self, path: bytes) -> bool:
        return bool(self._unseen) and is_at_or_below(path, self._unseen)

    def new_entries(self) -> Optional[Tuple[BaselineEntry, ...]]:
        """What --update-baseline writes for the check, or None if its entries stay as they are."""
        if not self._accepts_all:
            return None
        accepted = (("finding", key, count) for key, count in self._accepted.items())
        return (*accepted, *self._entries_to_keep()) if self._unseen else tuple(accepted)

    def _entries_to_keep(self) -> Iterator[BaselineEntry]:
        """Those of files that are not here to read, and of files that may have been moved there."""
        hashes_seen = {hash_in_key(key) for key in self._accepted if key not in self._unmet}
        moved_away = self._keys_of_gone_files([key for key in self._unmet if hash_in_key(key) not in hashes_seen])
        for kind, counts in (("finding", self._unmet), ("finding-1", self._unmet_1)):
            for key, count in counts.items():
                if key in moved_away or self._is_unseen(path_in_key(key)):
                    yield kind, key, count

    def advice(self) -> Tuple[str, ...]:
        if self._project.updates_baseline:
            return () if self._accepts_all else (SAY_NOT_UPDATED,)
        fixed = 0 if self._unseen else self._count_unmet(self._unmet) + self._count_unmet(self._unmet_1) - self._claims
        if not fixed:
            return ()
        return (SAY_FINDING_FIXED if fixed == 1 else SAY_FINDINGS_FIXED.format(number=fixed),)

    def _count_unmet(self, unmet: Dict[str, int]) -> int:
        return sum(count for key, count in unmet.items() if count and self._is_in_scope(path_in_key(key)))


def _absent(paths: Set[bytes], project: Project) -> Set[bytes]:
    if not (paths and project.is_staged):
        return {path for path in paths if presence_of(path, project) == "missing"}
    staged = set()
    for path in ask_index(project.folder, "ls-files", "-z", "--recurse-submodules", "--", ":/").split(b"\0"):
        while path and path not in staged:  # A finding may be a folder.
            staged.add(path)
            path = path.rpartition(b"/")[0]
    return {path for path in paths if posixpath.normpath(path) not in staged}


def _take_one(counts: Dict[str, int], key: str) -> bool:
    if not counts.get(key):
        return False
    counts[key] -= 1
    return True
