"""Reading a command's output for what contradicts its exit status. contradictions.awk is its twin."""

import re
from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

_OUTPUT_BLOCK_BYTES = 1 << 20
_LONGEST_SUMMARY = 4096
_LONGEST_QUOTE = 200
_OUTPUT_BYTE_MAP = bytes.maketrans(b"\r\t\0", b"\n  ")
_TERMINAL_CODE = rb"\033(?:\[[0-?]*[@-~]|\][^\a\033]*\a?|[()]?[0-~])\017?"


class _SummaryRule(NamedTuple):
    tool: str
    effects: List[str]
    regex: str


class _OutputReading:
    """What the lines so far say."""

    def __init__(self) -> None:
        self.blamed: Dict[str, bytes] = {}  # the first `fail` line and the first `hint` line
        self.nothing = b""  # the last line to say that no test ran
        self.ran = False
        self.unskipped = 0.0  # of the latest total; a float, as in awk
        self.skipping = False
        self.last_tool = ""
        # Between a runner's banner and its summary, a failure may be text that its tests print.
        self.runner = ""
        self.depth = 0
        self.held: Dict[str, bytes] = {}

    def apply(self, tool: str, effect: str, line: bytes) -> None:
        if effect == "follow":
            if tool == self.last_tool:
                self._blame("fail", line)
        elif effect in ("fail", "hint"):
            self._blame(effect, line)
        else:
            self.last_tool = tool
            if effect in ("open", "close"):
                self._nest(tool, effect)
            else:
                self._tally(effect, line)

    def _blame(self, effect: str, line: bytes) -> None:
        (self.held if self.depth else self.blamed).setdefault(effect, line)

    def _nest(self, tool: str, effect: str) -> None:
        if not self.depth:
            self.runner = tool
        if tool != self.runner:
            return
        if effect == "open":
            self.depth += 1
        elif self.depth:
            self.depth -= 1
        if not self.depth:
            self.held = {}

    def _tally(self, effect: str, line: bytes) -> None:
        if effect == "ran":
            self.ran = True
        elif effect == "none":
            self.nothing = line
        elif effect == "skip":
            self.nothing, self.skipping = line, True
        elif effect == "done":
            self.ran |= not self.skipping
            self.skipping = False
        elif effect != "note":
            self._count(effect, line)

    def _count(self, effect: str, line: bytes) -> None:
        name, _, place = effect.partition(":")
        amount = 1.0
        if place:
            numbers = re.findall(rb"[0-9]+", line)
            amount = float(numbers[int(place) - 1]) if int(place) <= len(numbers) else 0.0
        if name == "total":
            self.ran |= self.unskipped != 0
            self.unskipped = amount
        elif self.unskipped:
            self.unskipped -= amount
        else:
            return
        if not self.unskipped:
            self.nothing = line

    def end_stream(self) -> None:
        """A runner that never reached its summary vouches for nothing."""
        self.blamed = {**self.held, **self.blamed}
        self.depth, self.held, self.last_tool = 0, {}, ""

    def contradiction(self) -> Optional[Tuple[str, bytes]]:
        if "fail" in self.blamed:
            return "failure_in_output", self.blamed["fail"]
        if self.ran or self.unskipped:
            return None
        if "hint" in self.blamed:
            return "failure_in_output", self.blamed["hint"]
        if self.nothing:
            return "nothing_ran", self.nothing
        return None


def _summary_rules(table: str, kind: str) -> Iterator[_SummaryRule]:
    tool = ""
    kinds: List[str] = []
    for row in table.splitlines():
        if not row.startswith(" "):
            tool, *kinds = row.split()
        elif kind in kinds or not kinds:
            effects, regex = row.split(None, 1)
            yield _SummaryRule(tool, effects.split(","), regex[1:-1])


def _output_blocks(path: str) -> Iterator[List[bytes]]:
    """The file's lines, a block at a time. A line longer than any summary may lose its middle."""
    with open(path, "rb") as stream:
        unfinished = b""
        while block := stream.read(_OUTPUT_BLOCK_BYTES):
            lines = (unfinished + block.translate(_OUTPUT_BYTE_MAP)).split(b"\n")
            unfinished = lines.pop()[: _LONGEST_SUMMARY + 1]
            yield lines
        yield [unfinished]


class _SummaryFinder:
    def __init__(self, rules: Sequence[_SummaryRule]) -> None:
        self.rules = rules
        regexes = [re.sub(r"(?<!\\)\(", "(?:", rule.regex).encode() for rule in rules]
        # One flat choice without capturing groups is several times quicker at rejecting a line.
        self.any_rule = re.compile(b"|".join(regexes))
        self.which_rule = re.compile(b"|".join(b"(%s)" % regex for regex in regexes))
        self.terminal_code = re.compile(_TERMINAL_CODE)

    def find(self, lines: List[bytes]) -> Iterator[Tuple[_SummaryRule, bytes]]:
        """Each line that matches a rule, in order and without terminal codes, beside the first such rule."""
        found = {}
        for line in set(lines):  # a flood of output mostly repeats itself
            # A JSON report is one long line. The mark keeps `$` from matching at the cut.
            start = line if len(line) <= _LONGEST_SUMMARY else line[:_LONGEST_SUMMARY] + b"\1"
            plain = self.terminal_code.sub(b"", start)
            match = self.any_rule.match(plain) and self.which_rule.match(plain)
            if match and match.lastindex:
                found[line] = self.rules[match.lastindex - 1], plain
        return filter(None, map(found.get, lines))


def _quoted_line(line: bytes) -> str:
    """The printable UTF-8 in the line's first bytes."""
    text = line.lstrip(b" ")[:_LONGEST_QUOTE].decode(errors="ignore")
    return re.sub(r"[\x00-\x1f\x7f]", "", text).strip(" ")


def read_contradiction(rules: str, kind: str, paths: Sequence[str]) -> Optional[Tuple[str, str]]:
    """`failure_in_output` or `nothing_ran`, and the line that decided; None if the output shows neither."""
    finder = _SummaryFinder(list(_summary_rules(rules, kind)))
    reading = _OutputReading()
    for path in paths:
        for lines in _output_blocks(path):
            for rule, line in finder.find(lines):
                for effect in rule.effects:
                    reading.apply(rule.tool, effect, line)
        reading.end_stream()
    found = reading.contradiction()
    return (found[0], _quoted_line(found[1])) if found else None
