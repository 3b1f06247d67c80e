"""The two views of a text that the awk matcher works on, each with one byte for each character.

The narrow text keeps ASCII and puts one mark for NUL and another for any wider character. The folded text is
that in lower case, with the four wide characters that equal k, s and i folded into them.
"""

from __future__ import annotations

from functools import cache

from verifygen.regex import ere
from verifygen.regex.charset import ASCII, CharSet

WIDE = 0xFD
NUL = 0xFF
EVERY_BYTE = frozenset({*range(1, 128), WIDE, NUL})
BLANKS = frozenset(b" \t")
FOLDED = {0x130: ord("i"), 0x131: ord("i"), 0x17F: ord("s"), 0x212A: ord("k")}


@cache
def narrow_bytes(chars: CharSet) -> frozenset[int]:
    return frozenset(code or NUL for code in range(128) if code in chars)


@cache
def unfolded_wide(chars: CharSet) -> CharSet:
    return chars - (ASCII | CharSet.of(FOLDED))


@cache
def folded_bytes(chars: CharSet) -> frozenset[int]:
    """Every byte that a member can be in the folded text."""
    folded = [letter for code, letter in FOLDED.items() if code in chars]
    return frozenset(bytes([*narrow_bytes(chars), *folded, *([WIDE] if unfolded_wide(chars) else [])]).lower())


@cache
def bracket(codes: frozenset[int]) -> str:
    """An ERE for one byte of a narrow or folded text."""
    if not codes:
        return "\xfe"  # which neither holds
    return min(ere.one_of(codes), ere.none_of(EVERY_BYTE - codes), key=len)


@cache
def likelihood(codes: frozenset[int]) -> float:
    """A rough chance that a character of source code is one of these. It has a floor, as words repeat."""
    weights = (0.2 if code == 32 else 0.024 if 97 <= code <= 122 else 0.0025 for code in sorted(codes))
    return min(max(sum(weights), 0.12), 1 if ord("\n") in codes else 0.97)
