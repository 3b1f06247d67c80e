"""Prints the tables of docs/performance.md."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from benchmarks.gate_copy import gate_copy
from benchmarks.runners import (
    ALINT,
    BUSYBOX,
    DASH,
    GAWK,
    INTAKE,
    OURS,
    PREK,
    PYTHON,
    VERIFY,
    Checks,
    Cost,
    alint_rules,
    measure,
)
from benchmarks.workloads import (
    LEAKING,
    RULES,
    SPECS,
    UNFILTERED,
    accented,
    commands,
    indebted_tree,
    junit_results,
    leaking_line,
    made_up_tree,
    pattern_checks,
    standard_library,
    under_git,
)

Table = Iterator[Iterable[str]]


def two_digits(number: float) -> str:
    return f"{float(f'{number:.2g}'):g}"


def speed(scratch: Path, rounds: int, specs: dict[str, Checks]) -> Table:
    tree = standard_library(scratch / "tree")
    columns = [PREK, ALINT, DASH, GAWK, BUSYBOX, PYTHON, VERIFY]
    yield "Spec", INTAKE, *columns
    for title, checks in specs.items():
        only_forbids = all(check.get("type") == "pattern_absent" for check in checks)
        is_able = {PREK: only_forbids, ALINT: only_forbids and bool(alint_rules(checks))}
        costs = measure(checks, tree, [INTAKE, *(name for name in columns if is_able.get(name, True))], rounds)
        base = costs[INTAKE].seconds
        cells = {name: f"{cost.seconds:.2f} s, {two_digits(base / cost.seconds)}×" for name, cost in costs.items()}
        yield title, f"{base:.2f} s", *(cells.get(name, "") for name in columns)


def growth(scratch: Path, rounds: int) -> Table:
    def row(title: str, *cases: tuple[Checks, Path]) -> Iterable[str]:
        before, after = (measure(checks, tree, OURS, rounds) for checks, tree in cases)
        return title, *(f"{after[name].seconds / before[name].seconds:.1f}×" for name in OURS)

    def tree(files: int, lines: int, statements_per_line: int = 1) -> Path:
        return made_up_tree(Path(tempfile.mkdtemp(dir=scratch)), files, lines, statements_per_line)

    def rules(count: int) -> Checks:
        return pattern_checks("pattern_absent", (rf"\bcall_{number}\(" for number in range(count)))

    yield "Change", *OURS
    yield row("Files: 500 to 5,000", (RULES, tree(500, 50)), (RULES, tree(5000, 50)))
    yield row("File size: 1 MB to 10 MB", (RULES, tree(2, 31_250)), (RULES, tree(2, 312_500)))
    yield row("Line length: 1 MB to 10 MB", (RULES, tree(2, 1, 32_250)), (RULES, tree(2, 1, 322_500)))
    short, long = (leaking_line(scratch / f"leaking-{megabytes}", megabytes) for megabytes in (2, 20))
    yield row("A line of output with secrets: 2 MB to 20 MB", (LEAKING, short), (LEAKING, long))
    small = tree(200, 50)
    yield row("Pattern checks: 50 to 500", (rules(50), small), (rules(500), small))
    yield row("Commands: 100 to 1,000", (commands(100), small), (commands(1000), small))
    plain, saved_otherwise = standard_library(scratch / "plain"), standard_library(scratch / "accented", accented)
    yield row("Ten rules: accents and CRLF in every file", (RULES, plain), (RULES, saved_otherwise))


def large_inputs(scratch: Path, rounds: int) -> Table:
    def row(title: str, checks: Checks, project: Path, **top_level: str) -> Iterable[str]:
        return title, *(
            f"{cost.seconds:.2f} s" for cost in measure(checks, project, OURS, rounds, **top_level).values()
        )

    yield "Input", *OURS
    crowded = made_up_tree(made_up_tree(scratch / "crowded", 200, 50), 100_000, 0, folder="node_modules")
    (crowded / ".gitignore").write_text("node_modules\n")
    everywhere = [{**check, "glob": "**/*.py"} for check in RULES]
    yield row("200 files beside 100,000 that are excluded", everywhere, crowded, exclude="node_modules")
    yield row("The same, ignored under `files: git`", everywhere, under_git(crowded), files="git")
    indebted, prints = indebted_tree(scratch / "indebted", 1000, 100), pattern_checks("pattern_absent", [r"print\("])
    yield row("100,000 findings", prints, indebted)
    yield row("The same, all in the baseline", prints, indebted, baseline="verify.baseline")
    tests = [{"id": "tests", "kind": "test", "command": "cp recorded junit.xml", "results": "junit.xml"}]
    yield row("`results` with 50,000 test cases", tests, junit_results(scratch / "tested", 50_000))


def memory(scratch: Path) -> Table:
    def cells(costs: dict[str, Cost]) -> Iterable[str]:
        return (f"{cost.megabytes:.0f} MB" for cost in costs.values())

    tree = standard_library(scratch / "tree")
    flood = [{"id": "flood", "kind": "test", "command": "yes 'a line of a long log' | head -c 500000000"}]
    yield "Spec", *OURS
    yield "Ten rules", *cells(measure(RULES, tree, OURS, 1))
    yield "A test command that prints 500 MB", *cells(measure(flood, tree, OURS, 1))


def show(table: Table) -> None:
    headings = list(next(table))
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for row in table:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=["speed", "growth", "large", "memory", "copy"], help="print one table")
    parser.add_argument("--spec", type=Path, help="time this file's checks on the standard library, which is in src/")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    specs = {**SPECS, "A backreference and no literal": UNFILTERED}
    if options.spec:
        options.only, specs = "speed", {options.spec.name: yaml.safe_load(options.spec.read_bytes())["checks"]}
    with tempfile.TemporaryDirectory() as folder:
        scratch, rounds = Path(folder), options.rounds
        tables = {
            "speed": speed(scratch, rounds, specs),
            "growth": growth(scratch, rounds),
            "large": large_inputs(scratch, rounds),
            "memory": memory(scratch),
            "copy": gate_copy(scratch, rounds),
        }
        for name in [options.only] if options.only else tables:
            show(tables[name])


main()
