"""pattern_present and pattern_absent, on files that are already listed."""

import os
from typing import Dict, Iterable, List, Mapping, NamedTuple, Sequence, Set, Tuple

from verifygen.runtime.files.findings import Findings
from verifygen.runtime.matching.patterns import Sieve, compile_pattern, is_in_start, matching_lines
from verifygen.runtime.model import Check
from verifygen.runtime.text import searchable, shown

_LARGEST_FILE = 256 << 20
_START = 1024  # bytes


class Sifted(NamedTuple):
    """What is left for one check to decide."""

    files: Sequence[bytes]  # all that count for it
    candidates: Dict[bytes, List[int]]  # the files in which a pattern may be, with the numbers of those patterns
    problems: Set[str]


class _CannotRead(Exception):
    pass


def _read(root: bytes, path: bytes, size: int = -1) -> bytes:
    try:
        with open(root + path, "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > _LARGEST_FILE:
                raise _CannotRead(f"Over the limit of 256 MiB: {shown(path)}")
            return file.read(size)
    except OSError:
        raise _CannotRead(f"Cannot read {shown(path)}") from None


def sift_files(checks: Mapping[int, Check], root: bytes, files: Mapping[int, Sequence[bytes]]) -> Dict[int, Sifted]:
    """Reads each file once, for all the checks that list it."""
    sifted = {index: Sifted(files[index], {}, set()) for index in checks}
    readers: Dict[bytes, List[int]] = {}
    for index, check in checks.items():
        # Where every file should match, a filter would rule out none.
        for path in files[index] if check.type == "pattern_absent" or check.match_any else ():
            readers.setdefault(path, []).append(index)
    for path in sorted(readers):
        try:
            sieve = Sieve(_read(root, path))
        except _CannotRead as error:
            for index in readers[path]:
                sifted[index].problems.add(str(error))
            continue
        for index in readers[path]:
            numbers = [number for number, pattern in enumerate(checks[index].patterns) if sieve.may_match(pattern)]
            if numbers:
                sifted[index].candidates[path] = numbers
    return sifted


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
                (line, number)
                for number in self.candidates[path]
                for line in matching_lines(self.regexes[number], text, allow)
            )
            for line, number in sorted(places):
                self.findings.add(path, line, self.check.patterns[number].text)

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
        self.findings.problems.update(
            f"Pattern '{self.regexes[number].pattern}' not found in any file" for number in missing
        )

    def _texts(self, paths: Iterable[bytes], size: int = -1) -> Iterable[Tuple[bytes, str]]:
        for path in paths:
            try:
                yield path, searchable(_read(self.root, path, size))
            except _CannotRead as error:
                self.findings.problems.add(str(error))
