"""`verifygen watch`."""

from __future__ import annotations

import importlib.util
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from verifygen.cli.common import spec_argument
from verifygen.cli.run_flags import RunCommand, run_flags
from verifygen.errors import CannotRun
from verifygen.locating import locate_for_run
from verifygen.runner import list_selected, refuse_two_scopes
from verifygen.runtime.flags import FLAGS, read_options


@click.command(cls=RunCommand)
@spec_argument
@run_flags
@click.option("--task", metavar="ID", help="Run one task of the spec's tasks.md.")
@click.option("--no-record", is_flag=True, help="Leave the evidence ledger alone.")
@click.option(
    "--debounce", metavar="SECONDS", default=2.0, show_default=True, help="Run once files have rested for this long."
)
@click.pass_context
def command(
    context: click.Context, /, spec_path: Path | None, task: str | None, no_record: bool, debounce: float, **flags: Any
) -> None:
    """Run a spec now, and again whenever the project or the spec changes. Ctrl-C ends it.

    \b
    Example:
      verifygen watch specs/users-api --changed main --debounce 0.5
    """
    if importlib.util.find_spec("watchfiles") is None:
        raise CannotRun("watch needs the watch extra: in a clone of verifygen's repository, run pip install '.[watch]'")
    if not 0 <= debounce < math.inf:
        raise CannotRun(f"--debounce takes a number of seconds, 0 or more, not '{debounce:g}'")
    spec_file, options = locate_for_run(spec_path, read_options(flags))
    spec_path = spec_path or spec_file  # A folder stays one, since its spec may be renamed.
    if task is not None:
        refuse_two_scopes(options)
    if options.list_only:
        list_selected(spec_path, options, task)
        return
    from verifygen.watch.loop import watch

    words = [*_as_typed(flags), *([] if task is None else [f"--task={task}"]), *(["--no-record"] if no_record else [])]
    context.exit(watch(spec_path, options, words, debounce))


def _as_typed(flags: Mapping[str, Any]) -> Iterator[str]:
    for flag in FLAGS:
        given, name = flags[flag.field], flag.names[-1]
        if given and flag.value:
            yield from (f"{name}={value}" for value in (given if flag.repeats else [given]))
        elif given:
            yield name
