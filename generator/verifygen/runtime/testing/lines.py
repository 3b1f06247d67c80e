"""Finding the lines of a command's output that a rule matches. summary_lines.awk is its twin."""

import functools
import re
from typing import Iterator, List, NamedTuple, Optional, Tuple

from verifygen.runtime.testing.rules import LINE_PREFIX, SummaryRule

_OUTPUT_BLOCK_BYTES = 1 << 20
_MOST_TO_SEARCH = 1 << 17  # In more bytes, looking for words costs more than it saves.
_LONGEST_SUMMARY = 4096
_LONGEST_KEPT_LINE = _LONGEST_SUMMARY + (1 << 17)  # with room for a whole secret, which is masked before a cut
_OUTPUT_BYTE_MAP = bytes.maketrans(b"\r\t\0", b"\n  ")
_TERMINAL_CODE = rb"\033(?:\[[0-?]*[@-~]|\][^\a\033\n]*\a?|[()]?[0-~])\017?"


class SummaryLine(NamedTuple):
    rule: SummaryRule
    prefix: bytes  # which package printed it, under turbo or pnpm
    text: bytes  # what the rule matched: the start of the rest
    whole: bytes


def summary_lines(path: str, rules: List[SummaryRule]) -> Iterator[SummaryLine]:
    """In order, and without terminal codes."""
    for lines in _output_blocks(path):
        yield from _matches_in(lines, rules)


def _output_blocks(path: str) -> Iterator[List[bytes]]:
    """The file's lines, a block at a time. A very long line may lose its middle."""
    with open(path, "rb") as stream:
        unfinished = b""
        while block := stream.read(_OUTPUT_BLOCK_BYTES):
            lines = (unfinished + block.translate(_OUTPUT_BYTE_MAP)).split(b"\n")
            unfinished = lines.pop()[:_LONGEST_KEPT_LINE]
            yield lines
        if unfinished:
            yield [unfinished]


def _matches_in(lines: List[bytes], rules: List[SummaryRule]) -> Iterator[SummaryLine]:
    distinct = list(set(lines))  # a flood of output mostly repeats itself
    plain = re.sub(_TERMINAL_CODE, b"", b"\n".join([line[:_LONGEST_KEPT_LINE] for line in distinct]))
    rules = _possible_rules(plain, rules)
    if not rules:
        return iter(())
    prefix_regex = _without_groups(LINE_PREFIX)
    any_rule = b"|".join(_without_groups(rule.regex) for rule in rules)
    may_match = re.compile(b"(?:%s)?(?:%s)" % (prefix_regex, any_rule)).match
    found = {
        line: _summary_line(whole, rules)
        for line, whole in zip(distinct, plain.split(b"\n"))
        if len(whole) > _LONGEST_SUMMARY or may_match(whole)
    }
    return filter(None, map(found.get, lines if found else ()))


def _possible_rules(plain: bytes, rules: List[SummaryRule]) -> List[SummaryRule]:
    """Compiling every rule takes longer than a quick command does, and trying each on every line is slow."""
    wordings = b"\n".join(set(plain.translate(None, b"0123456789").split(b"\n")))
    if len(wordings) > _MOST_TO_SEARCH:
        return rules
    return [rule for rule in rules if any(words in wordings for words in _needed_words(rule.regex))]


def _summary_line(whole: bytes, rules: List[SummaryRule]) -> Optional[SummaryLine]:
    # A JSON report is one long line. The mark keeps `$` from matching at the cut.
    text = whole if len(whole) <= _LONGEST_SUMMARY else whole[:_LONGEST_SUMMARY] + b"\1"
    prefixed = _rule_regex(LINE_PREFIX).match(text)
    prefix = prefixed[0] if prefixed else b""
    text = text[len(prefix) :]
    return next((SummaryLine(rule, prefix, text, whole) for rule in rules if _rule_regex(rule.regex).match(text)), None)


def _without_groups(regex: str) -> bytes:
    """A choice that captures nothing is several times quicker at rejecting a line."""
    return re.sub(r"(\\.|\[[^]]*\])|\(", lambda match: match[1] or "(?:", regex).encode()


@functools.lru_cache(maxsize=None)
def _rule_regex(regex: str) -> "re.Pattern[bytes]":
    return re.compile(regex.encode())


@functools.lru_cache(maxsize=None)
def _needed_words(regex: str) -> Tuple[bytes, ...]:
    """Without its digits, every match holds one of these: `ok( |$)|[0-9]+ tests? ran` gives "ok" and " test"."""
    outline = re.sub(r"\\[0-7]{3}|\\.|\[[^]]*\]", ".", regex)
    while "(" in outline:
        outline = re.sub(r"\([^()]*\)", ".", outline)
    return tuple(max(re.split(r".[?*]|[.+^$0-9]", choice), key=len).encode() for choice in outline.split("|"))
