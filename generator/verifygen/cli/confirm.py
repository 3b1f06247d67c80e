"""`verifygen confirm`."""

from __future__ import annotations

from pathlib import Path

import click

from verifygen.cli.common import project_option
from verifygen.cli.completion import spec_or_manual_check_ids
from verifygen.evidence.confirmation import confirm
from verifygen.locating import locate
from verifygen.reports.output import send
from verifygen.runtime.text import one_line


@click.command()
@click.argument(
    "spec_paths", metavar="[SPEC]", nargs=-1, type=click.Path(path_type=Path), shell_complete=spec_or_manual_check_ids
)
@click.argument("check_id", metavar="ID")
@click.option("--note", required=True, help="What was checked, and how.")
@click.option("--by", "who", metavar="NAME", help="Who checked it.  [default: your login name]")
@project_option
def command(spec_paths: tuple[Path, ...], check_id: str, note: str, who: str | None, project: Path | None) -> None:
    """Record that a person made a manual check. It holds until the project's files change.

    Your login name is recorded too, and whether you typed this at a terminal.

    \b
    Example:
      verifygen confirm specs/users-api login-page --note "Signed in on a phone"
    """
    if len(spec_paths) > 1:
        raise click.UsageError("confirm takes at most one SPEC, and one ID")
    run = confirm(*locate(next(iter(spec_paths), None), project), check_id, note, who)
    send(one_line(f"Confirmed {check_id}, by {run.who}: {run.note}") + "\n")
