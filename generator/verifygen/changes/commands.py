"""What a shell command starts, and in which folder, as far as reading it can tell."""

from __future__ import annotations

import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from verifygen.changes.tree import Tree, join, table
from verifygen.command_lines.tokens import has_open_quote, simple_commands
from verifygen.command_lines.tools import TOOLS
from verifygen.command_lines.uses import Use, program_name, runner_of, use_of
from verifygen.globs import GlobError, expand_braces

PLACEHOLDER = "{tests}"

_PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_TAKES_FOLDER = (*_PACKAGE_MANAGERS, "uv", "poetry", "go", "make", "env")
_FOLDER_OPTIONS = ("-C", "--prefix", "--cwd", "--dir", "--directory", "--chdir")
_WORKSPACE_WORDS = frozenset({"-w", "--workspace", "--workspaces", "workspace", "-F", "--filter", "-r", "--recursive"})
# Options whose value may be a folder with tests in it, and yet does not choose them.
_VALUED_OPTION = re.compile(
    r"-[cCkmnpRt]|--?[\w.-]*(?:ignore|exclude|include|deselect|skip|omit|cov|coverpkg|root|dir|config|reporter|require"
    r"|import|file|source|project|from)(?:-?(?:glob|patterns?|path|files?))?",
    re.IGNORECASE,
)
_DEEPEST_SCRIPT = 5


class Call(NamedTuple):
    """One simple command."""

    folder: str | None  # None if there is no telling
    words: Sequence[str]
    use: Use | None  # of a test runner that takes files
    in_script: bool  # of package.json

    @property
    def runner(self) -> str | None:
        return self.use.name.replace("py.test", "pytest") if self.use else None

    @property
    def arguments(self) -> Sequence[str]:
        """The words after the runner."""
        return self.use.arguments if self.use else ()

    @property
    def language(self) -> str | None:
        return self.use.tool.language if self.use else None

    @property
    def hides_runner(self) -> bool:
        """Whether a program that is not known may be starting a runner."""
        names = map(program_name, self.words)
        return self.use is None and any(name in TOOLS and TOOLS[name].language for name in names)

    def takes_files(self) -> bool:
        """Whether it is certain that {tests} is read as files. The user's own program is trusted to do so."""
        if self.use is None:
            return not (self.in_script or self.hides_runner)
        places = [index for index, word in enumerate(self.arguments) if word == PLACEHOLDER]
        return len(places) == " ".join(self.words).count(PLACEHOLDER) and all(map(self.use.takes_as_operand, places))

    def selectors(self, tests: Collection[str]) -> dict[str, set[str]] | None:
        """The runner's arguments that choose among the tests, each with those that it chooses. None if in doubt."""
        chosen = {}
        for index, (before, word) in enumerate(zip(["", *self.arguments], self.arguments, strict=False)):
            if word.startswith("-") or word == PLACEHOLDER or _VALUED_OPTION.fullmatch(before):
                continue
            if (matched := tests_at(join(self.folder or ".", word), tests)) or re.search(r"[*?]|\.\.\.$", word):
                if not (self.use and self.use.takes_as_operand(index)):
                    return None
                chosen[word] = matched
        return chosen

    def ignored(self, tests: Collection[str]) -> set[str]:
        paths = re.findall(r"\0--(?:ignore|exclude)[=\0]([^\0]+)", "\0".join(["", *self.arguments]))
        return {test for path in paths if "*" not in path for test in tests_at(join(self.folder or ".", path), tests)}


def tests_at(path: str, tests: Collection[str]) -> set[str]:
    """The tests that a path, a glob or a Go pattern covers, and maybe more: here `*` crosses folders."""
    try:
        globs = expand_braces(path.partition("::")[0].replace("**/", "*").removesuffix("...").rstrip("/") or ".")
    except GlobError:
        return set()
    return {test for test in tests for glob in globs if glob == "." or fnmatchcase(f"{join(test)}/", f"{glob}/*")}


def start_folder(tree: Tree, cwd: str) -> str | None:
    """Where a check's command starts; None if that is no folder inside the project."""
    return _moved(tree, ".", cwd)


def calls(tree: Tree, script: str, folder: str | None = ".") -> Iterator[Call]:
    """The simple commands of a script, with those of `sh -c` and of package.json's scripts in their place."""
    return _calls(tree, script, folder, in_script=False, depth=0)


def _calls(tree: Tree, script: str, folder: str | None, in_script: bool, depth: int) -> Iterator[Call]:
    if has_open_quote(script) or depth > _DEEPEST_SCRIPT:
        yield Call(None, [script], None, in_script)
        return
    enclosing: list[str | None] = []
    for command in simple_commands(script):
        words = command.words
        if words[:1] in (["cd"], ["pushd"], ["popd"]):
            folder = _moved(tree, folder, words[-1]) if len(words) > 1 else None
        elif words:
            own_folder, words = _with_own_folder(tree, folder, words)
            use = use_of(words)
            if use and use.inline_script is not None:
                yield from _calls(tree, use.arguments[use.inline_script], own_folder, in_script, depth + 1)
            elif use and own_folder and (body := _package_script(tree, own_folder, use)):
                yield from _calls(tree, body, own_folder, True, depth + 1)
            else:
                yield Call(own_folder, words, runner_of(words), in_script)
        if command.operator == "(":
            enclosing.append(folder)
        elif command.operator == ")" and enclosing:
            folder = enclosing.pop()


def _moved(tree: Tree, folder: str | None, to: str) -> str | None:
    if folder is None or (target := join(folder, to)).startswith(("/", "..")):
        return None
    return target if tree.is_folder(target) else None


def _with_own_folder(tree: Tree, folder: str | None, words: list[str]) -> tuple[str | None, list[str]]:
    """`npm --prefix web test` is `npm test`, in web."""
    if not any(word in _TAKES_FOLDER for word in words):
        return folder, words
    runner = runner_of(words)
    own = words[: min(len(words) - len(runner.arguments if runner else ()), [*words, "--"].index("--"))]
    options = [word.partition("=")[0] for word in own]
    if any(word in _PACKAGE_MANAGERS for word in own) and not _WORKSPACE_WORDS.isdisjoint(options):
        return None, words
    for index, word in enumerate(own):
        option, joined, value = word.partition("=")
        if option in _FOLDER_OPTIONS:
            moved = _moved(tree, folder, value if joined else "".join(words[index + 1 : index + 2]))
            return moved, words[:index] + words[index + (1 if joined else 2) :]
    return folder, words


def _package_script(tree: Tree, folder: str, use: Use) -> str | None:
    """The script of package.json that is run, with the arguments that reach it."""
    if use.name not in _PACKAGE_MANAGERS or not use.script_words or use.operands[0] in ("exec", "dlx", "x"):
        return None
    name, *arguments = use.script_words
    body = table(tree.json(join(folder, "package.json")), "scripts").get("test" if name == "t" else name)
    if not isinstance(body, str):
        return None
    dashes = [*arguments, "--"].index("--")
    # npm keeps for itself the options that come before a --.
    before = [word for word in arguments[:dashes] if use.name != "npm" or not word.startswith("-")]
    return f"{body} {shlex.join([*before, *arguments[dashes + 1 :]])}"
