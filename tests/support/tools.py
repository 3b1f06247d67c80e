"""Finding the programs that tests run, and running verifygen as a user would."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache

import pytest

NOT_INSTALLED = " is not installed"
_CANNOT_START = (126, 127)


@cache
def _find(name):
    """A program counts only if it runs. A version manager's shim may not, or only with the whole PATH."""
    path = shutil.which(name)
    if path is None:
        return None
    if re.fullmatch(r"python[\d.]*", name):
        asked = _try(path, "-c", "import sys; print(sys.executable)")
        return asked.stdout.strip() if asked.returncode == 0 else None
    return None if _is_script(path) and _try(path, "--version").returncode in _CANNOT_START else path


def _is_script(path):
    with open(path, "rb") as file:
        return file.read(2) == b"#!"


def _try(*argv):
    try:
        return call(argv)
    except OSError:
        return subprocess.CompletedProcess(argv, _CANNOT_START[0], "")


def tool(name):
    """The path of a program. Without it the test is skipped, except in CI, where it fails."""
    path = _find(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name}{NOT_INSTALLED}")
    return path


def call(argv, cwd=None, env=None, timeout=120, **options):
    """Run to the end with captured text output, outside any CI run that the tests may be part of."""
    outside = {name: value for name, value in os.environ.items() if not name.startswith("GITHUB_") and name != "CI"}
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run(
        [os.fspath(word) for word in argv],
        cwd=cwd,
        env={**outside, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        **options,
    )


def verifygen(*args, **options):
    return call([sys.executable, "-m", "verifygen", *args], **options)


def git(folder, *args):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return call([tool("git"), *identity, *args], cwd=folder, check=True).stdout


def write_files(root, files):
    """Lay out {name: content}. Content is text, bytes, or one of {hex, link, folder, fifo, repeat}."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif "hex" in content:
            path.write_bytes(bytes.fromhex(content["hex"]))
        elif "repeat" in content:
            path.write_bytes((content["repeat"] * content["times"] + content.get("then", "")).encode())
        elif "link" in content:
            path.symlink_to(content["link"])
        elif "fifo" in content:
            os.mkfifo(path)
        else:
            path.mkdir()
    return root
