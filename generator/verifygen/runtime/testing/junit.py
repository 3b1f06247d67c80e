"""Reading the test cases in a JUnit XML file. junit_cases.awk is its twin.

No XML library is used: real runners write control characters that one would refuse, and both runtimes must
accept the same files.
"""

import codecs
import re
from typing import Dict, Iterator, List, NamedTuple, Optional, Tuple

from verifygen.runtime.matching.decoding import file_text
from verifygen.runtime.testing.sentences import SAY_RESULTS_CUT_SHORT, SAY_RESULTS_DECLARE_ENTITIES, SAY_UNNAMED_TEST
from verifygen.runtime.text import shown

# Of what is said about a test case, the highest holds.
CASE_PASSED, CASE_SKIPPED, CASE_FAILED, CASE_MAY_FAIL = range(4)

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


class BadResults(Exception):
    """With a sentence that still lacks the file's path."""


class _Tag(NamedTuple):
    name: bytes
    attribute_text: bytes
    opens: bool
    closes: bool

    def attributes(self) -> Dict[bytes, bytes]:
        return {name: value[1:-1] for name, value in re.findall(_XML_ATTRIBUTE, self.attribute_text)}


class JunitCase:
    def __init__(self, classname: bytes, name: bytes) -> None:
        self.classname = classname
        self.name = name
        self.outcome = CASE_PASSED

    def mark(self, outcome: int) -> None:
        self.outcome = max(self.outcome, outcome)

    def full_name(self) -> str:
        """On one line."""
        classname, name = _attribute_text(self.classname), _attribute_text(self.name)
        if not classname or classname == name:
            return name or SAY_UNNAMED_TEST
        return f"{classname}.{name}" if name else classname


class _JunitFile:
    def __init__(self) -> None:
        self.cases: List[JunitCase] = []
        self.is_junit = False
        self.open_elements: List[Tuple[bytes, Optional[JunitCase]]] = []  # each with the case that it is in
        self._suite_name = b""
        self._is_from_pytest = False
        self._attempts: Dict[Tuple[bytes, bytes], JunitCase] = {}
        self._shows_failure = False
        self._suite_that_counts_failure: Optional[bytes] = None

    def open(self, tag: _Tag) -> None:
        case = self.open_elements[-1][1] if self.open_elements else None
        if tag.name in (b"testsuite", b"testsuites"):
            self._open_suite(tag.attributes())
        elif tag.name == b"testcase":
            case = self._open_case(tag.attributes())
        elif tag.name in _FAILURE_ELEMENTS:
            self._shows_failure = True
            (case or self._add_case(b"", self._suite_name)).mark(CASE_FAILED)
        elif tag.name in _FLAKE_ELEMENTS:
            self._shows_failure = True
        elif case and tag.name == b"skipped":
            case.mark(CASE_MAY_FAIL if _excuses_failure(tag.attributes()) else CASE_SKIPPED)
        elif case and tag.name == b"property" and tag.attributes().get(b"name") == b"fail":
            case.mark(CASE_SKIPPED)  # Playwright's test.fail()
        self.open_elements.append((tag.name, case))

    def close(self, name: bytes) -> None:
        if not self.open_elements or self.open_elements.pop()[0] != name:
            raise BadResults(SAY_RESULTS_CUT_SHORT)

    def end(self) -> None:
        """A suite's own numbers are often wrong, so they are believed only about a failure that nothing else shows."""
        if self._suite_that_counts_failure is not None and not self._shows_failure:
            self._add_case(b"", self._suite_that_counts_failure).mark(CASE_FAILED)

    def _open_suite(self, attributes: Dict[bytes, bytes]) -> None:
        self.is_junit = True
        self._suite_name = attributes.get(b"name", b"")
        self._is_from_pytest |= self._suite_name in (b"pytest", b"pytest tests")
        self._attempts = {}
        if any(re.match(b"[1-9]", attributes.get(key, b"")) for key in (b"failures", b"errors")):
            self._suite_that_counts_failure = self._suite_name

    def _open_case(self, attributes: Dict[bytes, bytes]) -> JunitCase:
        self.is_junit = True
        key = attributes.get(b"classname", b""), attributes.get(b"name", b"")
        # Under pytest no two tests have one name: each attempt at a flaky test is a case, with no sign of its failure.
        case = self._attempts.get(key) or self._add_case(*key)
        if self._is_from_pytest:
            self._attempts[key] = case
        for status in (attributes.get(b"status", b"").lower(), attributes.get(b"result", b"").lower()):
            if status in _FAILED_STATUSES:
                self._shows_failure = True
                case.mark(CASE_FAILED)
            elif status in _SKIPPED_STATUSES:
                case.mark(CASE_SKIPPED)
        return case

    def _add_case(self, classname: bytes, name: bytes) -> JunitCase:
        self.cases.append(JunitCase(classname, name))
        return self.cases[-1]


def _excuses_failure(skip: Dict[bytes, bytes]) -> bool:
    """node and Catch2 write an expected failure as both a skip and a failure."""
    return skip.get(b"type") == b"todo" or skip.get(b"message") == b"TEST_CASE tagged with !mayfail"


def junit_cases(data: bytes) -> Optional[List[JunitCase]]:
    """None for XML of another kind. Raises BadResults."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = file_text(data).encode()
    file = _JunitFile()
    has_element = False
    for tag in _xml_tags(data):
        has_element = True
        if tag.opens:
            file.open(tag)
        if tag.closes:
            file.close(tag.name)
    if file.open_elements or not has_element:
        raise BadResults(SAY_RESULTS_CUT_SHORT)
    file.end()
    return file.cases if file.is_junit else None


def _xml_tags(data: bytes) -> Iterator[_Tag]:
    tag_regex = re.compile(_XML_TAG)
    start = data.find(b"<")
    while start >= 0:
        if data.startswith((b"<!", b"<?"), start):
            start = data.find(b"<", _end_of_passage(data, start))
            continue
        match = tag_regex.match(data, start)
        if not match:
            raise BadResults(SAY_RESULTS_CUT_SHORT)
        yield _Tag(match["name"], match["attributes"], not match["end"], bool(match["end"] or match["empty"]))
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
