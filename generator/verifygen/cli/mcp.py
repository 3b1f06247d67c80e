"""`verifygen mcp`."""

from __future__ import annotations

import importlib.metadata
from pathlib import Path

import click

from verifygen.cli.common import project_option
from verifygen.errors import CannotRun

_REMEDY = "in a clone of verifygen's repository, run pip install '.[mcp]'"


@click.command()
@click.option(
    "--specs-dir",
    "specs",
    type=click.Path(file_okay=False, path_type=Path),
    default="specs",
    show_default=True,
    help="The folder whose specs an agent may use.",
)
@project_option
@click.option("--base", metavar="REF", help="Hold every call of the gate to the rules at REF, whatever the agent asks.")
@click.option("--prove", is_flag=True, help="With --base: make every call of the gate ask for proof of a fix.")
def command(specs: Path, project: Path | None, base: str | None, prove: bool) -> None:
    """Serve verify, plan, gate and evidence to a coding agent, over standard input and output.

    \b
    Example:
      verifygen mcp --specs-dir specs --project-dir .
    """
    if prove and not base:
        raise click.UsageError("--prove needs --base")
    _require_sdk()
    from verifygen.mcp_server.server import serve

    serve(specs, project or Path(), base, prove)


def _require_sdk() -> None:
    try:
        version = importlib.metadata.version("mcp")
    except importlib.metadata.PackageNotFoundError:
        raise CannotRun(f"mcp needs the mcp extra: {_REMEDY}") from None
    if version.startswith(("0.", "1.")):
        raise CannotRun(f"mcp needs version 2 of the mcp package, not {version}: {_REMEDY}")
