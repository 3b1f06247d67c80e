"""pattern_present and pattern_absent, on files that are already listed."""

import functools
import os
from typing import Dict, Iterable, List, Mapping, NamedTuple, Sequence, Set, Tuple

from verifygen.runtime.files.findings import Findings
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sentences import SAY_CANNOT_READ
from verifygen.runtime.files.verifiers import OPENING_BYTES, is_own_verifier
from verifygen.runtime.host import HOST
from verifygen.runtime.matching.decoding import BINARY_TEST_BYTES, file_text, is_binary, line_bytes
from verifygen.runtime.matching.patterns import compile_pattern, is_in_start, lines_with_findings
from verifygen.runtime.matching.sentences import SAY_IN_NO_FILE, SAY_TOO_LARGE_TO_SEARCH
from verifygen.runtime.matching.sieve import Sieve
from verifygen.runtime.model import Check
from verifygen.runtime.text import shown

_LARGEST_FILE = 256 << 20
_START = 1024  # bytes
_POINTER_START = b"version https://git-lfs.github.com/spec/v1"
_POINTER_SIZES = range(121, 300)


class Sifted(NamedTuple):
    """What is left for one check to decide."""

    files: Sequence[bytes]  # all that count for it
    candidates: Dict[bytes, List[int]]  # the files in which a pattern may be, with the numbers of those patterns
    problems: Set[str]
    pointers: Set[bytes]  # the files that only stand in for one that Git LFS has not fetched


class _CannotRead(Exception):
    pass


def _read(root: bytes, path: bytes, size: int = -1) -> bytes:
    try:
        with open(HOST.exact_path(root + path), "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > _LARGEST_FILE:
                raise _CannotRead(SAY_TOO_LARGE_TO_SEARCH.format(path=shown(path)))
            return file.read(size)
    except OSError:
        raise _CannotRead(SAY_CANNOT_READ.format(path=shown(path))) from None


def is_binary_file(root: bytes, path: bytes) -> bool:
    try:
        with open(HOST.exact_path(root + path), "rb", buffering=0) as file:
            return is_binary(file.read(BINARY_TEST_BYTES))
    except OSError:
        return False  # It stays in the check, which then names it.


def _is_pointer(data: bytes) -> bool:
    return len(data) in _POINTER_SIZES and data.startswith(_POINTER_START)


def _is_filtered(check: Check) -> bool:
    """Where every file should match, a filter would rule out none."""
    return check.type == "pattern_absent" or check.match_any


def sift_files(
    checks: Mapping[int, Check], root: bytes, files: Mapping[int, Sequence[bytes]], project: Project
) -> Dict[int, Sifted]:
    """Reads each file once, for all the checks that list it."""
    is_binary_path = functools.lru_cache(maxsize=None)(functools.partial(is_binary_file, root))
    sifted: Dict[int, Sifted] = {}
    readers: Dict[bytes, List[int]] = {}
    for index, check in checks.items():
        searched = [
            path for path in files[index] if not (check.reads_contents and check.skip_binary and is_binary_path(path))
        ]
        sifted[index] = Sifted(searched, {}, set(), set())
        for path in searched if check.reads_contents else ():
            readers.setdefault(path, []).append(index)
    filtered = {index for index, check in checks.items() if _is_filtered(check)}
    unsearched: Set[bytes] = set()
    for path in sorted(readers):
        try:
            data = _read(root, path, OPENING_BYTES if filtered.isdisjoint(readers[path]) else -1)
        except _CannotRead as error:
            for index in readers[path]:
                sifted[index].problems.add(str(error))
            continue
        if _is_pointer(data):
            unsearched.add(path)
            for index in readers[path]:
                sifted[index].pointers.add(path)
        elif is_own_verifier(path, data, project):
            unsearched.add(path)
        else:
            _add_candidates(
                path, data, [(checks[index], sifted[index]) for index in readers[path] if index in filtered]
            )
    return {
        index: each._replace(files=[path for path in each.files if path not in unsearched])
        for index, each in sifted.items()
    }


def _add_candidates(path: bytes, data: bytes, readers: Sequence[Tuple[Check, Sifted]]) -> None:
    sieves = {raw: Sieve(data, raw) for raw in {check.raw for check, _ in readers}}
    for check, sifted in readers:
        if numbers := [number for number, pattern in enumerate(check.patterns) if sieves[check.raw].may_match(pattern)]:
            sifted.candidates[path] = numbers


def scan_files(check: Check, root: bytes, sifted: Sifted, findings: Findings) -> int:
    """Returns how many files counted."""
    findings.problems |= sifted.problems
    if sifted.files:
        getattr(_Scan(check, root, sifted, findings), check.type)()
    return len(sifted.files)


class _Scan:
    def __init__(self, check: Check, root: bytes, sifted: Sifted, findings: Findings) -> None:
        self.check = check
        self.root = root
        self.files, self.candidates = sifted.files, sifted.candidates
        self.findings = findings
        self.regexes = [compile_pattern(pattern, check.case_sensitive) for pattern in check.patterns]

    def pattern_absent(self) -> None:
        allow = [compile_pattern(pattern, self.check.case_sensitive) for pattern in self.check.allow]
        for path, text in self._texts(self.candidates):
            places = (
                (line_number, number, line if self.findings.wants_lines else "")
                for number in self.candidates[path]
                for line_number, line in lines_with_findings(self.regexes[number], text, allow)
            )
            for line_number, number, line in sorted(places):
                self.findings.add(path, line_number, self.regexes[number].pattern, line_bytes(line, self.check.raw))

    def pattern_present(self) -> None:
        if self.check.match_any:
            self._present_somewhere()
            return
        # Most such patterns are headers, which the start of a file settles.
        settled = {
            path
            for path, start in self._texts(self.files, _START)
            if all(is_in_start(*each, start) for each in zip(self.check.patterns, self.regexes))
        }
        for path, text in self._texts(path for path in self.files if path not in settled):
            for regex in self.regexes:
                if not regex.search(text):
                    self.findings.add(path, None, regex.pattern)

    def _present_somewhere(self) -> None:
        missing = set(range(len(self.regexes)))
        for path, text in self._texts(path for path, numbers in self.candidates.items() if missing & set(numbers)):
            missing -= {n for n in self.candidates[path] if n in missing and self.regexes[n].search(text)}
        for number in () if self.findings.gaps else missing:  # It may be in a file that is not here.
            self.findings.problems.add(SAY_IN_NO_FILE.format(pattern=self.regexes[number].pattern))

    def _texts(self, paths: Iterable[bytes], size: int = -1) -> Iterable[Tuple[bytes, str]]:
        for path in paths:
            try:
                yield path, file_text(_read(self.root, path, size), self.check.raw)
            except _CannotRead as error:
                self.findings.problems.add(str(error))
