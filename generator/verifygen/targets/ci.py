"""What the GitHub and GitLab targets share. A job starts at the repository's root, so its paths start there too."""

from __future__ import annotations

from verifygen.errors import CannotRun
from verifygen.repository import place_in_repository
from verifygen.targets.base import Export, shell_source
from verifygen.targets.quoting import sh_printable_word


def refuse_too_many_shards(export: Export, limit: int, system: str) -> None:
    if export.shards > limit:
        raise CannotRun(f"--shards {export.shards} is over {system}'s limit of {limit}")


def snippet(name: str) -> str:
    """A piece of a job's script, without the paragraph that describes its file."""
    return shell_source(f"ci/{name}.sh").partition("\n\n")[2]


def path_word(export: Export, name: str) -> str:
    """A shell word for something under the export's folder."""
    place = place_in_repository(export.folder, name)
    return sh_printable_word(f"./{place}" if place.startswith("-") else place)
