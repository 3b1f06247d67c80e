"""What can be wrong between checks: a repeated id, an unknown id in `needs`, a cycle."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from verifygen.spec.checks import WrittenCheck
from verifygen.spec.diagnostics import Reporter, quoted, shortened
from verifygen.spec.sections import Item

# A guess compares the word with every id, so only the first few unknown ids get one.
_GUESSES = 10

Graph = dict[str, list[tuple[Item, Reporter]]]  # for each id, what the checks that bear it need


def check_ids(checks: Sequence[WrittenCheck], are_all_known: bool) -> None:
    _warn_of_repeats(checks)
    graph: Graph = {}
    for check, section in checks:
        graph.setdefault(check.id, []).extend((need, section.reporter) for need in section.items("needs"))
    unknown = [(need, reporter) for needs in graph.values() for need, reporter in needs if need.text not in graph]
    for index, (need, reporter) in enumerate(unknown if are_all_known else ()):
        hint = _unknown_id_hint(need.text, graph if index < _GUESSES else ())
        reporter.error(need.node, f"no check has the id {quoted(need.text)}", hint)
    _report_cycles(graph)


def _warn_of_repeats(checks: Sequence[WrittenCheck]) -> None:
    first: dict[str, WrittenCheck] = {}
    for written in checks:
        check, section = written
        earlier = first.setdefault(check.id, written)
        if earlier is not written:
            source = earlier.section.reporter.source
            line, _ = source.position(earlier.section.start.start)
            place = f"line {line}" if source is section.reporter.source else f"line {line} of {source.name}"
            problem = f"the check on {place} also has the id {quoted(check.id)}; both run"
            if "id" not in section.keys:
                problem = f"this check has no id, so it shares {quoted(check.id)} with the one on {place}; both run"
            section.reporter.warn("repeated-id", section.start, problem, "give each check an id of its own")


def _unknown_id_hint(text: str, ids: Collection[str]) -> str:
    from verifygen.spec.spelling import closest

    if "," in text:
        return f"several ids need a list: [{shortened(text)}]"
    guess = closest(text, ids)
    return f"did you mean {quoted(guess)}?" if guess else 'list ids of checks here, and programs under "requires"'


def _report_cycles(graph: Graph) -> None:
    """Depth first with a stack of its own, since a chain can be as long as the spec."""
    finished: set[str] = set()
    for root in graph:
        if root in finished:
            continue
        path, depth, remaining = [root], {root: 0}, [iter(graph[root])]
        while path:
            for need, reporter in remaining[-1]:
                if need.text in depth:
                    problem = f'"needs" goes round in a cycle: {_cycle(path, depth[need.text])}'
                    reporter.error(need.node, problem, "remove one of these needs")
                elif need.text in graph and need.text not in finished:
                    depth[need.text] = len(path)
                    path.append(need.text)
                    remaining.append(iter(graph[need.text]))
                    break
            else:
                remaining.pop()
                finished.add(path[-1])
                del depth[path.pop()]


def _cycle(path: list[str], start: int) -> str:
    steps = path[start:] if len(path) - start <= 10 else [*path[start : start + 5], "...", *path[-4:]]
    return " -> ".join(map(shortened, [*steps, path[start]]))
