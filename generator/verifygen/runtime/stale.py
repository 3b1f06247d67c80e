"""Whether the spec has changed since a verifier was exported from it."""

import os
from typing import List, Optional

from verifygen.runtime.model import Origin
from verifygen.runtime.sentences import SAY_STALE
from verifygen.runtime.text import text_hash


def spec_checksum(data: bytes) -> str:
    """Of its lines, whatever they end in. NUL is left out, since some awks cannot hold it."""
    lines = data.replace(b"\0", b"").splitlines()
    return str(text_hash(b"".join(line + b"\n" for line in lines)))


def _from_home(path: str, home: str) -> str:
    """Names are UTF-8 on disk, whatever the locale."""
    return os.path.join(home, os.fsdecode(path.encode("utf-8", "surrogateescape")))


def spec_place(origin: Origin, home: str) -> str:
    """Where the spec is now, for a verifier in `home`. NAME.yaml and NAME.yml are one spec, and the former wins."""
    path = _from_home(origin.path, home)
    stem, ending = os.path.splitext(path)
    twins = (f"{stem}.yaml", f"{stem}.yml") if ending in (".yaml", ".yml") else ()
    return next(filter(os.path.isfile, twins), path)


def included_places(origin: Origin, home: str) -> List[str]:
    return [_from_home(path, home) for path, _ in origin.included]


def staleness(origin: Origin, home: str) -> Optional[str]:
    """What to tell the user, if the spec is where it was from `home`, and it or a file that it includes differs."""
    place = spec_place(origin, home)
    if not os.path.isfile(place):
        return None
    files = [(origin.path, origin.checksum), *origin.included]
    for (path, checksum), file in zip(files, [place, *included_places(origin, home)]):
        if _checksum_of(file) != checksum:
            return SAY_STALE.format(spec=path, command=origin.regenerate)
    return None


def _checksum_of(path: str) -> Optional[str]:
    try:
        with open(path, "rb") as file:
            return spec_checksum(file.read())
    except OSError:
        return None  # A file that cannot be read is not known to be the same.
