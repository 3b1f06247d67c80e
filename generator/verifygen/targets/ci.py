"""What the GitHub and GitLab targets share. A job starts at the repository's root, so its paths start there too."""

from __future__ import annotations

from verifygen.errors import CannotRun
from verifygen.repository import place_in_repository
from verifygen.targets.base import Export, render, shell_source
from verifygen.targets.quoting import sh_printable_word

TAGS = '"${VERIFY_TAGS-}"'


def refuse_too_many_shards(export: Export, limit: int, system: str) -> None:
    if export.shards > limit:
        raise CannotRun(f"--shards {export.shards} is over {system}'s limit of {limit}")


def too_large(export: Export, target: str, path: str, size: int, limit: str) -> CannotRun:
    remedy = f"shorten the spec's {target} settings" if export.thin else "with --thin it calls a committed verify.sh"
    return CannotRun(f"{path} would be {size:,} bytes, over {limit} bytes; {remedy}")


def snippet(name: str) -> str:
    """A piece of a job's script, without the paragraph that describes its file."""
    return shell_source(f"ci/{name}.sh").partition("\n\n")[2]


def call(export: Export, script: str, tags: str = TAGS, is_last: bool = False) -> str:
    """As a job's last command, the verifier takes the shell's place, and so hears when the job is cancelled."""
    return render("ci/call.sh.j2", thin=export.thin, script=script, tags=tags, is_last=is_last)


def path_word(export: Export, name: str) -> str:
    """A shell word for something under the export's folder."""
    place = place_in_repository(export.folder, name)
    return sh_printable_word(f"./{place}" if place.startswith("-") else place)
