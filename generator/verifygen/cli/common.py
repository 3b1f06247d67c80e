"""Arguments that several commands share."""

from __future__ import annotations

from pathlib import Path

import click

spec_argument = click.argument("spec_path", metavar="[SPEC]", required=False, type=click.Path(path_type=Path))

project_option = click.option(
    "-p",
    "--project-dir",
    "project",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The project's folder.  [default: this one, or the spec's above it]",
)

text_or_json_option = click.option(
    "-f", "--format", "output_format", type=click.Choice(["terminal", "json"]), default="terminal", show_default=True
)
