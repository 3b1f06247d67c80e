"""`larger_than`: which files of a listing are over a size."""

import os
from typing import List

from verifygen.runtime.files.lfs import POINTER_SIZES, is_pointer, size_in_pointer
from verifygen.runtime.files.walk import Listing, read_opening
from verifygen.runtime.host import HOST


def only_larger(listing: Listing, root: bytes, limit: int) -> Listing:
    larger: List[bytes] = []
    unreadable = list(listing.unreadable)
    for path in listing.files:
        try:
            if _size_of(root + path) > limit:
                larger.append(path)
        except OSError:
            unreadable.append(path)
    return listing._replace(files=larger, folders=[], unreadable=unreadable)


def _size_of(path: bytes) -> int:
    """A Git LFS pointer counts as the file that it stands for, so that every checkout gives one verdict."""
    size = os.path.getsize(HOST.exact_path(path))
    data = read_opening(path) if size in POINTER_SIZES else b""
    return size_in_pointer(data) if is_pointer(data) else size
