"""Reading the test cases in a JUnit XML file. junit_cases.awk is its twin.

No XML library is used: real runners write control characters that one would refuse, and both runtimes must
accept the same files.
"""

import codecs
import re
from typing import Dict, Iterable, Iterator, List, NamedTuple, Optional, Tuple

from verifygen.runtime.matching.decoding import file_text
from verifygen.runtime.model import TestCase
from verifygen.runtime.testing.names import TEST_FILE, stands_for_no_test
from verifygen.runtime.testing.sentences import (
    SAY_PARENT_TEST,
    SAY_RESULTS_CUT_SHORT,
    SAY_RESULTS_DECLARE_ENTITIES,
    SAY_UNNAMED_TEST,
)
from verifygen.runtime.text import shown

# If a case is marked more than once, the highest outcome holds.
_CASE_PASSED, _CASE_SKIPPED, _CASE_FAILED, _CASE_MAY_FAIL = range(4)
_STATUS_OF_OUTCOME = ("passed", "skipped", "failed", "skipped")

_XML_NAME = rb"""[^ \t\r\n<>/="']+"""
_XML_ATTRIBUTE = rb"""[ \t\r\n]+(%s)[ \t\r\n]*=[ \t\r\n]*("[^"<]*"|'[^'<]*')""" % _XML_NAME
_XML_TAG = rb"<(?P<end>/?)(?P<name>%s)(?P<attributes>(?:%s)*)[ \t\r\n]*(?P<empty>/?)>" % (_XML_NAME, _XML_ATTRIBUTE)
_XML_PASSAGES = {b"<!--": b"-->", b"<![CDATA[": b"]]>", b"<?": b"?>"}
_XML_REFERENCE = rb"&(lt|gt|amp|quot|apos|#[0-9]+|#x[0-9A-Fa-f]+);"
_XML_ENTITIES = {b"lt": b"<", b"gt": b">", b"amp": b"&", b"quot": b'"', b"apos": b"'"}

_FAILURE_ELEMENTS = (b"failure", b"error", b"rerunFailure", b"rerunError")
_FLAKE_ELEMENTS = (b"flakyFailure", b"flakyError")
_FAILED_STATUSES = (b"fail", b"failed", b"failure", b"error")
_SKIPPED_STATUSES = (b"skip", b"skipped", b"notrun", b"disabled", b"suppressed", b"ignored", b"pending")

_PYTEST_SUITES = (b"pytest", b"pytest tests")
_NO_CLASS = "test"  # what node writes
_NODE_TOTAL = rb"<!-- (pass|fail|cancelled) ([0-9]+) -->"
_LONGEST_MESSAGE = 1000


class BadResults(Exception):
    """With a sentence that still lacks the file's path."""


class _Tag(NamedTuple):
    name: bytes
    attribute_text: bytes
    opens: bool
    closes: bool
    end: int  # its place in the file

    def attributes(self) -> Dict[bytes, bytes]:
        return {name: value[1:-1] for name, value in re.findall(_XML_ATTRIBUTE, self.attribute_text)}


class JunitCase:
    def __init__(self, suites: Iterable[bytes], classname: bytes, name: bytes, file: bytes = b"") -> None:
        self.classname = _attribute_text(classname)
        self.title = _attribute_text(name)
        self.file = file
        # The class names the suites, where there is one. A `testsuite` may be named after the run or the machine.
        if self.classname in ("", _NO_CLASS):
            self.suite = ".".join(filter(None, map(_attribute_text, suites)))
        else:
            self.suite = "" if self.classname == self.title else self.classname
        self.outcome = _CASE_PASSED
        self.message = ""
        self.is_test = bool(self.title)

    def mark(self, outcome: int) -> None:
        self.outcome = max(self.outcome, outcome)

    def short_name(self) -> str:
        if not self.classname or self.classname == self.title:
            return self.title or SAY_UNNAMED_TEST
        return f"{self.classname}.{self.title}" if self.title else self.classname

    def as_test_case(self) -> TestCase:
        suite, title = (self.suite, self.title) if self.title else ("", self.suite or SAY_UNNAMED_TEST)
        return TestCase(suite, title, _STATUS_OF_OUTCOME[self.outcome], self.message, self.is_test)

    def stands_for_its_file(self) -> bool:
        """As node writes a file without tests. Older versions give no `file`, so the title decides."""
        if self.classname != _NO_CLASS or self.suite:
            return False
        if self.file:
            return f"/{_attribute_text(self.file)}".endswith(f"/{self.title}")
        return bool(re.fullmatch(TEST_FILE, self.title))


