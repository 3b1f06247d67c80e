"""Which known tool a simple command runs, behind wrappers such as `uv run`, and with which arguments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from verifygen.command_lines.tokens import Token, is_assignment
from verifygen.command_lines.tools import ALIASES, TOOLS, Tool
from verifygen.span import Span

_ALWAYS_IDLE = ("--version", "--help", "-h", "--dry-run")
_BEFORE_SUBCOMMAND = "-C --config --color"


class Use(NamedTuple):
    name: str  # as in the table
    tool: Tool
    arguments: Sequence[str]  # the last words of the command: all that follow the name
    own_words: Sequence[str]  # those that follow the program, and so a subcommand too

    def has(self, options: str) -> bool:
        return not set(options.split()).isdisjoint(self.own_words)

    @property
    def is_idle(self) -> bool:
        idle = {*_ALWAYS_IDLE, *self.tool.idle.split()}
        return any(word.partition("=")[0] in idle for word in self.own_words)

    @property
    def operands(self) -> list[str]:
        return [self.arguments[index] for index in _operand_indexes(self.arguments, self.tool.valued)]

    @property
    def inline_script(self) -> int | None:
        """The index among a shell's arguments of the script that follows -c."""
        if self.tool.runs != "shell" or not any(re.fullmatch(r"-[a-z]*c[a-z]*", word) for word in self.arguments):
            return None
        return next(iter(_operand_indexes(self.arguments, self.tool.valued)), None)

    @property
    def script_words(self) -> Sequence[str]:
        """For a package manager: the script or the installed program that it runs, and then the arguments."""
        words = _after_options(self.arguments, self.tool.valued)
        if self.name == "yarn" and list(words[:1]) == ["workspace"]:
            words = words[2:]
        if words and words[0] in ("run", "run-script", "exec", "dlx", "x"):
            words = _after_options(words[1:], self.tool.valued)
        return words

    def takes_as_operand(self, index: int) -> bool:
        """Whether it is certain that a test runner does not read this argument as the value of an option."""
        options = [place for place, word in enumerate(self.arguments[:index]) if word.startswith("-")]
        if not options:
            return True
        option, has_equals, _ = self.arguments[options[-1]].partition("=")
        flags = self.tool.flags.split()
        if option in (*flags, "--") or option.startswith("--no-"):
            return True
        if self.tool.is_greedy and option not in self.tool.valued.split():
            return False
        if has_equals or options[-1] < index - 1:
            return True
        if self.tool.language == "Python" and not option.startswith("--"):
            # Letters run together: -xq are two flags, and -ra and -n4 hold their value.
            return f"-{option[-1]}" in flags or any(f"-{letter}" not in flags for letter in option[1:-1])
        return False


class InnerScript(NamedTuple):
    options: Sequence[str]  # of the shell
    span: Span


def use_of(words: Sequence[str]) -> Use | None:
    """`CI=1 uv run python3.12 -m pytest -q` is pytest with -q. `! pytest` is none: its author expects a failure."""
    use = _outermost(words)
    while use and use.tool.runs == "wrapper":
        use = _outermost(_wrapped(use))
    return use


def runner_of(words: Sequence[str]) -> Use | None:
    """The test runner that takes files, also where a package manager starts it, as in `yarn jest`."""
    use = use_of(words)
    if use and use.tool.runs == "scripts":
        use = use_of(use.script_words)
    return use if use and use.tool.language else None


def inner_script(words: Sequence[Token]) -> InnerScript | None:
    """Where the script of `bash -ec '...'` is, if it stands between its quotes just as that shell gets it."""
    use = use_of([word.value for word in words])
    if use is None or use.inline_script is None:
        return None
    word = words[use.inline_script - len(use.arguments)]
    if not re.fullmatch(r"""'[^']*'|"[^"\\]*\"""", word.text):
        return None
    return InnerScript(use.arguments[: use.inline_script], Span(word.span.start + 1, word.span.end - 1))


def program_name(word: str) -> str:
    """`.venv/bin/python3.12` is `python`."""
    name = re.sub(r"@.*|\.(exe|phar|c?js)$", "", word.rpartition("/")[2])
    name = re.sub(r"^(python|pypy|pytest|gcc|g\+\+|clang|clang\+\+)-?[0-9.]+$", r"\1", name)
    return ALIASES.get(name, name)


def _outermost(words: Sequence[str]) -> Use | None:
    start = next((index for index, word in enumerate(words) if not is_assignment(word)), None)
    if start is None:
        return None
    program, own_words = program_name(words[start]), words[start + 1 :]
    # Its possible names in the table, longest first, each with the number of words after the program that it uses.
    names = {" ".join([program, *own_words[:2]]): 2} if len(own_words) > 1 else {}
    if program in ("node", "tsx") and "--test" in own_words:
        names["node --test"] = 0
    for index in _operand_indexes(own_words, _BEFORE_SUBCOMMAND)[:1]:
        names[f"{program} {own_words[index]}"] = index + 1
    names[program] = 0
    if any(word.startswith("--gtest_") for word in own_words):
        names["googletest"] = 0  # a program that is built with it can have any name
    name = next((name for name in names if name in TOOLS), None)
    return Use(name, TOOLS[name], own_words[names[name] :], own_words) if name else None


def _wrapped(use: Use) -> Sequence[str]:
    rest = _after_options(use.arguments, use.tool.valued)
    options = use.arguments[: len(use.arguments) - len(rest)]
    if (use.name == "python" and "-c" in options) or (use.name == "command" and options):
        return []  # inline code, or a look-up such as `command -v pytest`
    # A duration, an image or a service comes before the command.
    return rest[1:] if use.name.startswith(("timeout", "docker")) else rest


def _after_options(words: Sequence[str], valued: str) -> Sequence[str]:
    index = 0
    while index < len(words) and words[index].startswith(("-", "+")):
        index += 2 if words[index] in valued.split() else 1
    return words[index:]


def _operand_indexes(words: Sequence[str], valued: str) -> list[int]:
    takes_value = set(valued.split())
    return [
        index
        for index, (before, word) in enumerate(zip(["", *words], words, strict=False))
        if not word.startswith(("-", "+")) and before not in takes_value
    ]
