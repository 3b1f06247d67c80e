"""The regexes with which grep rules files out. Each may let too much through, and never too little."""

from __future__ import annotations

import math
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cache

from verifygen.regex import ere, ir
from verifygen.regex.charset import ASCII, CharSet
from verifygen.regex.dialect import LONG_RUN, STOP, Dialect, Piece, width_in_run
from verifygen.regex.factors import by_cost, factors, unwrapped
from verifygen.regex.locator import locator
from verifygen.regex.views import BLANKS, NUL, folded_bytes, likelihood

# grep.awk looks for these two, and adds a line feed to them where awk does the work of grep.
_LINE_START = "(^|\r)"
_LINE_END = "(\r|$)"

_ANY_HIGH_BYTES = "[\x80-\xff]*"
_BYTES = CharSet((0, 256))
_MOST_SPELLED_OUT = 4
_LF, _CR = b"\n\r"
_MOST_TURNS = 255
_MOST_FILTERS = 3
_COMMON_CLASS = 0.15
_RARE_ENOUGH = 1e-7
_WORTH_A_PASS = 0.002  # the greatest chance of matching at which a further filter is used
_FAR_RARER = 100
_INDENTATION = 0.01  # the chance of a run of blanks, however long


def grep_filters(node: ir.Node, raw: bool) -> list[str]:
    """EREs that each match some line of every matching file, unless the file is UTF-16. The best comes first."""
    grep = _Grep(raw)
    ranked = sorted(factors(node, grep.opening, by_cost), key=by_cost)
    first = next(_usable("|".join(factor.options) for factor in ranked), None)
    if first is None or _is_better_skimmed(node, ranked[0].cost):
        return []
    further = (regex for regex in _usable(_stretch_filters(grep, unwrapped(node))) if regex not in first)
    return list(dict.fromkeys([first, *further]))[:_MOST_FILTERS]


def whole_file_filter(node: ir.Node, raw: bool) -> str | None:
    """An ERE that `grep -z` finds in every matching file, unless the file is UTF-16, or holds NUL or CR."""
    ranked = sorted(factors(node, _WholeFileGrep(raw).opening, by_cost), key=by_cost)
    return next(_usable("|".join(factor.options) for factor in ranked if factor.cost < _COMMON_CLASS), None)


def counts_columns(node: ir.Node) -> bool:
    """Whether it has a run such as `.{121}`. Joined to other filters, that multiplies the states of grep's DFA."""
    runs = ((part.body, part.low) for part in ir.descendants(node) if isinstance(part, ir.Repeat))
    return any(
        isinstance(body, ir.Chars) and low > LONG_RUN and likelihood(folded_bytes(body.chars)) > 0.9
        for body, low in runs
    )


def _is_better_skimmed(node: ir.Node, filter_chance: float) -> bool:
    r"""Of `:\n\n\n\n`, grep can only look for a colon at the end of a line. awk sees all of it, in the locator."""
    start = locator(node) if filter_chance > _WORTH_A_PASS else None
    return start is not None and start.attempts < filter_chance / _FAR_RARER


def _stretch_filters(grep: _Grep, items: tuple[ir.Node, ...]) -> list[str]:
    r"""One for each stretch between gaps, the rarest first: `foo.*bar\s*baz` has three, which may be on three lines."""
    starts = [0, *(index + 1 for index, item in enumerate(items[:-1]) if _is_gap(item))]
    ranked = []
    for start in starts if len(starts) > 1 else ():
        before = grep.leading_up_to_end_of(items[:start])
        options, chance = grep.head(items[start:]) if before else grep.opening(items[start:])
        if options and chance <= _WORTH_A_PASS:
            # Among equally rare filters, prefer one that also tests how its line starts.
            ranked.append((float(f"{chance:.6g}"), not before, before + options[0]))
    return [regex for _, _, regex in sorted(ranked)]


def _is_gap(item: ir.Node) -> bool:
    """Whether it is a run that may go on past what some grep takes for the end of a line."""
    match item:
        case ir.Repeat(ir.Chars(chars)):
            return _LF in chars or 0 in chars
    return False


def _usable(regexes: Iterable[str]) -> Iterator[str]:
    """Drop the regexes that match an empty line: they rule out only the empty file, which the pattern may match."""
    for regex in regexes:
        with warnings.catch_warnings(action="ignore"):
            takes_empty_line = re.search(regex, "")
        if not takes_empty_line:
            yield regex.removesuffix(_ANY_HIGH_BYTES)


