"""`verifygen plan`"""

from __future__ import annotations

import json
from pathlib import Path

import click

from verifygen.changes.planner import suggest
from verifygen.changes.render import as_json, as_text
from verifygen.cli.common import project_option, spec_argument, text_or_json_option
from verifygen.locating import locate, nearest_spec
from verifygen.plan.lower import load_plan


@click.command("plan")
@spec_argument
@click.option("--changed", "ref", metavar="REF", required=True, help="Compare with the merge base of HEAD and REF.")
@project_option
@text_or_json_option
def command(spec_path: Path | None, ref: str, project: Path | None, output_format: str) -> None:
    """Say what to check for a change, and why. No check is run.

    Without SPEC, the project's spec is used if there is one, and else the commands that the project
    already uses.

    \b
    Example:
      verifygen plan --changed main
      verifygen plan specs/api --changed HEAD -f json
    """
    if spec_path := spec_path or nearest_spec(project or Path()):
        spec_path, project = locate(spec_path, project)
    suggestion = suggest(project or Path(), ref, load_plan(spec_path)[1] if spec_path else None)
    click.echo(json.dumps(as_json(suggestion), indent=2) if output_format == "json" else as_text(suggestion))
