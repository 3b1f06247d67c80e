"""A check's `targeted` command with its tests filled in, or the reason to keep the whole command."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from verifygen.changes.commands import PLACEHOLDER, Call, calls, start_folder
from verifygen.changes.languages.base import Language
from verifygen.changes.selection import Selection, Suite
from verifygen.changes.tree import is_within, join
from verifygen.command_lines.kinds import infer_kind
from verifygen.runtime.model import Check

# Linux takes 128 KiB in one argument, and the command is one argument of `sh -c`.
_LONGEST_COMMAND = 100_000

_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""", re.DOTALL)
_ALONE = re.compile(r"(?<!\S)\{tests\}(?![^\s;&|)])")
# These hand their words to a second shell, which would read a quoted name again.
_READS_AGAIN = re.compile(r"`|<<|#|\b(?:eval|ssh|su|g?make|just|task|watch|parallel|xargs|npx|yarn|cross-env-shell)\b")
_REDEFINES_TESTS = re.compile(r"--doctest-(?:modules|glob)|--pyargs|.*python_files=|--test(?:Match|Regex)")
# Programs that run tests in any language, and are judged by the project's tests.
_NEUTRAL = frozenset({"make", "just", "task", "npm", "pnpm", "yarn"})


class Filled(NamedTuple):
    command: str | None  # None: the whole command has to run
    reason: str


class _InDoubt(Exception):
    """Why the tests cannot be narrowed."""


def fill(check: Check, suite: Suite, selection: Selection, changed: Sequence[str]) -> Filled:
    if selection.widened:
        return Filled(None, f"{selection.widened[0].path} {selection.widened[0].reason}")
    try:
        return _narrow(check, suite, selection, changed)
    except _InDoubt as doubt:
        return Filled(None, str(doubt))


def _narrow(check: Check, suite: Suite, selection: Selection, changed: Sequence[str]) -> Filled:
    if not check.targeted:
        raise _InDoubt("it has no `targeted` form that takes a list of tests")
    if check.kind not in ("test", "custom"):
        raise _InDoubt(f"a {check.kind} check is about more than the tests")
    start = start_folder(suite.tree, check.cwd)
    commands = calls(suite.tree, check.targeted, start)
    holders = [call for call in commands if any(PLACEHOLDER in word for word in call.words)]
    folder = holders[0].folder if holders else None
    if folder is None or any((call.folder, call.runner) != (folder, holders[0].runner) for call in holders):
        raise _InDoubt("there is no telling in which folder, or by what, {tests} is read")
    if not all(call.takes_files() for call in holders):
        raise _InDoubt("it is not certain that its runner takes {tests} as files")
    whole = _runner_calls(list(calls(suite.tree, check.command or "", start)))
    if option := next((word for call in whole for word in call.arguments if _REDEFINES_TESTS.match(word)), None):
        raise _InDoubt(f"{option} changes which files are tests")
    language = _language(suite, holders[0], whole, folder)
    own = _own_tests(language, holders[0], whole, folder)
    tests = sorted(own.intersection(test.path for test in selection.targeted))
    if not tests:
        raise _InDoubt("the change selects none of its tests")
    if unmapped := suite.unmapped(changed, own, language):
        raise _InDoubt(f"{unmapped[0]} maps to none of its tests")
    if len(tests) == len(own) > 1 and whole:
        raise _InDoubt("the change selects all of its tests")
    arguments = [_argument(language, test, folder) for test in tests]
    unit = "packages" if language.name == "Go" else "test files"
    return Filled(_substitute(check.targeted, arguments), f"{len(tests)} of its {len(own)} {unit}")


def _runner_calls(commands: Sequence[Call]) -> list[Call]:
    found = [call for call in commands if call.runner]
    if not found and any(call.hides_runner for call in commands):
        raise _InDoubt("there is no telling how its command starts the runner")
    return found


def _language(suite: Suite, holder: Call, whole: Sequence[Call], folder: str) -> Language:
    names = {call.language for call in ([holder] if holder.runner else whole)}
    if not names and _NEUTRAL.isdisjoint(holder.words) and infer_kind(shlex.join(holder.words)) == "test":
        raise _InDoubt("its runner does not take Python, JavaScript, TypeScript or Go test files")
    names = names or {language.name for test, language in suite.tests.items() if is_within(join(test), folder)}
    if len(names) != 1:
        raise _InDoubt("there is no telling which language's tests it runs")
    return next(language for language in suite.languages if language.name in names)


def _own_tests(language: Language, holder: Call, whole: Sequence[Call], folder: str) -> set[str]:
    """The tests that the whole command runs. In doubt, this errs towards more."""
    tests = {test for test in language.tests if is_within(join(test), folder)}
    if len(whole) != 1 or whole[0].folder is None:
        return tests if whole else tests & language.runnable_from(folder, holder.runner)
    selectors = whole[0].selectors(language.tests)
    if selectors is None:
        raise _InDoubt("there is no telling whether a path in its command chooses tests, or belongs to an option")
    if not all(selectors.values()):
        return tests
    named = set().union(*selectors.values())
    # Even `./...` stops at the border of a Go module.
    found = language.runnable_from(folder, whole[0].runner) if not named or language.name == "Go" else named
    return ((named or tests) & found) - whole[0].ignored(language.tests)


def _argument(language: Language, test: str, folder: str) -> str:
    argument = language.argument(test, posixpath.relpath(test, folder))
    if argument is None:
        raise _InDoubt(f"{test} cannot be safely named to the runner")
    return argument


def _substitute(template: str, arguments: Sequence[str]) -> str:
    """Plain names may go inside quotes too. Any other goes only where one shell will read it once, as a word."""
    unquoted = _QUOTED.sub("_", template)
    stands_alone = len(_ALONE.findall(unquoted)) == template.count(PLACEHOLDER)
    if "$" + PLACEHOLDER in template or (len(arguments) > 1 and PLACEHOLDER in _ALONE.sub("", unquoted)):
        raise _InDoubt("{tests} is joined to another word")
    awkward = [argument for argument in arguments if shlex.quote(argument) != argument]
    if awkward and (not stands_alone or _READS_AGAIN.search(unquoted)):
        raise _InDoubt(f"{awkward[0]} cannot be safely quoted where {PLACEHOLDER} stands")
    command = template.replace(PLACEHOLDER, shlex.join(arguments))
    if any("\udc80" <= char <= "\udcff" for char in command):
        raise _InDoubt("the name of one of its tests is not UTF-8")
    if len(command.encode()) > _LONGEST_COMMAND:
        raise _InDoubt("the list of tests is too long for a command line")
    return command
