"""The specs that are timed, and the trees that they run on."""

from __future__ import annotations

import re
import subprocess
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import quote

from benchmarks.runners import Checks


def pattern_checks(check_type: str, patterns: Iterable[str], glob: str = "src/**/*.py") -> Checks:
    return [
        {"id": f"{check_type}-{number}", "type": check_type, "glob": glob, "patterns": [pattern]}
        for number, pattern in enumerate(patterns)
    ]


def commands(count: int) -> Checks:
    return [{"id": f"command-{number}", "command": f"echo {number}"} for number in range(count)]


RULES = pattern_checks(
    "pattern_absent",
    [
        r"\b(AKIA|ASIA)[0-9A-Z]{16}\b",
        r"\bgh[opsu]_[0-9A-Za-z]{36}\b",
        r"\bsk_live_[0-9a-z]{24}",
        r"secret_key\s*=\s*['\"]\w{20,}",
        r"BEGIN OPENSSH PRIVATE KEY",
        r"(?m)^>{7} \w",
        r"\bpudb\.set_trace\(",
        r"(?m)^\s*import\s+(numpy|pandas)\b",
        r"httpx\.\w+\([^)]*verify\s*=\s*False",
        r"\bmark_safe\((?!['\"])",
    ],
)

SPECS: dict[str, Checks] = {
    "Four small checks": [
        *commands(1),
        {"id": "layout", "type": "files_exist", "paths": ["src/abc.py", "src/html/parser.py"]},
        *pattern_checks("pattern_present", ["__all__|class "], "src/html/*.py"),
        *pattern_checks("pattern_absent", [r"token\s*=\s*['\"]\w+"], "src/html/*.py"),
    ],
    "Ten rules": RULES,
    "Two rules with no rare word": pattern_checks(
        "pattern_absent", [r"\breturn\s+\w+\s*=\s*\d{8}", r"\b[h-z]{6}\d{6}[h-z]{8}\b"]
    ),
    "Four rules of hygiene": pattern_checks(
        "pattern_absent", [r"[^\n]\Z", r"\n{2}\Z", r"(?m)[\t ]$", r"(?m)^(<{7}|={7}$|>{7}) \w"]
    ),
    "Six rules of layout": pattern_checks(
        "pattern_absent",
        [r"\n{8}", r"(?m)^[^\n]{1500}", " {180}", r"\(\n\n\n+ *\)", r"\n\n\n\n *\]\n", r"[\x01-\x06\x10-\x19]"],
    ),
    "No file over 25,000 lines": pattern_checks("pattern_absent", [r"\A(?:[^\n]*\n){25001}"]),
    "Three headers in every file": pattern_checks(
        "pattern_present", [r"Copyright \d{4}", r"(?m)^# Licen[cs]e:\s*\S+", "PSF|BSD"]
    ),
    "200 commands": commands(200),
}

# No filter helps here, so every character goes through the matcher.
UNFILTERED = pattern_checks("pattern_absent", [r"\b(\w+) \1 \1 \1 \1\b"], "src/email/**/*.py")


TOKEN = "made/up+0123456789abcdefghijklmnopqrstuv"
LEAKING = [{"id": "leaking", "command": "cat line", "env": {"API_TOKEN": TOKEN}}]


def leaking_line(root: Path, megabytes: int) -> Path:
    """`line` has no line break. Each kilobyte of it holds the token twice, once escaped."""
    kilobyte = f'{{"url": "/?token={quote(TOKEN, safe="")}", "text": "a\\n{TOKEN}"}}'.ljust(1000, "x")
    _write(root / "line", kilobyte.encode() * 1000 * megabytes)
    return root


def accented(text: bytes) -> bytes:
    return ("# Versión española\n".encode() + text.replace(b"# ", "# é".encode())).replace(b"\n", b"\r\n")


def standard_library(root: Path, save: Callable[[bytes], bytes] = bytes) -> Path:
    """This Python's own sources, each tidied and under a licence header, in a git repository."""
    library = Path(sysconfig.get_path("stdlib"))
    for source in library.rglob("*.py"):
        if (path := source.relative_to(library)).parts[0] != "site-packages":
            text = re.sub(rb"[ \t]+(?=\r?\n)", b"", b"# Copyright 2001\n# Licence: PSF\n" + source.read_bytes())
            _write(root / "src" / path, save(text.rstrip() + b"\n"))
    return under_git(root)


def under_git(root: Path) -> Path:
    for step in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *step], cwd=root, check=True, capture_output=True)
    return root


def indebted_tree(root: Path, files: int, findings_each: int) -> Path:
    """Each line is a different finding for `print\\(`."""
    for number in range(files):
        lines = (f"    print(total_{number} + {line})\n" for line in range(findings_each))
        _write(root / "src" / f"{number}.py", "".join(lines).encode())
    return root


def junit_results(root: Path, cases: int) -> Path:
    """With the results of so many passing tests in `recorded`."""
    lines = (f'<testcase classname="shop.test_{n // 50}" name="test_case_{n}" time="0.001"/>\n' for n in range(cases))
    _write(root / "recorded", f"<testsuite>\n{''.join(lines)}</testsuite>\n".encode())
    return root


def made_up_tree(root: Path, files: int, lines: int, statements_per_line: int = 1, folder: str = "src") -> Path:
    """Each file ends in a finding, so that no filter can drop it and the matcher has to get there."""
    line = b"total = total + price * count; " * statements_per_line + b"\n"
    for number in range(files):
        _write(root / folder / str(number // 100) / f"{number}.py", line * lines + b"pudb.set_trace()\n")
    return root


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
