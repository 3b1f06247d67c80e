"""On Windows: finding programs, and a command line for a command that was written for sh."""

import errno
import os
import re
import shlex
from typing import Iterator, List, Optional

from verifygen.runtime.commands.sentences import SAY_NEEDS_SH, SAY_NO_SUCH_PROGRAM, SAY_NOT_FOR_BATCH_FILE
from verifygen.runtime.host_interface import Environment, Launch, NeedsShell

_COMMAND_VARIABLE = "VERIFYGEN_COMMAND"
_BATCH_ENDINGS = (".bat", ".cmd")
# A command can run without sh if it has only ordinary characters, and quotes with nothing to expand.
_PLAIN_PIECE = r"""[^ \t\n'"\\|&;<>()$`*?\[{]|'[^']*'|"(?:[^"\\$`]|\\[^$`\n])*"|\\[^\n]"""
_PLAIN_WORD = rf"(?![#~])(?:{_PLAIN_PIECE})+"
_PLAIN_COMMAND = rf"[ \t\n]*(?![A-Za-z_]\w*=){_PLAIN_WORD}(?:[ \t]+{_PLAIN_WORD})*[ \t\n]*"
_SHELL_WORDS = (
    "! . : alias case cd command echo eval exec exit export false for if kill printf pwd read set source test time "
    "trap true type ulimit umask unset until wait while"
)


def find_windows_program(name: str, folder: str, environment: Environment) -> Optional[str]:
    """Search PATH, trying each ending in PATHEXT. Like sh, and unlike cmd, this skips the current folder."""
    endings = [ending for ending in (environment.get("PATHEXT") or ".COM;.EXE;.BAT;.CMD").lower().split(";") if ending]
    names = [name] if name.lower().endswith(tuple(endings)) else [name + ending for ending in endings]
    return next(_files_on_path(names, folder, environment), None)


def find_sh_script(name: str, folder: str, environment: Environment) -> Optional[str]:
    """A file on PATH that starts with #!, which sh can run whatever its name."""
    for place in _files_on_path([name], folder, environment):
        try:
            with open(place, "rb") as file:
                if file.read(2) == b"#!":
                    return place
        except OSError:
            continue
    return None


def _files_on_path(names: List[str], folder: str, environment: Environment) -> Iterator[str]:
    entries = [""] if os.path.dirname(names[0]) else filter(None, environment.get("PATH", "").split(";"))
    places = (os.path.join(folder, entry.strip('"'), name) for entry in entries for name in names)
    return map(os.path.normpath, filter(os.path.isfile, places))


def find_sh(folder: str, environment: Environment) -> Optional[str]:
    """The sh on PATH, or else that of Git for Windows, which puts its own utilities on PATH as it starts."""
    if on_path := next(_files_on_path(["sh.exe"], folder, environment), None):
        return on_path
    # git.exe is in cmd, bin or mingw64/bin.
    roots = [os.path.join(git, up) for git in _files_on_path(["git.exe"], folder, environment) for up in _UP_TO_ROOT]
    roots += [os.path.join(environment[name], below) for name, below in _GIT_HOMES if environment.get(name)]
    return next(filter(os.path.isfile, (os.path.normpath(os.path.join(root, "bin/sh.exe")) for root in roots)), None)


_UP_TO_ROOT = ("../..", "../../..")
_GIT_HOMES = (("PROGRAMW6432", "Git"), ("PROGRAMFILES", "Git"), ("LOCALAPPDATA", "Programs/Git"))


def launch_under_sh(sh: str, command: str, environment: Environment) -> Launch:
    """Each sh for Windows splits its command line by rules of its own, so the command travels in a variable."""
    script = f'eval "unset {_COMMAND_VARIABLE}; ${_COMMAND_VARIABLE}"'
    return Launch([sh, "-c", script], {**environment, _COMMAND_VARIABLE: command})


def launch_directly(command: str, folder: str, environment: Environment) -> Launch:
    if not re.fullmatch(_PLAIN_COMMAND, command):
        raise NeedsShell(SAY_NEEDS_SH)
    name, *arguments = shlex.split(command)
    program = find_windows_program(name, folder, environment)
    if program is None and (name in _SHELL_WORDS.split() or find_sh_script(name, folder, environment)):
        raise NeedsShell(SAY_NEEDS_SH)
    if program is None:
        raise FileNotFoundError(errno.ENOENT, SAY_NO_SUCH_PROGRAM.format(program=name))
    if not program.lower().endswith(_BATCH_ENDINGS):
        return Launch([program, *arguments], environment)
    if re.search("[%\r\n]", "".join([program, *arguments])):
        raise NeedsShell(SAY_NOT_FOR_BATCH_FILE.format(program=name))
    return _launch_batch_file([program, *arguments], environment)


def _launch_batch_file(words: List[str], environment: Environment) -> Launch:
    """cmd parses the line once, and again at each %* in the file. Quotes protect all but % and line breaks."""
    line = " ".join(map(_quoted_for_batch_file, words))
    cmd = os.path.join(environment.get("SYSTEMROOT") or "C:\\Windows", "System32", "cmd.exe")
    return Launch(f'"{cmd}" /d /v:off /s /c "{line}"', environment)


def _quoted_for_batch_file(word: str) -> str:
    """A quote is doubled: cmd then stays in quoted mode, and the program reads the pair as one quote."""
    if re.fullmatch(r"[A-Za-z0-9_./:@+-]+", word):
        return word
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'
