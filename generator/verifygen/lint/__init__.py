"""All that is wrong in a spec, and all that only looks right."""

from __future__ import annotations

from pathlib import Path

from verifygen.lint.commands import lint_commands
from verifygen.lint.globs import lint_globs
from verifygen.lint.patterns import lint_patterns
from verifygen.lint.speed import lint_speed
from verifygen.spec.config import default_timeout
from verifygen.spec.diagnostics import Diagnostic, SpecError
from verifygen.spec.loader import Reading, read_spec
from verifygen.spec.sections import Section


def lint(spec_path: Path, project: Path | None = None) -> tuple[Diagnostic, ...]:
    """Errors and warnings in file order, then those of .intake.yaml. No check is run."""
    found = _lint_spec(spec_path, project)
    try:
        default_timeout(Path())
    except SpecError as error:
        return found + error.diagnostics
    return found


def _lint_spec(spec_path: Path, project: Path | None) -> tuple[Diagnostic, ...]:
    try:
        reading = read_spec(spec_path)
    except SpecError as error:
        return error.diagnostics
    reporter = reading.top.reporter
    lint_commands(reading)
    lint_globs(reading)
    lint_patterns(reading)
    lint_speed(reading)
    _lint_required(reading)
    _lint_protect(reading.top)
    if project is not None and not reporter.failed:
        from verifygen.lint.project import lint_in_project

        lint_in_project(reading, project)
    return reporter.diagnostics()


def _lint_required(reading: Reading) -> None:
    if reading.checks and not any(check.required for check, _ in reading.checks):
        section = reading.checks[0].section
        problem = "no check is required, so the run passes whatever fails"
        section.reporter.warn("nothing-required", section.nodes["required"], problem, "make at least one required")


def _lint_protect(top: Section) -> None:
    if top.items("protect") and not top.items("harness"):
        problem = 'the gate refuses every edit to a file under "protect", even one that adds a test'
        hint = 'list the tests and the tools\' settings under "harness": the gate then runs their old versions instead'
        top.reporter.warn("no-harness", top.keys["protect"], problem, hint)
