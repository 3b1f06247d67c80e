"""`verifygen gate`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from verifygen.cli.common import project_option, spec_argument, text_or_json_option
from verifygen.evidence.display import gate_text
from verifygen.evidence.gate import judge_gate, rerun_gate
from verifygen.reports.output import send, send_for_people
from verifygen.runtime.reports.formats import json_report


@click.command()
@spec_argument
@project_option
@text_or_json_option
@click.option("--rerun", is_flag=True, help="Trust no recorded run: run every check again, and judge that.")
@click.pass_context
def command(context: click.Context, spec_path: Path, project: Path, output_format: str, rerun: bool) -> None:
    """Judge completion from the latest evidence. Exit 0 only on DONE.

    \b
    Example:
      verifygen verify specs/users-api
      verifygen gate specs/users-api
    """
    gate = (rerun_gate if rerun else judge_gate)(spec_path, project)
    if output_format == "json":
        send(json_report(gate))
    else:
        send_for_people(partial(gate_text, gate))
    context.exit(gate["exit_code"])
