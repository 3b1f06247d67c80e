"""verify.mk: a target for each check, which runs a committed verify.sh, or a copy in the makefile's comments."""

from __future__ import annotations

import re
from collections.abc import Iterable

from verifygen.targets import sh
from verifygen.targets.base import Export, OutputFile, header, origin, render, shell_source
from verifygen.targets.carrying import checksum_function
from verifygen.targets.quoting import comment_text, make_recipe_word, sh_printable_word, sh_word
from verifygen.targets.sh.checksum import checksum

# ASCII characters that GNU make, BSD make or a shell may read as syntax. comment_text replaces the other unsafe ones.
_NOT_IN_A_TARGET = re.compile(r"[^A-Za-z0-9_./+@\-\u00a1-\U0010ffff]+")
_LONGEST_NAME = 60  # make looks for a file of a target's name, and 60 characters are at most 240 bytes


def files(export: Export) -> list[OutputFile]:
    path, stem = f"{export.stem}.mk", export.stem
    targets = {f"{stem}-{name}": check_id for check_id, name in target_names(c.id for c in export.plan.checks).items()}
    template, values = _thin(stem, targets) if export.thin else _standalone(export, path, targets)
    text = render(template, header=header(export, "make", path), stem=stem, thin=export.thin, **values)
    return [OutputFile(path, text.encode())]


def _thin(stem: str, targets: dict[str, str]) -> tuple[str, dict[str, object]]:
    renamed = {target: _id_word(check_id) for target, check_id in targets.items() if target != f"{stem}-{check_id}"}
    return "make/thin.mk.j2", {
        "launcher": _one_line_script(shell_source("make/launch_thin.sh")),
        "plain_targets": [target for target in targets if target not in renamed],
        "renamed": renamed,
    }


def _one_line_script(script: str) -> str:
    """As a word of a recipe. It has no line feeds there, so comments go and each command gets a semicolon."""
    lines = [line for line in script.split("\n") if line and not line.lstrip().startswith("#")]
    return make_recipe_word("\n".join(line if line.endswith("{") else f"{line};" for line in lines))


def _id_word(check_id: str) -> str:
    """For a recipe. The two makes disagree on # and \\ there, so printf writes any unusual id from octal escapes."""
    if re.fullmatch(r"[A-Za-z0-9_ .,:/+@=()-]+", check_id):
        return sh_word(check_id)
    octal = "".join(f"\\{byte:03o}" for byte in check_id.encode("utf-8", "surrogatepass"))
    return f"""\"$$(printf '{octal}')\""""


def _standalone(export: Export, path: str, targets: dict[str, str]) -> tuple[str, dict[str, object]]:
    stem = export.stem
    script = sh.script(export.plan, "# From here on, this is verify.sh.", path, origin(export, "make", path))
    titles = {check.id: check.name for check in reversed(export.plan.checks)}
    width = max(map(len, targets))
    program = render(
        "make/program.sh.j2",
        stem=stem,
        ids={target: sh_printable_word(check_id) for target, check_id in targets.items()},
        listing=[
            comment_text(f"{target:{width}}  {_title(id_, titles[id_], target == f'{stem}-{id_}')}")
            for target, id_ in targets.items()
        ],
        prepare=shell_source("make/prepare.sh"),
        script=script.removeprefix("#!/bin/sh\n").rstrip("\n"),
    )
    return "make/verify.mk.j2", {
        "targets": [stem, f"{stem}-list", *targets],
        "launcher": _one_line_script(checksum_function() + "\n" + shell_source("make/launch.sh")),
        "checksum": checksum(program),
        "program": re.sub(r"(?m)^(?!\Z)", "#|", program).rstrip("\n"),
    }


def _title(check_id: str, name: str, id_is_in_target: bool) -> str:
    return name if id_is_in_target or name == check_id else f"{check_id}: {name}"


def target_names(ids: Iterable[str]) -> dict[str, str]:
    """For each id, what follows `verify-`. Ids that are valid names keep them, and the others avoid those names."""
    wanted_names = {check_id: _valid_name(check_id) for check_id in ids}
    names = {check_id: name for check_id, name in wanted_names.items() if name == check_id != "list"}
    taken = {"list", *names}
    tries: dict[str, int] = {}
    for check_id, wanted in wanted_names.items():
        name = wanted
        while check_id not in names and name in taken:
            tries[wanted] = tries.get(wanted, 1) + 1
            name = f"{wanted}-{tries[wanted]}"
        taken.add(names.setdefault(check_id, name))
    return {check_id: names[check_id] for check_id in wanted_names}


def _valid_name(check_id: str) -> str:
    return "-".join(filter(None, _NOT_IN_A_TARGET.split(comment_text(check_id))))[:_LONGEST_NAME] or "check"
