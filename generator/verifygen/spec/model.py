"""A spec as its author wrote it, after validation. Each field is declared here and nowhere else.

Which types of check take a field is in runtime/check_types.py.
The loader and the JSON Schema follow the declarations. A field that the runtime's `Check` has too is lowered into it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, NamedTuple

from yaml import Node

from verifygen.spec.diagnostics import Diagnostic
from verifygen.spec.fields import KINDS, TYPES, Field, Shape, table, table_of
from verifygen.spec.source import Source, Span

Texts = tuple[str, ...]

# A check that leaves one of these at None takes the top level's value.
_FILES = Field(
    Shape.CHOICE,
    "Which files `glob` sees: all (the default), or git: those that git tracks or does not ignore.",
    choices=("all", "git"),
    needs="glob",
)
_SKIP_BINARY = Field(Shape.BOOLEAN, "Leave out files with a NUL in the first 8,000 bytes.", needs="glob")
_SHOW_LINES = Field(Shape.BOOLEAN, "Print the line of each finding. Defaults to false.")


@dataclass(frozen=True)
class Examples:
    found: Annotated[Texts, Field(Shape.SAMPLES, "Texts that some pattern must find.")] = ()
    not_found: Annotated[Texts, Field(Shape.SAMPLES, "Texts that no pattern may find.")] = ()


@dataclass(frozen=True)
class CheckSpec:
    id: Annotated[str, Field(Shape.LABEL, "Names the check in reports, `needs` and `--only`.")]
    name: Annotated[str, Field(Shape.LABEL, "The title in reports. Defaults to the id.")]
    type: Annotated[str, Field(Shape.CHOICE, "What the check does. Defaults to command.", choices=TYPES)]
    required: Annotated[bool, Field(Shape.BOOLEAN, "Whether a failure fails the run. Defaults to true.")] = True
    tags: Annotated[Texts, Field(Shape.TAGS, "Labels for `--tags` and `--skip-tags`.")] = ()
    description: Annotated[str, Field(Shape.LABEL, "Why it matters and what to do. Shown when it does not pass.")] = ""
    kind: Annotated[
        str | None, Field(Shape.CHOICE, "What sort of evidence it gives. Inferred from the command.", choices=KINDS)
    ] = None
    timeout: Annotated[float | None, Field(Shape.SECONDS, "Seconds after which the check is stopped and fails.")] = None
    requires: Annotated[Texts, Field(Shape.NAMES, "Programs and $VARIABLES without which the check is blocked.")] = ()
    needs: Annotated[Texts, Field(Shape.NAMES, "Ids of checks that run first and must pass.")] = ()
    when: Annotated[Texts, Field(Shape.GLOBS, "Under `--changed`, run only if a changed file matches one.")] = ()
    command: Annotated[str | None, Field(Shape.TEXT, "Run by /bin/sh. Passes on exit 0.")] = None
    targeted: Annotated[
        str | None, Field(Shape.TEXT, "The command for `--changed` runs, with {tests} for the tests to run.")
    ] = None
    output_present: Annotated[Texts, Field(Shape.PATTERNS, "Regexes that the output must hold.")] = ()
    output_absent: Annotated[Texts, Field(Shape.PATTERNS, "Regexes that the output must not hold.")] = ()
    # On a pattern check, the loader moves them to `glob`.
    paths: Annotated[Texts, Field(Shape.PATHS, "Literal paths. On a pattern check, as `glob`.")] = ()
    glob: Annotated[
        Texts, Field(Shape.GLOBS, "The files to look at, from the project. A command gets them as {files}.")
    ] = ()
    exclude: Annotated[Texts, Field(Shape.GLOBS, "Files and folders to leave out of `glob`.")] = ()
    patterns: Annotated[
        Texts, Field(Shape.PATTERNS, "Python regexes to search whole files for.", takes_hints=True)
    ] = ()
    allow: Annotated[Texts, Field(Shape.PATTERNS, "Regexes. Drops a finding whose line matches one.")] = ()
    allow_empty: Annotated[bool, Field(Shape.BOOLEAN, "Pass when no file matches.", needs="glob")] = False
    match_any: Annotated[
        bool,
        Field(
            Shape.CHOICE,
            "Whether each pattern must be in all files (the default) or in any.",
            choices=("all", "any"),
            key="match",
        ),
    ] = False
    case_sensitive: Annotated[bool, Field(Shape.BOOLEAN, "Whether regexes mind case. Defaults to false.")] = False
    lint_ignore: Annotated[Texts, Field(Shape.TAGS, "Names of warnings to silence for this check.")] = ()
    cwd: Annotated[str, Field(Shape.PATH, "The command's folder, from the project's.")] = ""
    env: Annotated[
        tuple[tuple[str, str], ...],
        Field(Shape.ENVIRONMENT, "Further variables for the command, taken literally."),
    ] = ()
    results: Annotated[Texts, Field(Shape.GLOBS, "JUnit XML files that the command writes, from the project.")] = ()
    min_tests: Annotated[int, Field(Shape.COUNT, "So many tests must be seen to pass.")] = 0
    may_skip: Annotated[Texts, Field(Shape.PATTERNS, "Regexes for known tests that need not run.")] = ()
    files: Annotated[str | None, _FILES] = None
    skip_binary: Annotated[bool | None, _SKIP_BINARY] = None
    show_lines: Annotated[bool | None, _SHOW_LINES] = None
    raw: Annotated[bool, Field(Shape.BOOLEAN, "Search bytes as they are, with CR and BOM.")] = False
    examples: Annotated[Examples, Field(Shape.SECTION, "Texts that prove that the patterns work.")] = Examples()
    larger_than: Annotated[
        int | None, Field(Shape.SIZE, "Only files over this size count, as in 500 kB.", needs="glob")
    ] = None
    path_patterns: Annotated[
        Texts, Field(Shape.PATTERNS, "Regexes. Only paths in which one is found count.", needs="glob", takes_hints=True)
    ] = ()
    # The loader copies them to `glob`.
    for_each: Annotated[
        Texts, Field(Shape.GLOBS, "Globs. For each file, `paths` must exist, with {dir}, {name} and {stem} filled in.")
    ] = ()
    hints: tuple[tuple[str, str], ...] = ()  # for each pattern that has one, its text and its hint
    default_timeout: float | None = None  # the top-level `timeout` of the included file that it comes from

    def uses(self, declared: Field) -> bool:
        return self.type in declared.types and (not declared.needs or bool(getattr(self, declared.needs)))


class SpecFile(NamedTuple):
    """The spec's own file, or one that it includes."""

    path: Path
    source: Source
    includes: dict[Span, Path]  # by where each item of its `include` was typed, the `path` of that file


