"""What a check on files starts from."""

from typing import Dict, List, NamedTuple, Set

from verifygen.runtime.files.walk import Listing


class Surveyed(NamedTuple):
    """The files that a survey found for one check."""

    root: bytes  # the project, or the copy of what is staged
    listing: Listing  # its files are those that count
    candidates: Dict[bytes, List[int]]  # the files in which a pattern may be, with the numbers of those patterns
    problems: Set[str]
