"""`verifygen evidence`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from verifygen.cli.common import project_option, spec_argument, text_or_json_option
from verifygen.cli.completion import check_ids
from verifygen.evidence.display import summary_text
from verifygen.evidence.summary import look_up
from verifygen.locating import locate
from verifygen.reports.output import send, send_for_people
from verifygen.runtime.reports.formats import json_report


@click.command()
@spec_argument
@project_option
@text_or_json_option
@click.option("--history", is_flag=True, help="Show every record that is kept, the newest first.")
@click.option(
    "--only", metavar="ID", multiple=True, shell_complete=check_ids, help="Show this check, and no plan. Repeatable."
)
@click.option("--changed", metavar="REF", help="Suggest a plan for what differs from REF.  [default: HEAD]")
def command(
    spec_path: Path | None,
    project: Path | None,
    output_format: str,
    history: bool,
    only: tuple[str, ...],
    changed: str | None,
) -> None:
    """Show the latest evidence, or its history, and a plan for the current change.

    \b
    Example:
      verifygen evidence specs/users-api --history --only tests
    """
    summary, suggestion = look_up(*locate(spec_path, project), history, only, changed)
    if output_format == "json":
        send(json_report(summary))
    else:
        send_for_people(partial(summary_text, summary, suggestion, not only))
