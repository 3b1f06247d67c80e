"""`verifygen lint`."""

from __future__ import annotations

from pathlib import Path

import click

from verifygen.cli.common import spec_argument, text_or_json_option
from verifygen.locating import locate_spec


@click.command()
@spec_argument
@click.option(
    "-p",
    "--project-dir",
    "project",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also try the globs and patterns on this project.",
)
@text_or_json_option
@click.option("--strict", is_flag=True, help="Exit 1 on warnings.")
@click.pass_context
def command(
    context: click.Context, /, spec_path: Path | None, project: Path | None, output_format: str, strict: bool
) -> None:
    """List a spec's errors, and what only looks right.

    No check is run. Exits 2 on errors.

    \b
    Example:
      verifygen lint specs/users-api -p . --strict
    """
    from verifygen.lint import lint, output

    diagnostics = lint(locate_spec(spec_path, project), project)
    errors = output.count(diagnostics, "error")
    if errors or output_format == "terminal":
        for diagnostic in diagnostics:
            click.echo(diagnostic, err=True)
    click.echo(output.as_json(diagnostics) if output_format == "json" else output.summary(diagnostics))
    context.exit(2 if errors else 1 if strict and diagnostics else 0)
