"""`verifygen verify`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from verifygen import runner
from verifygen.cli.common import spec_argument
from verifygen.cli.run_flags import RunCommand, run_flags
from verifygen.runtime.flags import read_options


# Unknown words are left to read_options, which first removes the old reports.
@click.command(cls=RunCommand, context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
@spec_argument
@run_flags
@click.option("--task", metavar="ID", help="Run one task of the spec's tasks.md.")
@click.option("--no-record", is_flag=True, help="Leave the evidence ledger alone.")
@click.pass_context
def command(context: click.Context, /, spec_path: Path | None, task: str | None, no_record: bool, **flags: Any) -> None:
    """Run a spec now, and record the evidence.

    \b
    Example:
      verifygen verify specs/users-api -p . --tags ci --junit report.xml
    """
    is_flag = str(spec_path).startswith("-")  # click takes the first unknown word for SPEC.
    options = read_options(flags, [str(spec_path), *context.args] if is_flag else context.args)
    if options.list_only:
        runner.list_selected(spec_path, options, task)
    else:
        context.exit(runner.verify(spec_path, options, task, record=not no_record)["exit_code"])
