"""`verifygen gate`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from verifygen.cli.common import project_option, spec_argument
from verifygen.evidence.diff import uncommitted_changes
from verifygen.evidence.display import gate_text
from verifygen.evidence.gate import judge_gate, rerun_gate
from verifygen.evidence.markdown import gate_markdown
from verifygen.evidence.recording import warn
from verifygen.reports.output import send, send_for_people
from verifygen.runtime.reports.formats import json_report

FORMATS = ("terminal", "json", "markdown")


@click.command()
@spec_argument
@project_option
@click.option("-f", "--format", "output_format", type=click.Choice(FORMATS), default="terminal", show_default=True)
@click.option("--rerun", is_flag=True, help="Trust no recorded run: run every check again, and judge that.")
@click.option("--base", metavar="REF", help="As --rerun, and also hold the work to the rules as they stand at REF.")
@click.option("--live/--no-live", default=None, help="Show output as it comes.  [default: when CI is set]")
@click.pass_context
def command(
    context: click.Context,
    spec_path: Path,
    project: Path,
    output_format: str,
    rerun: bool,
    base: str | None,
    live: bool | None,
) -> None:
    """Judge completion from the latest evidence. Exit 0 only on DONE.

    \b
    Example:
      verifygen gate specs/users-api
      verifygen gate specs/users-api --base origin/main -f markdown
    """
    if base is not None and (not base or base.startswith("-")):
        raise click.BadParameter(f"it takes a git ref, not '{base}'", param_hint="--base")
    try:
        gate = rerun_gate(spec_path, project, base, live) if rerun or base else judge_gate(spec_path, project)
    except KeyboardInterrupt:  # click would exit 1, which is a verdict.
        context.exit(130)
    for warning in gate["warnings"]:
        warn(warning)
    if output_format == "json":
        send(json_report(gate))
    elif output_format == "markdown":
        diff = gate["diff"] if gate["rerun"] else uncommitted_changes(project)
        send(gate_markdown(gate, len(diff or ())))
    else:
        send_for_people(partial(gate_text, gate))
    context.exit(gate["exit_code"])
