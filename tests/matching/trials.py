"""Random patterns of the kinds that filters and proofs are made for, with files that hold them or nearly do."""

import random
import re
import unicodedata
import warnings
from typing import NamedTuple

from support.random_patterns import lines_found, random_pattern, random_text
from verifygen.regex import ir
from verifygen.regex.charset import CharSet
from verifygen.regex.parse import parse

_RANGE_ENDS = "\0\1\t\n\r !-/09:@AKZ[\\]^_`akz{|~\x7f\x80\xa0éÿſ\u07ff\u0800日\U0001f600"
_COUNTS = ["", "", "", "", "", "+", "*", "?", "{2}", "{3,}", "{1,3}", "{8,}", "+?"]
_STARTS = ["", "", "", "", "(?m)^", r"\A", r"\b", "(?m)", "(?s)"]
_ENDS = ["", "", "", "", "$", r"\Z", r"\b", r"\n\Z", r"(?<!\n)\Z", "(?m:$)"]
_NOISE = [b"\0", b"\xff", b"\xfe", b"\xfd", b"\x80", b"\xe2\x84", b"\xc3", b"\r", b"\n", b"\r\n", b" ", b"\x1e", b"x"]
_NOISE += ["é".encode(), b"\xef\xbb\xbf", b"\xed\xa0\x80", b"\n==> a <==\n"]
_SURROGATES = CharSet((0xD800, 0xE000))


class Trial(NamedTuple):
    pattern: str
    case_sensitive: bool
    files: list[bytes]
    raw: bool = False

    def lines(self, data):
        return lines_found(self.pattern, data, 0 if self.case_sensitive else re.IGNORECASE, self.raw)


def _spelled(char):
    return f"\\x{ord(char):02x}" if char < "\u0100" and not char.isalnum() else char


def _class_member(rng):
    if rng.random() < 0.2:
        return rng.choice([r"\w", r"\d", r"\s", r"\W", r"\S"])
    ends = [
        rng.choice(_RANGE_ENDS) if rng.random() < 0.7 else chr(rng.randrange(256)) for _ in range(rng.randint(1, 2))
    ]
    return "-".join(map(_spelled, sorted(ends)))


def _item(rng, may_nest=True):
    roll = rng.random()
    if roll < 0.3:
        return rng.choice(["key", "Is", "=", "token", "é", r"\.", "K", r"\n", r"\r"])
    if roll < 0.4 and may_nest:
        options = ("".join(_item(rng, False) for _ in range(rng.randint(1, 2))) for _ in range(rng.randint(1, 3)))
        return f"({'|'.join(options)})" + rng.choice(["", "", "?", "{2}"])
    if roll < 0.48:
        return rng.choice([r"\s*", r"\s+", ".*", "[^)]*", r"\n+", r"[\s,]{0,3}"])
    if roll < 0.6:
        return rng.choice([".", r"\s", r"\w", r"\d", _spelled(rng.choice(_RANGE_ENDS))]) + rng.choice(_COUNTS)
    members = "".join(_class_member(rng) for _ in range(rng.randint(1, 3)))
    return f"[{'^' * (rng.random() < 0.2)}{members}]" + rng.choice(_COUNTS)


def _plain_pattern(rng):
    return rng.choice(_STARTS) + "".join(_item(rng) for _ in range(rng.randint(1, 5))) + rng.choice(_ENDS)


def _known_to_every_python(char):
    """verify.sh has one Unicode version, and the `re` that judges it may have another. So new letters are avoided."""
    return "\U00010400" if unicodedata.ucd_3_2_0.category(char) == "Cn" else char


def _sample(node, rng, limit):
    """A text that the node matches, but for its assertions. Its characters are below `limit` where they can be."""
    match node:
        case ir.Chars(chars):
            spans = list((chars & CharSet((0, rng.choice([128, limit]))) or chars - _SURROGATES).spans())
            start, stop = rng.choice(spans or [(0, 1)])
            return _known_to_every_python(chr(rng.choice([start, stop - 1, rng.randrange(start, stop)])))
        case ir.Choice(options):
            return _sample(rng.choice(options), rng, limit)
        case ir.Repeat(body, low, high):
            turns = rng.randint(low, low + 2 if high is None else min(high, low + 2))
            return "".join(_sample(body, rng, limit) for _ in range(turns))
    return "".join(_sample(child, rng, limit) for child in ir.children(node))


def _saved(text, rng, raw, may_be_long):
    """In some encoding, with some line ends, and often with stray bytes."""
    text = text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))
    if rng.random() < 0.15:
        order = rng.choice(["utf-16-le", "utf-16-be"])
        # In UTF-16 these characters are the bytes of the text in ASCII, which must prove nothing.
        disguised = text.encode("ascii", "ignore").decode(order, "ignore")
        text = "\ufeff" + rng.choice([text, text, disguised]) + rng.choice(["", "", "\U0001f600", "\ud83d", "\u0a0a"])
        return text.encode(order, "surrogatepass") + rng.choice([b"", b"", b"\n"])
    data = text.encode("latin-1", "ignore") if raw else text.encode("utf-8", "surrogatepass")
    for _ in range(rng.choice([0, 0, 1, 1, 2, 4])):
        at = rng.choice([0, len(data), rng.randint(0, len(data))])
        data = data[:at] + rng.choice(_NOISE) + data[at + (rng.random() < 0.2) :]
    filler = (
        b"-- -- --\n" * rng.choice([4, 113]) if may_be_long else b""
    )  # past the end and the start that are peeked at
    return rng.choice([b"", b"", b"", b"\xef\xbb\xbf", filler, filler]) + data


def could_run_away(pattern):
    repeats = [part for part in ir.descendants(parse(pattern)) if isinstance(part, ir.Repeat)]
    return sum(part.high is None for part in repeats) > 1 or any(
        not isinstance(part.body, ir.Chars) for part in repeats
    )


def random_trials(seed, count, files=12):
    rng = random.Random(seed)
    while count:
        is_plain, raw = rng.random() < 0.6, rng.random() < 0.25
        pattern, case_sensitive = _plain_pattern(rng) if is_plain else random_pattern(rng), rng.random() < 0.3
        node = parse(pattern, case_sensitive)
        texts = [
            _sample(node, rng, 0x100 if raw else 0x110000) if is_plain or index % 2 else random_text(rng, pattern)
            for index in range(files)
        ]
        may_be_long = is_plain and not could_run_away(pattern)
        saved = [_saved(text[: 48 if is_plain else 12], rng, raw, may_be_long) for text in texts]
        trial = Trial(pattern, case_sensitive, saved, raw)
        try:
            with warnings.catch_warnings(action="error"):
                for data in saved:
                    trial.lines(data)
        except (SystemError, Warning):  # Some Pythons lose track of a group inside a possessive repeat.
            continue
        count -= 1
        yield trial
