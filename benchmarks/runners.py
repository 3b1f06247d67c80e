"""Running one spec in several ways, in turn, and measuring each."""

from __future__ import annotations

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

Checks = list[dict[str, Any]]

DASH, BUSYBOX, PYTHON, VERIFY = "verify.sh (dash)", "verify.sh (BusyBox)", "verify.py", "verifygen verify"
GAWK = "verify.sh (gawk)"
INTAKE, PREK, ALINT = "intake verify", "prek", "alint"
OURS = (DASH, BUSYBOX, PYTHON, VERIFY)

_UTILITIES = "awk cat cksum cp dd find grep head ls mkfifo mktemp mv od rm sleep sort tail touch tr wc yes".split()


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


class Runner(NamedTuple):
    argv: list[str | Path]
    path: str = os.environ["PATH"]


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on PATH; .ci/install says how to get it")


def measure(checks: Checks, project: Path, names: Sequence[str], rounds: int, **top_level: str) -> dict[str, Cost]:
    """Medians. The runners take turns, so that a change in the machine's load falls on all of them.

    A spec with a baseline gets one that holds all of today's findings.
    """
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "acceptance.yaml").write_text(json.dumps({"checks": checks, **top_level}))
        export = [program("verifygen"), "export", ".", "-f", "sh", "-f", "python"]
        subprocess.run(export, cwd=folder, check=True, capture_output=True)
        if "baseline" in top_level:
            update = [sys.executable, "verify.py", "-p", str(project), "--update-baseline"]
            subprocess.run(update, cwd=folder, check=True, capture_output=True)
        runners = {name: _runner(name, checks, folder, project) for name in names}
        costs: dict[str, list[Cost]] = {name: [] for name in names}
        for _ in range(rounds):
            verdicts = {}
            for name, runner in runners.items():
                cost, report = _run(runner, folder)
                costs[name].append(cost)
                if name not in (PREK, ALINT):
                    verdicts[name] = [result["passed"] for result in json.loads(report)["results"]]
            if len(set(map(tuple, verdicts.values()))) > 1:
                sys.exit(f"the verdicts differ, so the times mean nothing: {verdicts}")
    return {name: Cost(*map(statistics.median, zip(*each, strict=True))) for name, each in costs.items()}


def _runner(name: str, checks: Checks, folder: Path, project: Path) -> Runner:
    flags: list[str | Path] = ["-p", project, "-f", "json"]
    if awk := {DASH: "mawk", GAWK: "gawk"}.get(name):
        tools = {utility: awk if utility == "awk" else utility for utility in _UTILITIES}
        return Runner([program("dash"), "verify.sh", *flags], _links(folder / awk, tools))
    if name == BUSYBOX:
        tools = dict.fromkeys(_UTILITIES, "busybox")
        return Runner([program("busybox"), "sh", "verify.sh", *flags], _links(folder / "busybox", tools))
    if name == PYTHON:
        return Runner([sys.executable, "verify.py", *flags])
    if name == PREK:
        (folder / "hooks.yaml").write_text(
            json.dumps({"repos": [{"repo": "local", "hooks": list(map(_hook, checks))}]})
        )
        return Runner([program("prek"), "run", "--all-files", "--cd", project, "--config", folder / "hooks.yaml"])
    if name == ALINT:
        (folder / "alint.yml").write_text(json.dumps({"version": 1, "rules": alint_rules(checks)}))
        return Runner([program("alint"), "--config", folder / "alint.yml", "check", project])
    return Runner([program(name.split()[0]), "verify", ".", *flags])


def _hook(check: dict[str, Any]) -> dict[str, Any]:
    """A pattern_absent check as a pygrep hook of pre-commit. There a dot also matches a line feed."""
    files = "^" + re.escape(check["glob"].partition("*")[0]) + r".*\.py$"
    settings = {"language": "pygrep", "args": ["-i", "--multiline"], "files": files}
    return {"id": check["id"], "name": check["id"], "entry": "|".join(check["patterns"]), **settings}


def alint_rules(checks: Checks) -> Checks:
    """pattern_absent checks as rules of alint, less those with a lookahead or a backreference, which it lacks."""
    rules = []
    for check in checks:
        pattern = "|".join(check["patterns"])
        common = {"id": check["id"].replace("_", "-"), "level": "error", "paths": check["glob"]}
        if too_many := re.fullmatch(r"\\A\(\?:\[\^\\n\]\*\\n\)\{(\d+)\}", pattern):
            rules.append({**common, "kind": "file_max_lines", "max_lines": int(too_many[1]) - 1})
        elif not re.search(r"\(\?[=!]|\\1", pattern):
            rules.append(
                {**common, "kind": "file_content_forbidden", "pattern": "(?i)" + pattern.replace(r"\Z", r"\z")}
            )
    return rules


def _links(folder: Path, programs: dict[str, str]) -> str:
    folder.mkdir()
    for name, target in {**programs, "git": "git"}.items():
        (folder / name).symlink_to(program(target))
    return str(folder)


def _run(runner: Runner, folder: Path) -> tuple[Cost, bytes]:
    # Bytecode is cached, as it is in an installed package.
    environment = {**os.environ, "PATH": runner.path, "PYTHONDONTWRITEBYTECODE": "", "CI": ""}
    environment["PREK_HOME"] = str(folder / "prek")
    # A child of this process would count our memory as its own, so GNU time stands between.
    argv = [program("time"), "--quiet", "--format=%M", "--output=peak", *runner.argv]
    began = time.perf_counter()
    done = subprocess.run(argv, cwd=folder, env=environment, capture_output=True)
    seconds = time.perf_counter() - began
    if done.returncode not in (0, 1):
        sys.exit(f"{runner.argv} exited {done.returncode}: {done.stderr.decode(errors='replace')}")
    return Cost(seconds, int((folder / "peak").read_text()) / 1024), done.stdout
