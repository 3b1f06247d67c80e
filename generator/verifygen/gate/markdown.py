"""The gate as GitHub-flavoured Markdown, to post on a pull request."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence

from verifygen.evidence import wording
from verifygen.evidence.views import CheckView
from verifygen.gate.base.review import BaseView
from verifygen.gate.requirements import Requirement
from verifygen.gate.verdict import Gate
from verifygen.gate.wording import Section, check_sections, harness_sections, nothing_changed, since, titled_changes
from verifygen.reports.markdown import code_block, markdown_text
from verifygen.runtime.reports.table import without_repeated_ids
from verifygen.runtime.text import counted

MOST_CHARACTERS = 60_000  # GitHub refuses a comment of more than 65,536
MOST_ITEMS = 50
MOST_DETAIL_LINES = 60
LEFT_OUT = "The rest is left out, to fit into a comment. `verifygen gate -f json` has it all."


def gate_markdown(gate: Gate, uncommitted_files: int) -> str:
    checks, base = gate["checks"], gate["base"]
    refused = {result["id"] for result in base["results"]} | {n["check"] for n in base["expectations"]} if base else ()
    rows = [["ID", "Check", "Status", "Required"], *(_row(check, refused) for check in checks)]
    blocks = [
        f"## Gate: {markdown_text(gate['spec_name'])}",
        f"**{gate['completion']}**{_commit(gate['commit'], uncommitted_files)}",
        *map(markdown_text, wording.project_lines(gate["project"])),
        _bullets(gate["reasons"]),
        _bullets([f"Warning: {warning}" for warning in gate["warnings"]]),
        _counts(checks, refused),
        *map(_details, harness_sections(gate, MOST_DETAIL_LINES)),
        *(_changes(base) if base else ()),
        *_section("Confirmations", _bullets(list(_confirmations(checks)))),
        *_section("Requirements", _requirements(gate["requirements"], checks, refused)),
        *_section("Checks", _table(without_repeated_ids(rows))),
        *map(_details, check_sections(gate, MOST_DETAIL_LINES)),
    ]
    return "\n\n".join(_as_many_as_fit(filter(None, blocks))) + "\n"


def _commit(commit: str | None, uncommitted_files: int) -> str:
    if commit and uncommitted_files:
        return f" at {commit}, with uncommitted changes to {counted(uncommitted_files, 'file')}"
    return f" at {commit}" if commit else ""


def _state(check: CheckView, refused: Container[str]) -> str:
    """`refused` holds the ids of the base's checks that did not pass."""
    state = wording.state(check)
    return "pass only by today's rules" if state == "pass" and check["id"] in refused else state


def _counts(checks: Sequence[CheckView], refused: Container[str]) -> str:
    states = Counter(_state(check, refused) for check in checks)
    line = "Checks: " + ", ".join(f"{number} {state}" for state, number in states.items()) + "."
    tests = [record["tests"] for record in map(wording.current_record, checks) if record and record["tests"]]
    passed, failed, skipped = (sum(each[key] for each in tests) for key in ("passed", "failed", "skipped"))
    return f"{line} Tests: {passed} passed, {failed} failed, {skipped} skipped." if tests else line


def _changes(base: BaseView) -> Iterator[str]:
    yield f"### For the reviewer, {markdown_text(since(base))}"
    areas = [f"{title}:\n\n{_bullets(lines)}" for title, lines in titled_changes(base)]
    yield from areas or [markdown_text(nothing_changed(base))]


def _confirmations(checks: Iterable[CheckView]) -> Iterator[str]:
    for check in (check for check in checks if check["type"] == "manual"):
        record = wording.current_record(check)
        if record and record["passed"]:
            yield f"{check['id']}: on {record['time'].partition('T')[0]}, {wording.confirmation(record)}"
        elif check["status"] == "stale":
            yield f"{check['id']}: stale, since {check['reason']}"
        else:
            yield f"{check['id']}: {check['reason']}"


def _requirements(requirements: Sequence[Requirement], checks: Sequence[CheckView], refused: Container[str]) -> str:
    def naming(requirement: Requirement) -> str:
        named = (check for check in checks if check["id"] in requirement["checks"])
        states = (f"{c['id']} ({_state(c, refused)}{'' if c['required'] else ', optional'})" for c in named)
        return ", ".join(states) or "no check names it"

    rows = [[each["id"], each["title"], naming(each)] for each in requirements]
    return _table([["Requirement", "Title", "Checks"], *rows]) if rows else ""


def _row(check: CheckView, refused: Container[str]) -> list[str]:
    remark = wording.counts(check) if wording.current_record(check) else check["reason"]
    status = "; ".join(filter(None, [_state(check, refused), remark]))
    return [check["id"], check["name"], status, "yes" if check["required"] else "no"]


def _details(section: Section) -> str:
    block = code_block("\n".join(section.lines))
    return f"### {markdown_text(section.title)}\n\n{block}"


def _section(title: str, body: str) -> list[str]:
    return [f"### {title}", body] if body else []


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {markdown_text(line)}" for line in wording.shortened(lines, MOST_ITEMS))


def _table(rows: Sequence[Sequence[str]]) -> str:
    heading, *body = (f"| {' | '.join(map(markdown_text, row))} |" for row in rows)
    return "\n".join([heading, "|" + "---|" * len(rows[0]), *body])


def _as_many_as_fit(blocks: Iterable[str]) -> Iterator[str]:
    room = MOST_CHARACTERS
    for block in blocks:
        room -= len(block) + 2
        if room < 0:
            yield LEFT_OUT
            return
        yield block
