"""Sending reports where the flags say, and never leaving one that is not this run's."""

import argparse
import contextlib
import errno
import os
from typing import Optional, Sequence

from verifygen.runtime.host import HOST
from verifygen.runtime.model import CannotRun, Check, Options, Report
from verifygen.runtime.reports.actions import as_plain_log, in_actions, step_summary, workflow_log
from verifygen.runtime.reports.formats import json_list, json_report, junit_report
from verifygen.runtime.reports.sentences import SAY_CANNOT_WRITE_REPORT, SAY_STANDARD_OUTPUT, SAY_WARNING
from verifygen.runtime.reports.terminal import terminal_list, terminal_report
from verifygen.runtime.text import say, write_to


def _cannot_write(path: Optional[str], error: OSError) -> str:
    return f"{SAY_CANNOT_WRITE_REPORT.format(file=path or SAY_STANDARD_OUTPUT)}: {error.strerror}"


def clear_reports(paths: Sequence[str]) -> None:
    """Remove old reports, and learn before any check runs whether new ones can be written."""
    failures = []
    for path in paths:
        try:
            if os.path.isfile(path) or os.path.isdir(path) or not os.path.exists(path):
                open(path, "wb").close()
            elif not os.access(path, os.W_OK):  # Opening a pipe would end its reader's input.
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        except OSError as error:
            failures.append(_cannot_write(path, error))
        if os.path.isfile(path) and not os.path.islink(path):
            with contextlib.suppress(OSError):  # Then it stays, empty.
                os.unlink(path)
    if failures:
        raise CannotRun(failures[0])


def clear_named_reports(words: Sequence[str]) -> None:
    """The same, for a command line that could not be parsed as a whole."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for names in (("-o", "--output"), ("--junit",), ("--json",), ("--list",)):
        parser.add_argument(*names, nargs="?", const="")
    given = parser.parse_known_args(words)[0]
    if given.list is None:
        with contextlib.suppress(CannotRun):
            clear_reports([path for path in (given.output, given.junit, given.json) if path])


def wants_colour() -> bool:
    return HOST.is_terminal(1) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def terminal_columns() -> int:
    given = os.environ.get("COLUMNS", "")
    if given.isascii() and given.isdigit() and int(given):
        return int(given)
    return (HOST.is_terminal(1) and os.get_terminal_size(1).columns) or 80


def send_text(text: str, path: Optional[str], mode: str = "wb") -> None:
    try:
        if path is None:
            write_to(1, text)
        else:
            with open(path, mode) as file:
                file.write(text.encode())
    except OSError as error:
        raise CannotRun(_cannot_write(path, error)) from None


def publish_list(plan_name: str, checks: Sequence[Check], options: Options) -> None:
    if options.format == "json":
        send_text(json_list(plan_name, checks), None)
    else:
        text = terminal_list(checks, terminal_columns())
        send_text(as_plain_log(text) if in_actions() else text, None)


def say_warnings(report: Report) -> None:
    for warning in report["warnings"]:
        say(SAY_WARNING.format(text=warning))


def publish(report: Report, options: Options) -> None:
    say_warnings(report)
    try:
        if options.junit:
            send_text(junit_report(report), options.junit)
        if options.json:
            send_text(json_report(report), options.json)
        send_text(_main_report(report, options), options.output)
    except (CannotRun, OSError):
        # The others would give an exit code that is no longer true.
        with contextlib.suppress(CannotRun):
            clear_reports(options.report_files())
        raise


def _main_report(report: Report, options: Options) -> str:
    for_people = options.format == "terminal" and not options.output
    log = workflow_log(report, os.path.realpath(options.project), not options.is_live()) if in_actions() else ""
    if log and not for_people:
        write_to(2, log)
    if in_actions() and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        try:
            send_text(step_summary(report), summary, "ab")
        except CannotRun as error:
            say(SAY_WARNING.format(text=error))
    if options.format != "terminal":
        return json_report(report) if options.format == "json" else junit_report(report)
    colour = for_people and wants_colour()
    text = terminal_report(report, colour, terminal_columns())
    return log + as_plain_log(text) if in_actions() and for_people else text
