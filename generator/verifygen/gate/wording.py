"""What the gate says about the base, in whichever format."""

from __future__ import annotations

from collections.abc import Iterator

from verifygen.gate.base.commit import SHORT_HASH
from verifygen.gate.base.review import BaseResult, BaseView
from verifygen.runtime.reports.details import detail_lines, lines_of, title_of
from verifygen.runtime.text import one_line


def base_problem(result: BaseResult) -> tuple[str, list[str]]:
    """A title, and the lines below it."""
    title = f"Refused by the base's {title_of(result['id'], result['name'])}"
    return title, [*lines_of(result["description"]), *detail_lines(result)]


def titled_changes(base: BaseView) -> Iterator[tuple[str, list[str]]]:
    changes = base["changes"]
    titled = {
        "Spec": changes["spec"],
        "Baseline": changes["baseline"],
        "Test files": changes["tests"],
        "Build configuration": changes["build"],
    }
    return ((title, lines) for title, lines in titled.items() if lines)


def since(base: BaseView) -> str:
    ref, commit = base["ref"], base["commit"][:SHORT_HASH]
    return f"since {commit}" if commit.startswith(ref) else one_line(f"since {ref} ({commit})")


def nothing_changed(base: BaseView) -> str:
    return f"The spec, the baseline, the test files and the build configuration have not changed {since(base)}."
