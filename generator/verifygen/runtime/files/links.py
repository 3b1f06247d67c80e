"""Following the symbolic links that git tracks. Paths are from the top of the repository."""

import posixpath
from types import MappingProxyType
from typing import List, Mapping

Links = Mapping[bytes, bytes]  # each link's target, as it is written
NO_LINKS: Links = MappingProxyType({})

_MOST_LINKS = 40  # on one path, as in Linux


def follow_links(links: Links, path: bytes) -> List[bytes]:
    """Each link that the path leads through, and last the place where it ends. A loop ends at a link."""
    trail: List[bytes] = []
    here, names = b"", path.split(b"/")
    while names:
        here = posixpath.normpath(posixpath.join(here, names.pop(0)))
        if here in links and len(trail) < _MOST_LINKS:
            trail.append(here)
            names[:0] = links[here].split(b"/")
            here = b"/" if links[here].startswith(b"/") else posixpath.dirname(here)
    return [*trail, b"" if here == b"." else here]


def is_outside_repository(path: bytes) -> bool:
    return path == b".." or path.startswith((b"/", b"../"))
