"""The types of check. The loader, the schema, both linkers and the reports all follow this table.

A type that looks at files also needs its verdict in each runtime: a function in `VERDICTS` of files/checks.py, and an
awk program of the type's name in sh/manifest.toml. A run that lacks one exits 2.
"""

from typing import NamedTuple, Tuple

from verifygen.runtime.model import Check


class CheckType(NamedTuple):
    family: str  # command, manual, paths (it looks at names) or patterns (it searches files)
    fields: str = ""  # the keys that it takes beside those of every check
    required: Tuple[str, ...] = ()  # a check must fill one key of each of these
    finding: str = ""  # the sentence for one finding
    heading: str = ""  # above its findings
    uses_baseline: bool = True
    matches_folders: bool = False  # whether its globs do


_PATTERN_FIELDS = "paths glob exclude files patterns case_sensitive allow_empty skip_binary raw examples"

CHECK_TYPES = {
    "command": CheckType(
        "command",
        fields="command targeted cwd env output_present output_absent case_sensitive results min_tests may_skip"
        " glob exclude files skip_binary allow_empty",
        required=("command",),
    ),
    "files_exist": CheckType(
        "paths",
        fields="paths glob exclude files for_each allow_empty",
        required=("paths glob",),
        finding="Missing: {place}",
        heading="Missing:",
        uses_baseline=False,
    ),
    "files_absent": CheckType(
        "paths",
        fields="paths glob exclude files larger_than path_patterns case_sensitive",
        required=("paths glob",),
        finding="Must not exist: {place}",
        heading="Must not exist:",
        matches_folders=True,
    ),
    "pattern_present": CheckType(
        "patterns",
        fields=f"{_PATTERN_FIELDS} match",
        required=("glob paths", "patterns"),
        finding="Pattern '{pattern}' not found in {place}",
        heading="Pattern not found: {pattern}",
    ),
    "pattern_absent": CheckType(
        "patterns",
        fields=f"{_PATTERN_FIELDS} allow show_lines",
        required=("glob paths", "patterns"),
        finding="Forbidden pattern '{pattern}' found in {place}",
        heading="Forbidden pattern found: {pattern}",
    ),
    "manual": CheckType("manual", uses_baseline=False),
}
# A check with one of these fields has a verdict of that name, in place of its type's.
VERDICT_FIELDS = ("for_each", "path_patterns")


def uses_baseline(check: Check) -> bool:
    """A missing path is never accepted, but a file that lacks its companion may be."""
    return CHECK_TYPES[check.type].uses_baseline or check.for_each


def verdict_name(check: Check) -> str:
    """Which function, or awk program, decides the check. verify.sh has this in tasks.awk."""
    return next((field for field in VERDICT_FIELDS if getattr(check, field)), check.type)
