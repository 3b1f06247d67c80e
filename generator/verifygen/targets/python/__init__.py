"""verify.py: the checks and their compiled forms as literals, and the part of the runtime that they use."""

from __future__ import annotations

from typing import Any

from verifygen import __version__
from verifygen.plan.features import features_of
from verifygen.runtime.model import Check, Glob, Pattern, Plan
from verifygen.runtime.sections import script_checksum
from verifygen.targets.base import Export, OutputFile, header, licence_notice, origin, regeneration, render
from verifygen.targets.python.linker import link
from verifygen.targets.python.literals import literal, without_defaults
from verifygen.targets.quoting import python_literal
from verifygen.targets.typed import derived_fields, typed_fields

_TYPED_SETTINGS = ("name", "timeout", "baseline", "mask", "shared")
_CHECKSUM = "\nCHECKSUM = "


def files(export: Export) -> list[OutputFile]:
    path = f"{export.stem}.py"
    features = features_of(export.plan)
    plan = export.plan._replace(
        rule_files=(*export.plan.rule_files, path), build_files=export.plan.build_files if "when" in features else ()
    )
    sections = _sections(plan, origin(export, "python", path))
    command = regeneration(export, "python", path)
    entry_point = f"main(VerifierSections(SECTIONS, globals(), {python_literal(command)}))"
    text = render(
        "python/verify.py.j2",
        header=header(export, "python", path),
        damaged=python_literal(f"verify: this file is cut off or was edited; in its folder, run: {command}"),
        sections=sections.rstrip("\n"),
        version=__version__,
        notice=licence_notice(),
        runtime=link(features, callers=sections + entry_point),
        entry_point=entry_point,
    )
    text = text.replace(f"{_CHECKSUM}0", f"{_CHECKSUM}{script_checksum(text.encode())}", 1)
    return [OutputFile(path, text.encode(), executable=True)]


def _sections(plan: Plan, exported_from: object) -> str:
    """The first two sections of verify.py: the checks as typed, and their compiled forms."""
    settings = without_defaults(plan)
    del settings["checks"], settings["digest"]
    return render(
        "python/sections.py.j2",
        settings=literal({name: _as_typed(settings[name]) for name in _TYPED_SETTINGS if name in settings}, 0),
        checks=literal(list(map(_typed_check, plan.checks)), 0),
        compiled_settings=literal(
            {name: v for name, v in settings.items() if name not in _TYPED_SETTINGS or _is_compiled(v)}, 0
        ),
        compiled_checks=literal(list(map(_compiled_check, plan.checks)), 0),
        digest=plan.digest,
        origin=literal(exported_from, 0),
    )


def _typed_check(check: Check) -> dict[str, Any]:
    return {"id": check.id, "type": check.type} | {name: _as_typed(v) for name, v in typed_fields(check).items()}


def _compiled_check(check: Check) -> dict[str, Any]:
    compiled = {name: value for name, value in typed_fields(check).items() if _is_compiled(value)}
    return {"id": check.id} | derived_fields(check) | compiled


def _is_compiled(value: Any) -> bool:
    return isinstance(value, tuple) and any(isinstance(item, Glob | Pattern) for item in value)


def _as_typed(value: Any) -> Any:
    if isinstance(value, Glob | Pattern):
        return value.text
    return list(map(_as_typed, value)) if isinstance(value, tuple) else value
