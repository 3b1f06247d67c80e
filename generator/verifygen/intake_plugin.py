"""Serves `intake export -f generic`, unless VERIFYGEN_INTAKE=off.

intake registers a `generic` exporter too, and keeps whichever of the two Python lists first, which is luck.
It imports both, though. So importing this module also gives intake's class our `export` method.
"""

from __future__ import annotations

import importlib
import os
import sys
from pathlib import Path


class GenericExporter:
    def export(self, spec_dir: str, output_dir: str) -> list[str]:
        # Imported here because intake answers a failure at import by using its own exporter.
        from verifygen.errors import CannotRun

        try:
            return [str(path) for path in _export(Path(spec_dir), Path(output_dir))]
        except CannotRun as error:
            # intake would print the message as Rich markup, and crash on a pattern such as [/x].
            print(f"verifygen: {error}", file=sys.stderr)
            raise CannotRun("verifygen wrote nothing, for the reason above") from None


def _export(spec_folder: Path, folder: Path) -> list[Path]:
    from verifygen.spec.loader import FILE_NAMES
    from verifygen.targets.exporting import load_export, write_export, write_without_verifier

    if spec_folder.is_dir() and not any(os.path.lexists(spec_folder / name) for name in FILE_NAMES):
        # intake's quick mode writes no checks.
        print(f"verifygen: {spec_folder} has no acceptance.yaml, so there is no verify.sh", file=sys.stderr)
        return write_without_verifier(spec_folder, folder)
    return write_export(load_export(spec_folder, folder), ["generic"])


def _settle_which_exporter_serves() -> None:
    try:
        intakes = importlib.import_module("intake.export.generic")
    except ImportError:
        return
    if os.environ.get("VERIFYGEN_INTAKE", "").strip().lower() in ("off", "0", "false", "no"):
        globals()["GenericExporter"] = intakes.GenericExporter
    else:
        intakes.GenericExporter.export = GenericExporter.export


_settle_which_exporter_serves()