class _JunitFile:
    def __init__(self, data: bytes) -> None:
        self.cases: List[JunitCase] = []
        self.is_junit = False
        self.open_elements: List[Tuple[bytes, Optional[JunitCase]]] = []  # each with the case that it is in
        self._data = data
        self._suites: Dict[int, bytes] = {}  # the names of the open `testsuite` elements, by depth
        self._last_suite = b""
        self._is_from_pytest = False
        self._attempts: Dict[Tuple[bytes, bytes], JunitCase] = {}
        self._shows_failure = False
        self._suite_that_counts_failure: Optional[bytes] = None

    def open(self, tag: _Tag) -> None:
        case = self.open_elements[-1][1] if self.open_elements else None
        if tag.name in (b"testsuite", b"testsuites"):
            self._open_suite(tag)
        elif tag.name == b"testcase":
            case = self._open_case(tag.attributes())
        elif tag.name in _FAILURE_ELEMENTS:
            self._open_failure(tag, case or self._add_suite_failure(self._last_suite))
        elif tag.name in _FLAKE_ELEMENTS:
            self._shows_failure = True
        elif case and tag.name == b"skipped":
            case.mark(_CASE_MAY_FAIL if _excuses_failure(tag.attributes()) else _CASE_SKIPPED)
        elif case and tag.name == b"property" and tag.attributes().get(b"name") == b"fail":
            case.mark(_CASE_SKIPPED)  # Playwright's test.fail()
        self.open_elements.append((tag.name, case))

    def close(self, name: bytes) -> None:
        if not self.open_elements or self.open_elements.pop()[0] != name:
            raise BadResults(SAY_RESULTS_CUT_SHORT)
        self._suites.pop(len(self.open_elements), None)

    def end(self, node_totals: Dict[bytes, int]) -> None:
        """A suite's own numbers are often wrong, so they are believed only about a failure that no case shows."""
        if self._suite_that_counts_failure is not None and not self._shows_failure:
            self._add_suite_failure(self._suite_that_counts_failure)
        # node writes no case for a test that has subtests, so only its totals show that such a test failed.
        if (node_totals.get(b"fail") or node_totals.get(b"cancelled")) and not self._with_outcome(_CASE_FAILED):
            self._add_suite_failure(SAY_PARENT_TEST.encode())
        for case in self._with_outcome(_CASE_FAILED):
            case.is_test &= not stands_for_no_test(case.title)
        self._drop_empty_passes(node_totals.get(b"pass"))

    def _drop_empty_passes(self, node_passes: Optional[int]) -> None:
        """node writes a passing case for a file without tests and for an empty `describe`, and counts the first."""
        passing = self._with_outcome(_CASE_PASSED)
        files = [case for case in passing if case.stands_for_its_file()]
        for case in passing if node_passes == len(files) else files:
            case.is_test = False

    def _with_outcome(self, outcome: int) -> List[JunitCase]:
        return [case for case in self.cases if case.outcome == outcome]

    def _open_suite(self, tag: _Tag) -> None:
        attributes = tag.attributes()
        self.is_junit = True
        self._last_suite = attributes.get(b"name", b"")
        if self._last_suite in _PYTEST_SUITES:
            self._is_from_pytest = True
        elif tag.name == b"testsuite":
            self._suites[len(self.open_elements)] = self._last_suite
        self._attempts = {}
        if any(re.match(b"[1-9]", attributes.get(key, b"")) for key in (b"failures", b"errors")):
            self._suite_that_counts_failure = self._last_suite

    def _open_case(self, attributes: Dict[bytes, bytes]) -> JunitCase:
        self.is_junit = True
        key = classname, name = attributes.get(b"classname", b""), attributes.get(b"name", b"")
        # Under pytest no two tests have one name: each attempt at a flaky test is a case, with no sign of its failure.
        case = self._attempts.get(key)
        if case is None:
            case = JunitCase(self._suites.values(), classname, name, attributes.get(b"file", b""))
            self.cases.append(case)
        if self._is_from_pytest:
            self._attempts[key] = case
        for status in (attributes.get(b"status", b"").lower(), attributes.get(b"result", b"").lower()):
            if status in _FAILED_STATUSES:
                self._shows_failure = True
                case.mark(_CASE_FAILED)
            elif status in _SKIPPED_STATUSES:
                case.mark(_CASE_SKIPPED)
        return case

    def _open_failure(self, tag: _Tag, case: JunitCase) -> None:
        self._shows_failure = True
        case.mark(_CASE_FAILED)
        message = tag.attributes().get(b"message", b"")
        if message == b"collection failure":  # pytest, for a module that it cannot import
            case.is_test = False
        if not message and not tag.closes:
            text = self._data[tag.end : tag.end + _LONGEST_MESSAGE].lstrip().replace(b"<![CDATA[", b"", 1)
            message = re.split(rb"\n|</|\]\]>", text.lstrip())[0]
        case.message = case.message or _attribute_text(message[:_LONGEST_MESSAGE])

    def _add_suite_failure(self, suite: bytes) -> JunitCase:
        case = JunitCase((), b"", suite)
        case.outcome, case.is_test = _CASE_FAILED, False
        self.cases.append(case)
        return case


