"""Random regexes in all of Python's syntax, and random texts that they often match."""

import re
import warnings

LETTERS = "aabbcksiAKS01_ \t\n-=é\u00c9\u212a\u017f\u0130日٣\u00a0😀\0"
_CLASSES = [
    *r". \w \W \d \D \s \S [ab] [^a] [a-k] [^\w\n] [\d_é] [^\s=] [A-Z] [à-ÿ] [\W\d] [^\x00-\x7f] [\s\S] \n \r".split(),
    *r"[]\\^-] [^]a] \{ \| \. \\ ' \x20 %".split(),
]
_PLACES = r"^ $ \b \B \A \Z".split()
_COUNTS = "* + ? {2} {0,2} {1,3} {2,} {0} {4}".split()


def _atom(rng):
    return re.escape(rng.choice(LETTERS)).replace("\0", "\\x00") if rng.random() < 0.6 else rng.choice(_CLASSES)


def _item(rng, depth, groups):
    roll = rng.random()
    if depth == 0 or roll < 0.5:
        item = _atom(rng)
    elif roll < 0.58:
        return rng.choice(_PLACES)
    elif roll < 0.64:
        return rng.choice(["(?<=", "(?<!"]) + "".join(_atom(rng) for _ in range(rng.randint(1, 2))) + ")"
    elif roll < 0.7 and groups:
        item = f"(?:\\{rng.randint(1, len(groups))})"
    elif roll < 0.74 and groups:
        yes, no = _sequence(rng, depth - 1, groups), _sequence(rng, depth - 1, groups)
        item = f"(?({rng.randint(1, len(groups))}){yes}|{no})"
    else:
        opening = rng.choice(["(", "(", "(", "(?:", "(?:", "(?>", "(?=", "(?!", "(?-i:", "(?s:", "(?m:", "(?a:"])
        item = opening + _choice(rng, depth - 1, groups) + ")"
        groups += [item] if opening == "(" else []
    return item + (rng.choice(_COUNTS) + rng.choice(["", "", "?", "+"]) if rng.random() < 0.4 else "")


def _sequence(rng, depth, groups):
    return "".join(_item(rng, depth, groups) for _ in range(rng.choice([0, 1, 1, 2, 2, 3, 4])))


def _choice(rng, depth, groups):
    return "|".join(_sequence(rng, depth, groups) for _ in range(rng.choice([1, 1, 1, 2, 3])))


def random_pattern(rng):
    while True:
        groups = []
        pattern = rng.choice(["", "", "", "(?m)", "(?m)^", "(?s)", "(?a)"])
        pattern += _item(rng, 2, groups) + _choice(rng, 3, groups) + rng.choice(["", "", "", "$"])
        try:
            with warnings.catch_warnings(action="error"):
                re.compile(pattern)
        except (re.error, Warning):
            continue
        return pattern


def random_text(rng, pattern):
    letters = rng.choices(LETTERS + "\r]\\^{|.'%", k=3) + rng.choices(pattern + "a", k=5)
    text = "".join(rng.choices(letters, k=rng.choice([0, 1, 2, 4, 8, 12, 16])))
    return rng.choice(["", "", "", "\ufeff"]) + (text.replace("\n", "\r\n") if rng.random() < 0.2 else text)


def text_of(data, raw=False):
    """What the manual says is searched."""
    if raw:
        return data.decode("latin-1")
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
    text = data.removeprefix(b"\xef\xbb\xbf").decode(encoding, "ignore")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines_found(pattern, data, flags=re.IGNORECASE, raw=False):
    """The contract's findings, worked out with `re` alone."""
    text = text_of(data, raw)
    regex, lines, position = re.compile(pattern, flags), set(), 0
    while position <= len(text) and (match := regex.search(text, position)):
        indent = len(match[0]) - len(match[0].lstrip()) if match[0].strip() else 0
        lines.add(text.count("\n", 0, match.start() + indent) + 1)
        position = match.end() + (match[0] == "")
    return sorted(lines)
