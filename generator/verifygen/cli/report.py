"""`verifygen report`."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

import click

from verifygen.errors import CannotRun
from verifygen.reports.markdown import markdown_report
from verifygen.reports.merging import merge
from verifygen.reports.output import OLD_REPORT, send, send_for_people
from verifygen.reports.page import html_report
from verifygen.reports.reading import read_report
from verifygen.reports.sarif import sarif_report
from verifygen.reports.tap import tap_report
from verifygen.runtime.reports.destinations import clear_reports
from verifygen.runtime.reports.formats import json_report, junit_report
from verifygen.runtime.reports.publish import say_warnings
from verifygen.runtime.reports.terminal import terminal_report

WRITERS = {
    "json": json_report,
    "junit": junit_report,
    "markdown": markdown_report,
    "html": html_report,
    "tap": tap_report,
}


@click.command()
@click.argument("files", metavar="FILE.json...", nargs=-1, required=True)
@click.option(
    "-f",
    "--format",
    "output_format",
    type=click.Choice(["terminal", *WRITERS, "sarif"], case_sensitive=False),
    default="terminal",
    show_default=True,
)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Send the report to this file.")
@click.option("--gate", is_flag=True, help="Exit 0 only if the completion is DONE.")
@click.option(
    "--spec-file",
    metavar="PATH",
    default="acceptance.yaml",
    show_default=True,
    help="Where SARIF places a failure that is in no file of its own.",
)
@click.option(
    "-p",
    "--project-dir",
    "project",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    show_default=True,
    metavar="DIR",
    help="The project that the reports are of. SARIF's paths start at the root of its repository.",
)
@click.pass_context
def command(
    context: click.Context,
    files: tuple[str, ...],
    output_format: str,
    output: Path | None,
    gate: bool,
    spec_file: str,
    project: Path,
) -> None:
    """Merge JSON reports of one spec, and write them in any format.

    The exit status is that of a single run that did it all. A FILE of - is standard input.

    \b
    Example:
      verifygen report shard-1.json shard-2.json -f html -o report.html
    """
    if output:
        if os.path.realpath(output) in map(os.path.realpath, files):
            raise CannotRun(f"{output} is one of the reports to merge: write to another file")
        clear_reports([str(output)], OLD_REPORT)
    report = merge({name: read_report(name) for name in dict.fromkeys(files)}, gate)
    if output_format == "terminal":
        say_warnings(report)
        send_for_people(partial(terminal_report, report), output)
    elif output_format == "sarif":
        send(sarif_report(report, spec_file, project), output)
    else:
        send(WRITERS[output_format](report), output)
    context.exit(report["exit_code"])