def _excuses_failure(skip: Dict[bytes, bytes]) -> bool:
    """node and Catch2 write an expected failure as both a skip and a failure."""
    return skip.get(b"type") == b"todo" or skip.get(b"message") == b"TEST_CASE tagged with !mayfail"


def junit_cases(data: bytes) -> Optional[List[JunitCase]]:
    """None for XML of another kind. Raises BadResults."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = file_text(data).encode()
    file = _JunitFile(data)
    node_totals: Dict[bytes, int] = {}
    has_element = False
    for tag in _xml_tags(data, node_totals):
        has_element = True
        if tag.opens:
            file.open(tag)
        if tag.closes:
            file.close(tag.name)
    if file.open_elements or not has_element:
        raise BadResults(SAY_RESULTS_CUT_SHORT)
    file.end(node_totals)
    return file.cases if file.is_junit else None


def _xml_tags(data: bytes, node_totals: Dict[bytes, int]) -> Iterator[_Tag]:
    """Also fills `node_totals` from the comments with which node ends its file."""
    tag_regex = re.compile(_XML_TAG)
    start = data.find(b"<")
    while start >= 0:
        if data.startswith((b"<!", b"<?"), start):
            if total := re.compile(_NODE_TOTAL).match(data, start):
                node_totals[total[1]] = int(total[2][:9])
            start = data.find(b"<", _end_of_passage(data, start))
            continue
        match = tag_regex.match(data, start)
        if not match:
            raise BadResults(SAY_RESULTS_CUT_SHORT)
        closes = bool(match["end"] or match["empty"])
        yield _Tag(match["name"], match["attributes"], not match["end"], closes, match.end())
        start = data.find(b"<", match.end())


def _end_of_passage(data: bytes, start: int) -> int:
    """Of a comment, CDATA or an instruction. Any other declaration is read as text."""
    if data.startswith(b"<!ENTITY", start):
        raise BadResults(SAY_RESULTS_DECLARE_ENTITIES)
    for opening, ending in _XML_PASSAGES.items():
        if data.startswith(opening, start):
            end = data.find(ending, start + len(opening))
            if end < 0:
                raise BadResults(SAY_RESULTS_CUT_SHORT)
            return end
    return start + 1


def _attribute_text(value: bytes) -> str:
    text = shown(re.sub(_XML_REFERENCE, _referenced, value) if b"&" in value else value)
    return re.sub(r"[\x01-\x1f\x7f]+", " ", text).strip(" ")


def _referenced(reference: "re.Match[bytes]") -> bytes:
    name = reference[1]
    if name in _XML_ENTITIES:
        return _XML_ENTITIES[name]
    digits = name.lstrip(b"#x0")[:8]  # which is enough to be out of range
    code = int(digits or b"0", 16 if name.startswith(b"#x") else 10)
    is_character = 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF
    return (chr(code) if is_character else "\ufffd").encode()
