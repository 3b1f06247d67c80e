"""What the gate says, in whichever format: titled sections of plain lines, each kept to a number of lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verifygen.evidence.wording import check_problem_lines, current_record, state
from verifygen.gate.base.commit import SHORT_HASH
from verifygen.gate.base.review import BaseView
from verifygen.gate.proof import Proof
from verifygen.gate.runs import TestNote
from verifygen.gate.verdict import Gate
from verifygen.runtime.model import Result
from verifygen.runtime.reports.details import detail_lines, lines_of, shown_output, tally, tally_lines, title_of
from verifygen.runtime.text import counted, one_line

_MOST_LINES_OF_AN_ASSERTION = 4
_WIDEST_LINE = 300
ONLY_FAILED_TO_LOAD = "Without the change they only failed to load or to build, so no assertion has shown the fault."


class Section(NamedTuple):
    status: str  # as in FAIL; empty where the title says it
    title: str
    lines: list[str]


def check_sections(gate: Gate, most_lines: int) -> Iterator[Section]:
    """For each check that did not pass, today's and then the base's."""
    for check in gate["checks"]:
        record = current_record(check)
        if record and state(check) != "pass":
            failures = [note for note in gate["failures"] if note["check"] == check["id"]]
            lines = _result_lines(record, record["description"], failures, most_lines)
        else:
            lines = check_problem_lines(check)
        if lines:
            yield Section(state(check).upper(), title_of(check["id"], check["name"]), lines)
    for result in gate["base"]["results"] if gate["base"] else ():
        title = f"Refused by the base's {title_of(result['id'], result['name'])}"
        yield Section("", title, _result_lines(result, result["description"], [], most_lines))


def harness_sections(gate: Gate, most_lines: int) -> Iterator[Section]:
    """What the runs in a copy have shown."""
    base, proof = gate["base"], gate["proof"]
    if base and base["expectations"]:
        yield Section("", "Expectations changed", _test_lines(base["expectations"], most_lines))
    if base and base["copy_failures"]:
        yield Section("", "Fails in any copy of the work", _test_lines(base["copy_failures"], most_lines))
    if proof and proof["tests"]:
        yield Section("", "Proved by", _proof_lines(proof, most_lines))


def _proof_lines(proof: Proof, most_lines: int) -> list[str]:
    return [ONLY_FAILED_TO_LOAD] * proof["only_failed_to_load"] + _test_lines(proof["tests"], most_lines)


def _result_lines(result: Result, description: str, failures: Sequence[TestNote], most_lines: int) -> list[str]:
    """Failing tests with their assertions, where those are known. Else the end of the output has to tell."""
    if not result["command"]:
        return _first(detail_lines(result, description), most_lines)
    opening = [*lines_of(description), *lines_of(result["error"]), *lines_of(result["command"], "$ ", "> ")[:3]]
    if any(note["message"] for note in failures):
        opening += lines_of(tally(result))
        return [*opening, *_test_lines(failures, most_lines - len(opening))]
    opening += _first(tally_lines(result), most_lines // 3)
    output = [line for line in lines_of(shown_output(result), "| ", "| ") if line != "|"]
    return [*opening, *_both_ends(output, most_lines - len(opening))]


def _test_lines(notes: Sequence[TestNote], most_lines: int) -> list[str]:
    """Each test gets an equal share of the lines."""
    shown = notes if len(notes) <= max(most_lines, 2) else notes[: max(most_lines - 1, 1)]
    lines = [line for note in shown for line in _note_lines(note, max(most_lines // len(shown), 1))]
    return lines + [f"and {len(notes) - len(shown)} more"] * (len(shown) < len(notes))


def _note_lines(note: TestNote, most_lines: int) -> list[str]:
    first, *rest = [_narrowed(line) for line in lines_of(note["message"]) if line.strip()] or [""]
    heading = ": ".join(filter(None, [one_line(note["test"] or note["check"]), first.strip()]))
    if note["test"]:
        return [heading, *(f"  {line}" for line in rest[: min(most_lines, _MOST_LINES_OF_AN_ASSERTION) - 1])]
    return [heading, *_both_ends([f"| {line}" for line in rest], most_lines - 1)]


def _first(lines: list[str], most: int) -> list[str]:
    most = max(most, 2)
    return lines if len(lines) <= most else [*lines[: most - 1], f"[{counted(len(lines) - most + 1, 'more line')}]"]


def _both_ends(lines: list[str], most: int) -> list[str]:
    """A compiler's first error says most, and so do a test runner's last lines."""
    most = max(most, 2)
    if len(lines) > most:
        first = most // 3
        lines = [*lines[:first], "[lines are left out]", *lines[first + 1 - most :]]
    return list(map(_narrowed, lines))


def _narrowed(line: str) -> str:
    return line if len(line) <= _WIDEST_LINE else f"{line[:_WIDEST_LINE]} ..."


def titled_changes(base: BaseView) -> Iterator[tuple[str, list[str]]]:
    changes = base["changes"]
    titled = {
        "Spec": changes["spec"],
        "Baseline": changes["baseline"],
        "Harness": changes["harness"],
        "Tests that were renamed, moved or replaced": changes["renamed"],
        "Test files": changes["tests"],
        "Build configuration": changes["build"],
    }
    return ((title, lines) for title, lines in titled.items() if lines)


def since(base: BaseView) -> str:
    ref, commit = base["ref"], base["commit"][:SHORT_HASH]
    return f"since {commit}" if commit.startswith(ref) else one_line(f"since {ref} ({commit})")


def nothing_changed(base: BaseView) -> str:
    return f"The spec, the baseline, the test files and the build configuration have not changed {since(base)}."
