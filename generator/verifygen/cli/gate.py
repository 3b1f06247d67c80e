"""`verifygen gate`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from verifygen.cli.common import project_option, spec_argument
from verifygen.errors import CannotRun
from verifygen.evidence.recording import warn
from verifygen.gate.diff import uncommitted_changes
from verifygen.gate.markdown import gate_markdown
from verifygen.gate.terminal import gate_text
from verifygen.gate.verdict import Gate, judge_gate, rerun_gate
from verifygen.locating import locate
from verifygen.reports.output import OLD_REPORT, send, send_for_people
from verifygen.runtime.model import Options
from verifygen.runtime.reports.actions import in_actions
from verifygen.runtime.reports.destinations import clear_reports
from verifygen.runtime.reports.formats import json_report

FORMATS = ("terminal", "json", "markdown")


@click.command()
@spec_argument
@project_option
@click.option("-f", "--format", "output_format", type=click.Choice(FORMATS), default="terminal", show_default=True)
@click.option("--rerun", is_flag=True, help="Trust no recorded run: run every check again, and judge that.")
@click.option("--base", metavar="REF", help="As --rerun, and also hold the work to the rules as they stand at REF.")
@click.option("--prove", is_flag=True, help="With --base, for a fix: some test must fail without the change.")
@click.option("--markdown", metavar="FILE", help="Write the Markdown form as well.")
@click.option("--run-report", metavar="FILE", help="With --rerun or --base: write the run's JSON report as well.")
@click.option("--live/--no-live", default=None, help="Show output as it comes.  [default: when CI is set]")
@click.pass_context
def command(
    context: click.Context,
    spec_path: Path | None,
    project: Path | None,
    output_format: str,
    rerun: bool,
    base: str | None,
    prove: bool,
    markdown: str | None,
    run_report: str | None,
    live: bool | None,
) -> None:
    """Judge completion from the latest evidence. Exit 0 only on DONE.

    \b
    Example:
      verifygen gate specs/users-api
      verifygen gate specs/users-api --base origin/main -f markdown
      verifygen gate specs/users-api --base origin/main --prove
    """
    options = Options(output=markdown, json=run_report, live=live)
    clear_reports(options.report_files(), OLD_REPORT)
    spec_path, project = _locate(spec_path, project, needs_spec=not base)
    if base is not None and (not base or base.startswith("-")):
        raise click.BadParameter(f"it takes a git ref, not '{base}'", param_hint="--base")
    if run_report and not (rerun or base):
        raise click.UsageError("--run-report needs --rerun or --base")
    if prove and not base:
        raise click.UsageError("--prove needs --base")
    try:
        if rerun or base:
            gate = rerun_gate(spec_path, project, base, options, prove=prove, annotate=in_actions())
        else:
            gate = judge_gate(spec_path, project, options)
    except KeyboardInterrupt:  # click would exit 1, which is a verdict.
        context.exit(130)
    for warning in gate["warnings"]:
        warn(warning)
    if markdown:
        send(_as_markdown(gate, project), Path(markdown))
    if output_format == "terminal":
        send_for_people(partial(gate_text, gate))
    else:
        send(json_report(gate) if output_format == "json" else _as_markdown(gate, project))
    context.exit(gate["exit_code"])


def _locate(spec_path: Path | None, project: Path | None, needs_spec: bool) -> tuple[Path, Path]:
    """The spec stays as it was typed. One that the work has removed is still at the base."""
    try:
        file, project = locate(spec_path, project)
    except CannotRun:
        if needs_spec:
            raise
        return spec_path or Path(), project or Path()
    return spec_path or file.parent, project


def _as_markdown(gate: Gate, project: Path) -> str:
    diff = gate["diff"] if gate["rerun"] else uncommitted_changes(project)
    return gate_markdown(gate, uncommitted_files=len(diff or ()))
