"""What filters and locators share: an ERE for the start of a sequence, with a rough chance that it matches."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from verifygen.regex import ere, ir
from verifygen.regex.charset import CharSet
from verifygen.regex.factors import unwrapped
from verifygen.regex.views import BLANKS, likelihood

LONG_RUN = 24
_MOST_OPTIONS = 64
_DEEPEST = 4
_LINE_BREAK_CHANCE = 0.03


class Piece(NamedTuple):
    """Part of an ERE. What follows it goes between `opening` and `closing`."""

    opening: str
    chance: float
    width: float
    closing: str = ""
    escape: float = 0  # the chance of matching without what follows
    whole: bool = True  # false if it stops short of its item's end, so that nothing may follow


STOP = Piece("", 1, 0, whole=False)


def width_in_run(codes: frozenset[int], length: int) -> float:
    """How much of the budget each character of a run takes. A run of blanks or of `.` is rare only if very long."""
    return 0.12 if length > LONG_RUN and (likelihood(codes) > 0.9 or codes <= BLANKS) else 1


class Dialect(ABC):
    """Turns the start of a sequence into an ERE that matches a start of whatever the sequence matches."""

    budget: float
    line_start: str
    line_end: str
    least_with_escape: float  # A long word before an escape may still be a common one, such as `import`.

    @abstractmethod
    def repeat(self, chars: CharSet, low: int, high: int | None, room: float) -> Piece: ...

    def head(self, items: tuple[ir.Node, ...]) -> tuple[tuple[str, ...], float]:
        piece = self.chain(items, self.budget, 0)
        if piece.opening and isinstance(items[0], ir.Anchor) and items[0].is_start:
            piece = piece._replace(opening=self.line_start + piece.opening, chance=piece.chance * _LINE_BREAK_CHANCE)
        return (piece.opening,) if piece.chance < 0.5 else (), piece.chance

    def chain(self, items: tuple[ir.Node, ...], room: float, depth: int) -> Piece:
        pieces = []
        for item in items:
            piece = self.piece(item, room, depth) if room > 0 and depth < _DEEPEST else STOP
            pieces.append(piece)
            room -= piece.width
            if not piece.whole:
                break
        whole = all(piece.whole and not piece.closing for piece in pieces)
        # Drop trailing pieces that are optional or match anything: they rule out no file.
        while not whole and pieces and (pieces[-1].closing or pieces[-1].chance >= 1):
            pieces.pop()
        text, chance = "", 1.0
        for piece in reversed(pieces):
            text, chance = piece.opening + text + piece.closing, min(piece.escape + piece.chance * chance, 1)
        if any(piece.closing for piece in pieces):
            chance = max(chance, self.least_with_escape)
        return Piece(text, chance, sum(piece.width for piece in pieces), whole=whole)

    def piece(self, item: ir.Node, room: float, depth: int) -> Piece:
        match item:
            case ir.Anchor("line_end" | "last_line_end" | "end"):
                return Piece(self.line_end, _LINE_BREAK_CHANCE, 1, whole=False)
            case ir.Anchor() | ir.Boundary() | ir.Look():
                return Piece("", 1, 0)
            case ir.Chars(chars):
                return self.repeat(chars, 1, 1, room)
            case ir.Repeat(ir.Chars(chars), low, high):
                return self.repeat(chars, low, high, room)
            case ir.Repeat(body, 0, 1):
                return self.piece(ir.Choice((body, ir.Sequence(()))), room, depth)
            case ir.Repeat(body, low) if low > 0:
                return self.chain(unwrapped(body), room, depth + 1)._replace(whole=False)
            case ir.Choice(options) if len(options) <= _MOST_OPTIONS:
                each = [self.chain(unwrapped(option), room, depth + 1) for option in options]
                text, chance = ere.either(piece.opening for piece in each), sum(piece.chance for piece in each)
                return Piece(text, chance, max(p.width for p in each), whole=all(p.whole for p in each))
        return STOP
