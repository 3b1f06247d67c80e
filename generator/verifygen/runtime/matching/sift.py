"""Reads each file once for all the pattern checks of a survey, and finds those in which a pattern may be."""

import functools
import os
from typing import Dict, List, Mapping, Sequence, Set, Tuple

from verifygen.runtime.files.lfs import is_pointer
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.sentences import SAY_CANNOT_READ
from verifygen.runtime.files.surveyed import Surveyed
from verifygen.runtime.files.verifiers import is_own_verifier
from verifygen.runtime.files.walk import OPENING_BYTES, Listing
from verifygen.runtime.host import HOST
from verifygen.runtime.matching.decoding import BINARY_TEST_BYTES, is_binary
from verifygen.runtime.matching.sentences import SAY_TOO_LARGE_TO_SEARCH
from verifygen.runtime.matching.sieve import Sieve
from verifygen.runtime.model import Check
from verifygen.runtime.text import shown

_LARGEST_FILE = 256 << 20


class CannotRead(Exception):
    pass


def read_file(root: bytes, path: bytes, size: int = -1) -> bytes:
    try:
        with open(HOST.exact_path(root + path), "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > _LARGEST_FILE:
                raise CannotRead(SAY_TOO_LARGE_TO_SEARCH.format(path=shown(path)))
            return file.read(size)
    except OSError:
        raise CannotRead(SAY_CANNOT_READ.format(path=shown(path))) from None


def is_binary_file(root: bytes, path: bytes) -> bool:
    try:
        with open(HOST.exact_path(root + path), "rb", buffering=0) as file:
            return is_binary(file.read(BINARY_TEST_BYTES))
    except OSError:
        return False  # It stays in the check, which then names it.


def sift_files(
    checks: Mapping[int, Check], root: bytes, listings: Mapping[int, Listing], project: Project
) -> Dict[int, Surveyed]:
    is_binary_path = functools.lru_cache(maxsize=None)(functools.partial(is_binary_file, root))
    sifted: Dict[int, Surveyed] = {}
    readers: Dict[bytes, List[int]] = {}
    for index, check in checks.items():
        files = [path for path in listings[index].files if not (check.skip_binary and is_binary_path(path))]
        sifted[index] = Surveyed(root, listings[index]._replace(files=files), {}, set())
        for path in files:
            readers.setdefault(path, []).append(index)
    # Where every file should match, a filter would rule out none.
    filtered = {index for index, check in checks.items() if check.type == "pattern_absent" or check.match_any}
    pointers: Set[bytes] = set()
    verifiers: Set[bytes] = set()
    for path in sorted(readers):
        try:
            data = read_file(root, path, OPENING_BYTES if filtered.isdisjoint(readers[path]) else -1)
        except CannotRead as error:
            for index in readers[path]:
                sifted[index].problems.add(str(error))
            continue
        if is_pointer(data):
            pointers.add(path)
        elif is_own_verifier(path, data, project):
            verifiers.add(path)
        else:
            _add_candidates(
                path, data, [(checks[index], sifted[index]) for index in readers[path] if index in filtered]
            )
    return {index: each._replace(listing=_without(each.listing, pointers, verifiers)) for index, each in sifted.items()}


def _add_candidates(path: bytes, data: bytes, readers: Sequence[Tuple[Check, Surveyed]]) -> None:
    sieves = {raw: Sieve(data, raw) for raw in {check.raw for check, _ in readers}}
    for check, sifted in readers:
        if numbers := [number for number, pattern in enumerate(check.patterns) if sieves[check.raw].may_match(pattern)]:
            sifted.candidates[path] = numbers


def _without(listing: Listing, pointers: Set[bytes], verifiers: Set[bytes]) -> Listing:
    files = [path for path in listing.files if path not in pointers and path not in verifiers]
    return listing.with_unseen(("pointer", path) for path in pointers.intersection(listing.files))._replace(files=files)
