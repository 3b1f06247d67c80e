"""The `verifygen` command. Each subcommand is the `command` of a module here, imported when it is used."""

from __future__ import annotations

import importlib
import io
import sys

import click

from verifygen import __version__
from verifygen.errors import CannotRun

COMMANDS = (
    "export",
    "verify",
    "watch",
    "lint",
    "init",
    "plan",
    "gate",
    "hook",
    "confirm",
    "evidence",
    "report",
    "schema",
    "mcp",
)


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CannotRun as error:
            _tell(f"verifygen: {error}\n")
            ctx.exit(2)


def _tell(message: str) -> None:
    from verifygen.runtime.reports.actions import as_plain_log, in_actions

    try:
        click.echo(as_plain_log(message) if in_actions() else message, nl=False, err=True)
    except OSError:
        sys.stderr = io.StringIO()  # Or the failed write would decide the exit status.


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="verifygen")
def main() -> None:
    """Compile an acceptance.yaml into standalone verifiers, and judge work by their evidence.

    \b
    Example:
      verifygen init
      verifygen export . && ./verify.sh
    """
