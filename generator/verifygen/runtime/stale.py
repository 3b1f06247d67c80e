"""Whether the spec has changed since a verifier was exported from it."""

import os
from typing import Optional

from verifygen.runtime.model import Origin
from verifygen.runtime.sentences import SAY_STALE
from verifygen.runtime.text import text_hash


def spec_checksum(data: bytes) -> str:
    """Of its lines, whatever they end in. NUL is left out, since some awks cannot hold it."""
    lines = data.replace(b"\0", b"").splitlines()
    return str(text_hash(b"".join(line + b"\n" for line in lines)))


def staleness(origin: Origin, home: str) -> Optional[str]:
    """What to tell the user, if the spec is where it was from `home`, and has other contents."""
    path = os.path.join(home, origin.path)
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            if spec_checksum(file.read()) == origin.checksum:
                return None
    except OSError:
        pass  # A spec that cannot be read is not known to be the same.
    return SAY_STALE.format(spec=origin.path, command=origin.regenerate)
