"""`verifygen confirm`."""

from __future__ import annotations

from pathlib import Path

import click

from verifygen.cli.common import project_option, spec_argument
from verifygen.evidence.confirmation import confirm
from verifygen.reports.output import send
from verifygen.runtime.text import one_line


@click.command()
@spec_argument
@click.argument("check_id", metavar="ID")
@click.option("--note", required=True, help="What was checked, and how.")
@click.option("--by", "who", metavar="NAME", help="Who checked it.  [default: your login name]")
@project_option
def command(spec_path: Path, check_id: str, note: str, who: str | None, project: Path) -> None:
    """Record that a person made a manual check. It holds until the project's files change.

    Your login name is recorded too, and whether you typed this at a terminal.

    \b
    Example:
      verifygen confirm specs/users-api login-page --note "Signed in on a phone"
    """
    run = confirm(spec_path, project, check_id, note, who)
    send(one_line(f"Confirmed {check_id}, by {run.who}: {run.note}") + "\n")