class _Grep(Dialect):
    """For `grep -E` over a file as it was saved, one line at a time.

    Both cases are spelled out, because with -i some greps turn a range such as [_-~] to upper case.
    """

    budget = 48
    line_end = _LINE_END
    least_with_escape = 5e-4

    def __init__(self, raw: bool) -> None:
        self.raw = raw
        self.line_start = _LINE_START if raw else _LINE_START + _ANY_HIGH_BYTES

    def opening(self, items: tuple[ir.Node, ...]) -> tuple[tuple[str, ...], float]:
        r"""`head`, for the very start of a filter. grep skips ahead to its first byte, so a rare one is preferred.

        A run at the start is cut to its least length: `\w*a+=` gives `a=`.
        """
        match items:
            case [ir.Repeat(ir.Chars(), 0), *rest]:
                return self.opening(tuple(rest)) if rest else ((), 1)
            case [ir.Repeat(ir.Chars() as body, low), *rest]:
                items = (ir.Repeat(body, low, low), *rest)
        options, chance = self.head(items)
        match next((item for item in items if ir.longest(item)), None):
            case ir.Chars(first) | ir.Repeat(ir.Chars(first)) if likelihood(folded_bytes(first)) > _COMMON_CLASS:
                return options, max(chance, _RARE_ENOUGH)
        return options, chance

    def atoms(self, chars: CharSet) -> tuple[str, str]:
        return _raw_atoms(chars) if self.raw else _utf8_atoms(chars)

    def leading_up_to_end_of(self, items: tuple[ir.Node, ...]) -> str:
        r"""For items that end in a gap. Where `=\s*` ends, the line has had only blanks since `=` or its start."""
        match items[-2:]:
            case [ir.Chars(before), ir.Repeat(ir.Chars(gap))] if 0 not in before | gap:
                last, filling = self.atoms(before)[0], self.atoms(gap)[1]
                return ere.either([self.line_start, last or self.line_start]) + (filling and f"{filling}*")
        return ""

    def repeat(self, chars: CharSet, low: int, high: int | None, room: float) -> Piece:
        codes = folded_bytes(chars)
        once, often = self.atoms(chars)
        chance, count = likelihood(codes), min(low, math.ceil(room))
        # Some greps end a line at NUL too. The rest of a match may then be on the next line.
        if codes & {_LF, NUL}:
            if high != 1 and chance > 0.9:
                return STOP
            if not once:
                return Piece(self.line_end, 0.9, 1, whole=False) if low else STOP
            if high == low == 1:
                return Piece(f"({self.line_end}|{once}", chance, 1, closing=")", escape=0.002)
            return Piece(f"{often}*({self.line_end}|", 1, 1, closing=")", escape=0.002)
        if not once:
            return STOP
        text = once * count if count < 2 else f"({once}){{{count}}}"
        chance **= count if chance < 0.5 else count**0.6  # Long names make long runs of letters common.
        chance = max(chance, _INDENTATION) if codes <= BLANKS else chance
        if high == count or count >= room:
            return Piece(text, chance, count, whole=high == count)
        return Piece(f"{text}{often}*", chance, count + 1)


class _WholeFileGrep(_Grep):
    """For `grep -z`, to which a file is one line. A line feed is never inside a bracket, as grep.awk respells it."""

    def __init__(self, raw: bool) -> None:
        super().__init__(raw)
        self.line_start, self.line_end = f"(^|\n){_ANY_HIGH_BYTES}", "(\n|$)"

    def repeat(self, chars: CharSet, low: int, high: int | None, room: float) -> Piece:
        once, often = self.atoms(chars - CharSet.of([0]))
        if _LF in chars:
            once, often = (ere.either(filter(None, [atom, f"\n{_ANY_HIGH_BYTES}"])) for atom in (once, often))
        if not once:
            return STOP
        codes = folded_bytes(chars)
        width = width_in_run(codes, low)
        count = min(low, math.ceil(room / width), _MOST_TURNS)
        text, chance = once * count if count < 2 else f"({once}){{{count}}}", likelihood(codes) ** count
        if high == count or count < low:
            return Piece(text, chance, count * width, whole=high == count)
        return Piece(f"{text}({often})*", chance, count * width + 1)


def _byte_among(codes: Iterable[int]) -> str:
    """No regex can hold NUL or a line feed, so a set with NUL is written by what it lacks."""
    members = set(codes) - {_LF}
    if 0 in members:
        lacking = set(range(256)) - members - {_LF}
        return ere.none_of(lacking) if lacking else "([^x]|x)"  # To toybox's grep, a dot is anything but NUL.
    return ere.one_of(members) if members else ""


def _raw_atoms(chars: CharSet) -> tuple[str, str]:
    atom = _byte_among(chars & _BYTES)
    return atom, atom


@cache
def _utf8_atoms(chars: CharSet) -> tuple[str, str]:
    """Two EREs: one matches a character of the set, and the other, with a star after it, a run of them.

    A member is its first byte, and then any high bytes: they are its own, or invalid and dropped before matching.
    """
    narrow, wide = set(chars & ASCII) - {_LF, _CR}, chars - ASCII
    if not narrow and not wide:
        return "", ""
    is_literal = not narrow and len(wide) <= _MOST_SPELLED_OUT
    start = ere.utf8(wide) if is_literal else _byte_among(narrow | ere.first_bytes(wide))
    return start and start + _ANY_HIGH_BYTES, _byte_among(narrow | set(range(128, 256)))
