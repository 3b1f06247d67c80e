"""Git LFS pointers: small files that stand in for those that Git LFS has not fetched."""

import re

POINTER_SIZES = range(121, 300)


def is_pointer(data: bytes) -> bool:
    return len(data) in POINTER_SIZES and data.startswith(b"version https://git-lfs.github.com/spec/v1")


def size_in_pointer(data: bytes) -> int:
    size = re.search(b"\nsize ([0-9]+)", data)
    return int(size[1]) if size else 0
