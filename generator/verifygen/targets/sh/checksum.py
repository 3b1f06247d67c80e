"""The checksum by which a verifier notices an edit. templates/sh/checksum.sh compares it."""

from __future__ import annotations

import hashlib
import re
import zlib

_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def checksum(text: str) -> str:
    """What `cksum` and `md5sum` print first, as one word. Some builds of BusyBox have only the second."""
    data = text.encode()
    return f"{_posix_crc(data)}-{hashlib.md5(data, usedforsecurity=False).hexdigest()}"


def _posix_crc(data: bytes) -> int:
    """cksum has zlib's polynomial, with the bits in the other order. It also hashes the length."""
    data += len(data).to_bytes((len(data).bit_length() + 7) // 8, "little")
    return int(f"{zlib.crc32(data.translate(_REVERSED_BITS), 0xFFFFFFFF):032b}"[::-1], 2)


def sealed(script: str) -> str:
    """Set `vg_checksum` to the checksum of all the script's other lines. A script may be sealed again."""
    before, after = re.split(r"(?m)^vg_checksum=.*\n", script, maxsplit=1)
    return f"{before}vg_checksum={checksum(before + after)}\n{after}"
