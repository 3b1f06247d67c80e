"""The command line of verify.py."""

import argparse
import contextlib
import os
import sys
from typing import NoReturn

from verifygen.runtime.commands.processes import prepare_process
from verifygen.runtime.files.project import find_scope
from verifygen.runtime.flags import FLAGS, read_options
from verifygen.runtime.model import CannotRun, Plan
from verifygen.runtime.reports.publish import clear_named_reports, publish, publish_list
from verifygen.runtime.run import run_checks, selected_checks
from verifygen.runtime.text import say


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        clear_named_reports(sys.argv[1:])
        raise CannotRun(f"{message}; try --help")


def main(plan: Plan) -> int:
    """Exit status 1 is a verdict, so no exception may get out to give it."""
    try:
        prepare_process()
        return _run(plan)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        with contextlib.suppress(OSError):
            say(str(error) if isinstance(error, CannotRun) else f"could not run: {type(error).__name__}: {error}")
        return 2


def _run(plan: Plan) -> int:
    parser = _Parser(
        usage="%(prog)s [FLAG]... [PROJECT_DIR]",
        description="Run the acceptance checks. Exit 0: they hold. 1: a required one does not. 2: could not run.",
        epilog="Example: %(prog)s --tags ci --junit report.xml",
        allow_abbrev=False,
    )
    parser.add_argument("folder", nargs="?", help=argparse.SUPPRESS)
    for flag in FLAGS:
        if flag.value:
            action = "append" if flag.repeats else "store"
            parser.add_argument(*flag.names, dest=flag.field, metavar=flag.value, action=action, help=flag.help)
        else:
            parser.add_argument(*flag.names, dest=flag.field, action="store_true", help=flag.help)
    given, unknown = parser.parse_known_args()
    if given.project is None:
        given.project = given.folder
    elif given.folder is not None:
        unknown.append(given.folder)
    plan = plan._replace(rule_files=(*plan.rule_files, os.path.basename(sys.argv[0])))
    options = read_options(vars(given), unknown)
    scope = find_scope(plan, options)
    if options.list_only:
        publish_list(plan.name, selected_checks(plan, options, scope), options)
        return 0
    report = run_checks(plan, options, scope)
    publish(report, options)
    return report["exit_code"]
