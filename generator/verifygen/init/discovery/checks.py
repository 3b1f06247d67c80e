"""The checks for the tools that were found."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from verifygen.init.discovery.tool import ProjectTool
from verifygen.spec.model import CheckSpec

_TITLES = {"test": "Tests pass", "lint": "Lint is clean", "typecheck": "Types check", "build": "The build succeeds"}
_IDS = {"test": "tests", "lint": "lint", "typecheck": "types", "build": "build"}
_TEST_ADVICE = "Fix the code until every test passes. Skipping or removing a test does not count."


def tool_checks(tools: Sequence[ProjectTool]) -> list[CheckSpec]:
    checks = []
    taken: Counter[str] = Counter()
    for tool in tools:
        same_kind = [other for other in tools if other.kind == tool.kind]
        words = [_IDS[tool.kind]]
        if len(same_kind) > 1 and tool.folder != ".":
            words.append(tool.folder)
        if sum(other.folder == tool.folder for other in same_kind) > 1:
            words.append(tool.name.split()[0])
        check_id = re.sub(r"[^a-z0-9]+", "-", " ".join(words).lower()).strip("-")
        taken[check_id] += 1
        place = "" if tool.folder == "." else f" in {tool.folder}"
        program = next(word for word in tool.command.split() if "=" not in word)
        checks.append(
            CheckSpec(
                id=check_id if taken[check_id] == 1 else f"{check_id}-{taken[check_id]}",
                name=f"{_TITLES[tool.kind]} ({tool.name}{place})",
                type="command",
                kind=tool.kind,
                description=_TEST_ADVICE if tool.kind == "test" else "",
                cwd="" if tool.folder == "." else tool.folder,
                command=tool.command,
                targeted=tool.targeted,
                requires=() if program == "sh" or "/" in program else (program,),
            )
        )
    return checks
