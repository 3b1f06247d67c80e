"""The name by which a test is known from one run to the next. test_names.awk is its twin."""

import functools
import os
import re

from verifygen.runtime.commands.secrets import Secrets
from verifygen.runtime.commands.sentences import SAY_MASK
from verifygen.runtime.model import TestCase
from verifygen.runtime.text import shown

# A JavaScript file's absolute path, or a path that runners take for a test file by default.
TEST_FILE = r"(/.*|[A-Z]:.*|([^ ]*[/._-])?(test|spec)(s?/[^ ]*|-[^ /]*)?)\.[cm]?[jt]sx?"
_SETUP_STEP = r'initializationError|classMethod|executionError|TestMain|[^ :]+\.py|.*"(before|after) (all|each)" hook.*'

# A title that ends in parameters: `test_a[1-x]`, `test_a[1]@group`, `Add(1, 2)` or `adds(int)[1] a, b`.
_WITH_PARAMETERS = r"[^ \[({]+(\[.*\](@[^ ]*)?$|\(([^)].*)?\)$|([({].*[)}])?\[[0-9]+\])"
_GO_SUBTEST = r"(Test|Fuzz)[^ /]*/"
_ONLY_PARAMETERS = r"\[[0-9]+\]"  # Gradle writes `[1] a, b`, without the name of the method.
_DATA_SET = r" with data set .*| \[.*#[0-9]+\]$"  # PHPUnit and Spock

# What differs between runs. Each is replaced in turn, since awk and re do not choose alike among alternatives.
_VOLATILE_PARTS = (
    r"[0-9A-Fa-f]+-[0-9A-Fa-f]+-[0-9A-Fa-f]+-[0-9A-Fa-f]+-[0-9A-Fa-f]{12,}",  # a UUID
    r"0x[0-9A-Fa-f]+|@[0-9a-f]{6,}",  # an object's address
    r"[A-Z][a-z][a-z] [A-Z][a-z][a-z] [0-9][0-9] [0-9]{4}",  # a date in JavaScript
    r"GMT[-+][0-9]+ \([^)]*\)",  # and its time zone
    r"[0-9]+[-/][0-9]+[-/][0-9]+",  # any other date
    r"[0-9]+:[0-9][0-9:.]*|:[0-9]{4,}",  # a time of day, or a port
    r"[0-9]{9,}",  # a Unix time
    r"[0-9][0-9.]* ?ms",  # a duration
)
_LONGEST_PLAIN_WORD = 10


def stands_for_no_test(title: str) -> bool:
    """Whether a failure with this title is that of a file that does not load, or of a hook."""
    return bool(re.fullmatch(f"{TEST_FILE}|{_SETUP_STEP}", title))


def relative_case(case: TestCase, folder: str) -> TestCase:
    """Some runners name a test after its file's absolute path, which differs from one checkout to the next."""
    suite, title, message = (without_folder(text, folder) for text in (case.suite, case.title, case.message))
    return TestCase(suite, title, case.status, message, case.is_test)


def without_folder(text: str, folder: str) -> str:
    return text if folder == "/" else text.replace(_folder_as_shown(folder), "")


@functools.lru_cache(maxsize=None)
def _folder_as_shown(folder: str) -> str:
    return shown(os.fsencode(os.path.join(folder, "")))


def known_name(case: TestCase) -> str:
    """The name without parameters, addresses and times. All cases of a parameterised test share it."""
    name = case._replace(title=_without_parameters(case.title)).name
    if re.search("[0-9@]", name):
        for regex in _VOLATILE_PARTS:
            name = re.sub(regex, "#", name)
    return name


def storable_name(case: TestCase, secrets: Secrets) -> str:
    """The known name with a mask for each secret. That mask stands for any text when the name is looked for."""
    title = _without_parameters(case.title)
    if not secrets.masked(case.title).startswith(secrets.masked(title)):
        title = case.title  # The cut went through a secret, so mask it first.
    return known_name(case._replace(suite=_hidden(case.suite, secrets), title=_hidden(title, secrets)))


def fits_mask(stored_name: str, name: str) -> bool:
    """Whether the name has what comes before the first mask of the stored one, and what comes after the last."""
    start, *_, end = stored_name.split(SAY_MASK)
    return name.startswith(start) and name[len(start) :].endswith(end)


def _without_parameters(title: str) -> str:
    if re.match(_ONLY_PARAMETERS, title):
        return "[#]"
    if re.match(_GO_SUBTEST, title) and "::" not in title:  # pytest's `Tests/a.py::b` is none
        return title.partition("/")[0]
    if re.match(_WITH_PARAMETERS, title):
        return re.sub(r"[\[({].*", "", title)
    return re.sub(_DATA_SET, "", title) or title


def _hidden(text: str, secrets: Secrets) -> str:
    """A short lower-case word stays: with POSTGRES_PASSWORD=postgres, `test_postgres` gives no password away."""
    masked = secrets.masked(text)
    if masked == text:
        return text
    hides_only_letters = re.sub("[a-z*]", "", masked) == re.sub("[a-z*]", "", text)
    are_short = len(text) - len(masked) <= masked.count(SAY_MASK) * (_LONGEST_PLAIN_WORD - len(SAY_MASK))
    return text if hides_only_letters and are_short else masked
