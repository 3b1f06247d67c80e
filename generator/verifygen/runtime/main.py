"""The command line of verify.py."""

import argparse
import contextlib
import os
import sys
from typing import NoReturn, Optional

from verifygen.runtime.files.project import find_scope
from verifygen.runtime.flags import FLAGS, read_options
from verifygen.runtime.home import default_project
from verifygen.runtime.host import HOST
from verifygen.runtime.model import CannotRun, Options
from verifygen.runtime.reports.destinations import clear_named_reports, refuse_to_overwrite
from verifygen.runtime.reports.publish import publish, publish_list
from verifygen.runtime.reports.sentences import SAY_WARNING
from verifygen.runtime.run import run_checks, selected_checks
from verifygen.runtime.sections import VerifierSections
from verifygen.runtime.stale import included_places, spec_place, staleness
from verifygen.runtime.text import say


class _HelpWasShown(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def exit(self, status: int = 0, message: Optional[str] = None) -> NoReturn:
        sys.stdout.flush()
        raise _HelpWasShown

    def error(self, message: str) -> NoReturn:
        clear_named_reports(sys.argv[1:])
        raise CannotRun(f"{message}; try --help")


def main(sections: VerifierSections) -> int:
    """An uncaught exception would exit 1, which means that a check failed. So each one becomes exit 2."""
    try:
        HOST.prepare_process()
        return _run(sections)
    except KeyboardInterrupt:
        return 130
    except _HelpWasShown:
        return 0
    except Exception as error:
        with contextlib.suppress(OSError):
            say(str(error) if isinstance(error, CannotRun) else f"could not run: {type(error).__name__}: {error}")
        return 2


def _parse_arguments() -> Options:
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
    return read_options(vars(given), unknown)


def _run(sections: VerifierSections) -> int:
    options = _parse_arguments()
    plan = sections.plan()
    plan = plan._replace(rule_files=(*plan.rule_files, os.path.basename(sys.argv[0])))
    # A script that came through a pipe is nowhere, so no spec lies beside it.
    homes = [os.path.dirname(os.path.realpath(sys.argv[0]))] if os.path.isfile(sys.argv[0]) else []
    origin = sections.origin if homes else None
    spec_files = [spec_place(origin, homes[0])] if origin else []
    options = options._replace(project=options.project or default_project([*homes, *map(os.path.dirname, spec_files)]))
    refuse_to_overwrite(plan, options, spec_files + (included_places(origin, homes[0]) if origin else []))
    stale = staleness(origin, homes[0]) if origin else None
    if stale and options.locked:
        raise CannotRun(stale)
    scope = find_scope(plan, options)
    if options.list_only:
        if stale:
            say(SAY_WARNING.format(text=stale))
        publish_list(plan.name, selected_checks(plan, options, scope), options)
        return 0
    report = run_checks(plan, options, scope, stale)
    publish(report, options)
    return report["exit_code"]
