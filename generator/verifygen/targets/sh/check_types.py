"""The table of check types, as verify.sh is handed it."""

from __future__ import annotations

from verifygen.runtime.check_types import CHECK_TYPES
from verifygen.targets.sh.sentences import awk_string


def tables() -> dict[str, str]:
    """Files for the scratch folder, the same for every spec."""
    lines = []
    for name, check_type in CHECK_TYPES.items():
        if check_type.finding:
            lines.append(f'\tFINDING_SENTENCE["{name}"] = {awk_string(check_type.finding)}\n')
            lines.append(f'\tFINDING_HEADING["{name}"] = {awk_string(check_type.heading)}\n')
            lines.append(f'\tUSES_BASELINE["{name}"] = {check_type.uses_baseline:d}\n')
    heading = "# For each type of check on files: how its findings are worded, and whether the baseline can know them."
    return {"check_types.awk": f"{heading}\n\nBEGIN {{\n{''.join(lines)}}}"}
