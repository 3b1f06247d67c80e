"""`verifygen init`"""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

import click

from verifygen.errors import CannotRun
from verifygen.init import FirstSpec, first_spec
from verifygen.runtime.host import with_slashes
from verifygen.spec.loader import FILE_NAMES
from verifygen.spec.source import printable


@click.command("init")
@click.option(
    "-p",
    "--project-dir",
    "project",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    show_default=True,
    help="The project's folder.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="A folder, a .yaml file, or - for standard output.  [default: the project's folder]",
)
@click.option(
    "--guard", is_flag=True, help="Also name the test harness for `gate --base`, and forbid new suppressions."
)
def command(project: Path, output: Path | None, guard: bool) -> None:
    """Write a first spec from what the project already uses.

    Reads pyproject.toml, package.json, deno.json, go.mod, Cargo.toml, Maven, Gradle and Makefile,
    and runs nothing. A spec that exists is never overwritten.

    \b
    Example:
      verifygen init && verifygen verify --update-baseline
      verifygen init --guard -p backend -o specs/api
    """
    path = None if output == Path("-") else _free_path(output or project)
    first = first_spec(project, path or project / FILE_NAMES[0], guard)
    text = first.text
    for warning in first.warnings:
        click.echo(printable(f"verifygen: warning: {warning}"), err=True)
    if path is None:
        click.echo(text.encode(), nl=False)
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file_out:
            file_out.write(text.encode())
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None
    click.echo("\n".join(map(printable, _summary(first, path, project, guard))))


def _summary(first: FirstSpec, path: Path, project: Path, is_guarded: bool) -> Iterator[str]:
    yield f"Wrote {with_slashes(str(path))}"
    width = max(len(check.id) for check in first.checks)
    yield from (f"  {check.id:<{width}}  {check.command or check.name}" for check in first.checks)
    if not any(check.kind == "test" for check in first.checks):
        yield "No tests were found; the spec shows where their command goes."
    spec = shlex.quote(with_slashes(str(path.parent if path.name in FILE_NAMES else path)))
    folder = shlex.quote(with_slashes(str(project)))
    run_in, write_to = ("", "") if project == Path() else (f" -p {folder}", f" -o {folder}")
    steps = {
        f"verifygen verify {spec}{run_in} --update-baseline": "runs it, and records today's findings and tests",
        f"verifygen export {spec}{write_to} -f github --thin": "writes verify.sh and a workflow; or -f gitlab",
    }
    if is_guarded:
        steps[f"verifygen gate {spec}{run_in} --base {first.branch}"] = "once those are committed, judges a branch"
    yield "Next:"
    yield from (f"  {step:<{max(map(len, steps))}}  # {what}" for step, what in steps.items())


def _free_path(output: Path) -> Path:
    is_file = output.suffix.lower() in (".yaml", ".yml") and not os.path.isdir(output)
    path = output if is_file else output / FILE_NAMES[0]
    # A new acceptance.yaml would hide an acceptance.yml.
    for existing in map(path.with_name, FILE_NAMES) if path.name in FILE_NAMES else [path]:
        if os.path.lexists(existing):
            raise CannotRun(
                f"{existing} already exists, and was left as it is; `verifygen init -o -` prints a new spec"
            )
    return path