@dataclass(frozen=True)
class Spec:
    name: Annotated[str, Field(Shape.LABEL, "The spec's name in reports. Defaults to its folder's.")]
    path: Path  # the YAML file
    checks: Annotated[tuple[CheckSpec, ...], Field(Shape.SECTION, "The checks, in the order in which they run.")]
    timeout: Annotated[float | None, Field(Shape.SECONDS, "Seconds for each check without a timeout.")] = None
    exclude: Annotated[Texts, Field(Shape.GLOBS, "Files and folders to leave out of every check's `glob`.")] = ()
    shared: Annotated[Texts, Field(Shape.GLOBS, "Globs of files whose change widens a `--changed` run.")] = ()
    # Settings for the CI targets, by canonical key. They stay YAML nodes, free of aliases and merge keys,
    # so that a target can write them back as they were typed.
    github: Annotated[Mapping[str, Node], Field(Shape.SECTION, "Settings for the GitHub Actions workflow.")] = field(
        default_factory=dict, compare=False
    )
    gitlab: Annotated[Mapping[str, Node], Field(Shape.SECTION, "Settings for the GitLab CI job.")] = field(
        default_factory=dict, compare=False
    )
    warnings: tuple[Diagnostic, ...] = field(default=(), compare=False)
    description: Annotated[str, Field(Shape.LABEL, "Free text.")] = ""
    header: Annotated[str, Field(Shape.LABEL, "Text that opens every generated file, as comments.")] = ""
    runtime: Annotated[
        str, Field(Shape.OUTPUT_FILE, "A file for the runtime, from the folder of verify.sh, which then stays short.")
    ] = ""
    lint_ignore: Annotated[Texts, Field(Shape.TAGS, "Names of warnings to silence in the whole spec.")] = ()
    files: Annotated[str, _FILES] = "all"
    skip_binary: Annotated[bool, _SKIP_BINARY] = False
    show_lines: Annotated[bool, _SHOW_LINES] = False
    mask: Annotated[Texts, Field(Shape.VARIABLES, "Further variables whose values are secret.")] = ()
    baseline: Annotated[str, Field(Shape.PATH, "The file of known findings and known tests.")] = ""
    outputs: Annotated[Texts, Field(Shape.GLOBS, "Globs of files that commands write. They never count as edits.")] = ()
    harness: Annotated[
        Texts, Field(Shape.GLOBS, "Globs of the tests and the tools' settings. The gate also runs the base's versions.")
    ] = ()
    protect: Annotated[Texts, Field(Shape.GLOBS, "Globs of files that a person must review if they change.")] = ()
    include: Annotated[Texts, Field(Shape.PATHS, "Spec files, from this one's folder, whose checks come first.")] = ()
    sources: tuple[SpecFile, ...] = field(default=(), compare=False)  # its own file, and then all that it includes

    @property
    def included_paths(self) -> list[Path]:
        return [file.path for file in self.sources[1:]]


EXAMPLES = table_of(Examples)
HINTED = table(
    Field(Shape.PATTERNS, "A Python regex, or several that share the hint.", key="pattern"),
    Field(Shape.LABEL, "What to do instead. Shown with the pattern's findings.", key="hint"),
)
CHECK = table_of(CheckSpec)
TOP = table_of(Spec)
