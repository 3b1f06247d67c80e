"""`verifygen export`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import click

from verifygen.cli.common import spec_argument
from verifygen.locating import locate_spec
from verifygen.reports.output import send, send_for_people
from verifygen.repository import place_in_repository
from verifygen.targets.base import DEFAULT_STEM, SHARDED_FORMATS, THIN_FORMATS, Export
from verifygen.targets.exporting import load_export, stale_files, write_export
from verifygen.targets.formats import FORMATS


@click.command()
@spec_argument
@click.option(
    "-f",
    "--format",
    "formats",
    type=click.Choice(FORMATS, case_sensitive=False),
    multiple=True,
    default=["sh"],
    show_default=True,
    help="What to write. Repeatable.",
)
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder to write under.  [default: this one; without SPEC, that of the spec]",
)
@click.option(
    "--name",
    "stem",
    default=DEFAULT_STEM,
    show_default=True,
    metavar="STEM",
    help="Names the files, make targets and CI jobs, for several specs in one repository.",
)
@click.option(
    "--shards", type=click.IntRange(min=1), default=1, metavar="N", help="Spread the GitHub or GitLab run over N jobs."
)
@click.option(
    "--thin", is_flag=True, help="Make the make and CI files short ones that call verify.sh, and write that too."
)
@click.option("--check", is_flag=True, help="Write nothing. Exit 1, with a diff, if a file is stale.")
@click.option("--force", is_flag=True, help="Overwrite files that neither verifygen nor intake wrote.")
@click.pass_context
def command(
    context: click.Context,
    spec_path: Path | None,
    formats: tuple[str, ...],
    folder: Path | None,
    stem: str,
    shards: int,
    thin: bool,
    check: bool,
    force: bool,
) -> None:
    """Write standalone verifiers for a spec.

    Either every file is written, or none is.

    \b
    Example:
      verifygen export specs/users-api -f github --thin
      verifygen export specs/users-api -f github --thin --check
    """
    spec_file = locate_spec(spec_path)
    export = load_export(spec_file, folder or (Path() if spec_path else spec_file.parent), stem, shards, thin)
    for warning in _warnings(export, formats):
        click.echo(f"verifygen: warning: {warning}", err=True)
    if not check:
        send("".join(f"{path.as_posix()}\n" for path in write_export(export, formats, force)))
    elif stale := stale_files(export, formats):
        send_for_people(lambda _colour, _columns: "".join(stale.values()))
        names = ", ".join(click.format_filename(path.as_posix()) for path in stale)
        click.echo(f"verifygen: stale: {names}; run the same command without --check", err=True)
        context.exit(1)


def _warnings(export: Export, formats: tuple[str, ...]) -> Iterator[str]:
    if export.shards > 1 and not set(formats) & set(SHARDED_FORMATS):
        yield "--shards splits only github and gitlab; a script takes --shard I/N"
    if export.thin and not set(formats) & set(THIN_FORMATS):
        yield "--thin shortens only make, github and gitlab; add one of them with -f"
    if export.thin and "github" in formats and place_in_repository(export.folder) != ".":
        yield "GitHub runs only the workflows in .github/workflows at the repository's root; move this one there"
