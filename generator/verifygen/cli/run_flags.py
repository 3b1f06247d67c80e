"""The run flags, for the commands that take them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

import click

from verifygen.cli import completion
from verifygen.runtime.flags import FLAGS
from verifygen.runtime.host import HOST
from verifygen.runtime.reports.destinations import clear_named_reports

Handler = TypeVar("Handler", bound=Callable[..., object])

# By the placeholder of a flag's value.
_COMPLETERS: dict[str, completion.Completer] = {
    "ID": completion.check_ids,
    "TAG": completion.tags,
    "FORMAT": completion.formats,
    "FILE": completion.files,
    "DIR": completion.folders,
}


def run_flags(handler: Handler) -> Handler:
    """The flags that every verifier takes. `read_options` turns their values into Options."""
    for flag in reversed(FLAGS):
        names = (*flag.names, flag.field)
        kind = {"metavar": flag.value, "multiple": flag.repeats} if flag.value else {"is_flag": True}
        completer = completion.manual_check_ids if flag.field == "confirm" else _COMPLETERS.get(flag.value)
        handler = click.option(*names, help=flag.help, shell_complete=completer, **kind)(handler)
    return handler


class RunCommand(click.Command):
    """Refuses and stops as the scripts do."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:  # Tab was pressed, so no report may be removed.
            return super().parse_args(ctx, args)
        HOST.prepare_process()
        options = (param for param in self.params if isinstance(param, click.Option))
        with_value = {name for option in options if not option.is_flag for name in option.opts}
        try:
            # click would read `--json $UNSET --gate` as a report named --gate, and run without the gate.
            for flag, value in pairwise(args):
                if flag in with_value and value.startswith("-") and value != "-":
                    raise click.UsageError(f"{flag} needs a value", ctx)
            return super().parse_args(ctx, list(args))
        except click.UsageError:
            clear_named_reports(args)
            raise

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would exit 1, which is a verdict.
            ctx.exit(130)
