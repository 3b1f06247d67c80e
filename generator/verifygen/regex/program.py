"""IR to a program for the backtracking matcher in matcher.awk, which documents each instruction.

Jumps count instructions from the one that jumps. Registers hold positions and counts.
"""

from __future__ import annotations

from functools import cache, reduce
from itertools import combinations, groupby
from operator import xor

from verifygen.regex import ir
from verifygen.regex.charset import ASCII, END, NOTHING, CharSet
from verifygen.regex.unicode import any_case, category
from verifygen.regex.views import NUL, WIDE, bracket, narrow_bytes

Instruction = tuple[str | int, ...]

TABLES = {"w": "word", "d": "digit", "s": "space"}
_LONGEST_TEXT = 64  # within the overlap of two blocks in text.awk
_SET_STEPS = {"one", "greedy", "lazy", "boundary"}  # Their first two operands are a set.
STEPS_WITH_TEXT = _SET_STEPS | {"text", "fold"}
_CORE_STEPS = STEPS_WITH_TEXT | {"at", "fork", "jump", "match"}  # registers.awk has the others.


def compile_program(node: ir.Node) -> list[Instruction]:
    return [*_Compiler().compile(node), ("match",)]


def has_register_steps(program: list[Instruction]) -> bool:
    return any(step[0] not in _CORE_STEPS for step in program)


def unicode_tables(program: list[Instruction]) -> set[str]:
    """The tables that the matcher may look in: the values of TABLES, and `lower` for a backreference."""
    letters = "".join(str(step[2]).partition("+")[0] for step in program if step[0] in _SET_STEPS)
    folds_case = any(step[0] == "same" and step[2] == "unicode" for step in program)
    return {TABLES[letter] for letter in letters} | ({"lower"} if folds_case else set())


@cache
def _set_operands(chars: CharSet) -> tuple[str, str]:
    """A bracket over the narrow text, and which wide characters belong if the bracket cannot say.

    That is the letters of some tables and then some code points, each of which flips membership:
    `w` is every word character, and `w+128` every other one.
    """
    wide = chars - ASCII
    if not wide or wide == ~ASCII:
        return bracket(narrow_bytes(chars) | ({WIDE} if wide else set())), ""
    spellings = []
    for letters in ("".join(chosen) for size in range(4) for chosen in combinations(TABLES, size)):
        flips = (wide ^ _wide_tables(letters)).edges
        spellings.append(letters + "".join(f"+{edge}" for edge in flips if edge < END))
    return bracket(narrow_bytes(chars)), min(spellings, key=len)


@cache
def _wide_tables(letters: str) -> CharSet:
    return reduce(xor, (category(TABLES[letter]) for letter in letters), NOTHING) - ASCII


def _literal(node: ir.Node) -> tuple[tuple[str, ...], str]:
    """The instructions that can compare this item as part of a string, and its byte there."""
    if isinstance(node, ir.Chars) and 0 < len(node.chars) <= 4 and (first := node.chars.edges[0]) < 128:
        only = CharSet.of([first])
        ops = ("fold",) * (node.chars == any_case(only)) + ("text",) * (node.chars == only)
        return ops, chr(NUL) if first == 0 else chr(first).lower() if "fold" in ops else chr(first)
    return (), ""


class _Compiler:
    def __init__(self) -> None:
        self.groups: dict[int, int] = {}
        self.used = 0

    def registers(self) -> int:
        """Allocate two registers, and return the number of the first."""
        self.used += 2
        return self.used - 2

    def group(self, number: int) -> int:
        if number not in self.groups:
            self.groups[number] = self.registers()
        return self.groups[number]

    def compile(self, node: ir.Node) -> list[Instruction]:
        match node:
            case ir.Chars() | ir.Sequence():
                return self.sequence(ir.items_of(node))
            case ir.Choice(options):
                program = self.compile(options[-1])
                for option in reversed(options[:-1]):
                    first = self.compile(option)
                    program = [("fork", len(first) + 2), *first, ("jump", len(program) + 1), *program]
                return program
            case ir.Repeat():
                return self.repeat(node)
            case ir.Atomic(body):
                mark = self.registers()
                return [("mark", mark), *self.compile(body), ("cut", mark)]
            case ir.Capture(number, body):
                return [("save", self.group(number)), *self.compile(body), ("save", self.group(number) + 1)]
            case ir.Backreference(number, case):
                return [("same", self.group(number), case)]
            case ir.Conditional(number, yes, no):
                then, otherwise = self.compile(yes), self.compile(no)
                return [("unless", self.group(number), len(then) + 2), *then, ("jump", len(otherwise) + 1), *otherwise]
            case ir.Look(body, back, negated):
                mark = self.registers()
                inside = [*([("back", back)] if back else []), *self.compile(body), ("cut", mark)]
                if negated:
                    return [("mark", mark), ("fork", len(inside) + 2), *inside, ("fail",)]
                return [("mark", mark), *inside, ("rewind", mark)]
            case ir.Anchor(place):
                return [("at", place)]
            case ir.Boundary(word, negated):
                return [("boundary", *_set_operands(word), int(not negated))]

    def sequence(self, items: tuple[ir.Node, ...]) -> list[Instruction]:
        program: list[Instruction] = []
        for is_literal, stretch in groupby(items, key=lambda item: bool(_literal(item)[0])):
            if is_literal:
                program += _strings([_literal(item) for item in stretch])
                continue
            for item in stretch:
                program += [("one", *_set_operands(item.chars))] if isinstance(item, ir.Chars) else self.compile(item)
        return program

    def repeat(self, node: ir.Repeat) -> list[Instruction]:
        body, low, high, lazy = node
        bounds = (low, "" if high is None else high)
        if isinstance(body, ir.Chars):
            return [("lazy" if lazy else "greedy", *_set_operands(body.chars), *bounds)]
        inside = self.compile(body)
        if (low, high, lazy) == (0, 1, False):
            return [("fork", len(inside) + 1), *inside]
        counter = self.registers()
        decide = ("until" if lazy else "while", counter, len(inside) + 3, *bounds)
        return [("reset", counter), decide, ("turn", counter, low), *inside, ("jump", -len(inside) - 2)]


def _strings(literals: list[tuple[tuple[str, ...], str]]) -> list[Instruction]:
    """Join neighbours that one instruction can compare: `=` goes with either kind."""
    strings: list[tuple[tuple[str, ...], str]] = []
    for ops, char in literals:
        shared = tuple(op for op in ops if strings and op in strings[-1][0])
        if shared and len(strings[-1][1]) < _LONGEST_TEXT:
            strings[-1] = shared, strings[-1][1] + char
        else:
            strings.append((ops, char))
    return [(ops[-1], text) for ops, text in strings]
