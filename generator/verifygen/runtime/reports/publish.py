"""Sending reports where the flags say, and never leaving one that is not this run's."""

import contextlib
import os
from typing import Optional, Sequence

from verifygen.runtime.home import is_current_folder
from verifygen.runtime.host import HOST
from verifygen.runtime.model import CannotRun, Check, Options, Report
from verifygen.runtime.reports.actions import as_plain_log, in_actions, step_summary, workflow_log
from verifygen.runtime.reports.destinations import cannot_write, clear_reports
from verifygen.runtime.reports.formats import json_list, json_report, junit_report
from verifygen.runtime.reports.sentences import SAY_WARNING
from verifygen.runtime.reports.terminal import quiet_report, terminal_list, terminal_report
from verifygen.runtime.text import say, write_to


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
        raise CannotRun(cannot_write(path, error)) from None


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
        # The run now exits 2, so a report that was already written would state the wrong exit code.
        with contextlib.suppress(CannotRun):
            clear_reports(options.report_files())
        raise


def _main_report(report: Report, options: Options) -> str:
    for_people = options.format == "terminal" and not options.output
    project = os.path.realpath(options.project)
    log = workflow_log(report, project, not (options.is_live() or options.quiet)) if in_actions() else ""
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
    elsewhere = "" if is_current_folder(project) else project
    if for_people and options.quiet:
        text = quiet_report(report, colour, elsewhere)
    else:
        text = terminal_report(report, colour, terminal_columns(), elsewhere)
    return log + as_plain_log(text) if in_actions() and for_people else text
