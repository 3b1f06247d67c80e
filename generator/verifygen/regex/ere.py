"""Writing extended regexes over bytes that grep, every awk and Python's re all read alike.

The strings here hold one character for each byte.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from verifygen.regex.charset import ASCII, END, CharSet

_OPERATORS = frozenset(b"$()*+.?[\\^{|")
_BRACKET_SYNTAX = frozenset(b"]\\[^-")
_SURROGATES = CharSet((0xD800, 0xE000))
_WIDE = CharSet((0x80, END)) - _SURROGATES


def byte_text(text: str) -> str:
    return text.encode().decode("latin-1")


def one_of(codes: Collection[int]) -> str:
    """One byte out of a set that is not empty."""
    if len(codes) == 1:
        (code,) = codes
        # A backslash before a brace or bar is an operator to some, so those go in brackets.
        return f"[{chr(code)}]" if code in b"{|" else "\\" + chr(code) if code in _OPERATORS else chr(code)
    inside = _bracket_body(codes)
    return f"[{inside}]" if inside[0] not in "[^" else either(one_of([code]) for code in sorted(codes))


def none_of(codes: Collection[int]) -> str:
    return f"[^{_bracket_body(codes)}]" if codes else "."


def _bracket_body(codes: Collection[int]) -> str:
    """The inside of a bracket. Special bytes, such as ] and -, are placed where they are literal, and end no range."""
    ranges, covered = "", set[int]()
    for start, stop in CharSet.of(codes).spans():
        plain = [code for code in range(start, stop) if code not in _BRACKET_SYNTAX]
        if len(plain) > 3:
            ranges += f"{chr(plain[0])}-{chr(plain[-1])}"
            covered.update(range(plain[0], plain[-1]))
        else:
            ranges += "".join(map(chr, plain))
    left = {chr(code) for code in codes if code not in covered}
    # awk takes a doubled backslash for one; grep takes it for the same one twice.
    last = "".join(char * (2 if char == "\\" else 1) for char in "\\[^-" if char in left)
    return ("]" if "]" in left else "") + ranges + last


def either(options: Iterable[str]) -> str:
    """A choice that can be concatenated. POSIX has no empty alternative, so that becomes `?`."""
    distinct = dict.fromkeys(options)
    filled = [option for option in distinct if option]
    if len(distinct) == 1 or not filled:
        return "".join(filled)
    return f"({'|'.join(filled)})" + ("?" if "" in distinct else "")


def utf8(chars: CharSet) -> str:
    """One character out of a set, in UTF-8. NUL, which no file name holds, is left out."""
    narrow, wide = list((chars & ASCII) - CharSet.of([0])), chars & _WIDE
    options = [one_of(narrow)] if narrow else []
    if wide == _WIDE:
        options.append("[\xc0-\xff][\x80-\xbf]*")
    else:
        options += (option for start, stop in wide.spans() for option in _utf8_spans(start, stop - 1))
    return either(options) or "/"  # No name holds a slash either.


def first_bytes(wide: CharSet) -> set[int]:
    """The bytes that these characters start with in UTF-8."""
    spans = (wide & _WIDE).spans()
    return {code for start, stop in spans for code in range(chr(start).encode()[0], chr(stop - 1).encode()[0] + 1)}


def _utf8_spans(first: int, last: int) -> Iterator[str]:
    """Split a range until each of its bytes varies on its own: à-ÿ is C3 then A0-BF."""
    cuts = [0x800, 0x10000]
    for bits in (6, 12, 18):
        mask = (1 << bits) - 1
        if first >> bits != last >> bits:
            cuts += [(first | mask) + 1] if first & mask else []
            cuts += [last & ~mask] if last & mask != mask else []
    for cut in cuts:
        if first < cut <= last:
            yield from _utf8_spans(first, cut - 1)
            yield from _utf8_spans(cut, last)
            return
    pairs = zip(chr(first).encode(), chr(last).encode(), strict=True)
    yield "".join(one_of(range(low, high + 1)) for low, high in pairs)
