"""What a run takes (a plan and options) and what it gives (a report)."""

import os
from typing import List, NamedTuple, Optional, Tuple, TypedDict

from verifygen.runtime.matching.model import Pattern as Pattern

MOST_FINDINGS = 100
FILES_MARK = "${vg_files:?}"  # {files} in a check's `script`. Left in place, it would fail the command.


class CannotRun(Exception):
    """The run has no verdict: exit status 2, with this message."""


class Glob(NamedTuple):
    """A glob and one route for each of its brace alternatives.

    A route has a step for each path part: `**`, `=name` or `~regex`, then `/` if it must end on a
    folder. Names and regexes are over UTF-8 bytes, one character for each byte.
    """

    text: str
    routes: Tuple[Tuple[str, ...], ...]


class Check(NamedTuple):
    id: str
    name: str
    type: str
    kind: str = "custom"
    required: bool = True
    tags: Tuple[str, ...] = ()
    description: str = ""
    timeout: Optional[float] = None  # None: the run's default
    default_timeout: Optional[float] = None  # that of an included file, which `--timeout` replaces
    requires: Tuple[str, ...] = ()
    needs: Tuple[str, ...] = ()
    when: Tuple[Glob, ...] = ()
    command: Optional[str] = None
    script: str = ""  # what the shell is given in place of `command`, if the compiler has rewritten that
    targeted: Optional[str] = None
    output_present: Tuple[Pattern, ...] = ()
    output_absent: Tuple[Pattern, ...] = ()
    paths: Tuple[str, ...] = ()
    globs: Tuple[Glob, ...] = ()
    exclude: Tuple[Glob, ...] = ()
    patterns: Tuple[Pattern, ...] = ()
    hints: Tuple[Tuple[str, str], ...] = ()  # for each pattern that has one, its text and its hint
    allow: Tuple[Pattern, ...] = ()
    allow_empty: bool = False
    match_any: bool = False
    case_sensitive: bool = False
    cwd: str = ""
    env: Tuple[Tuple[str, str], ...] = ()  # names and values
    results: Tuple[Glob, ...] = ()
    min_tests: int = 0
    may_skip: Tuple[Pattern, ...] = ()
    summary_kinds: Tuple[str, ...] = ()  # the plan's rules for these kinds read its output
    summary_tools: Tuple[str, ...] = ()  # and only those of these tools, if it names any
    files: str = "all"  # or git
    skip_binary: bool = False
    raw: bool = False
    show_lines: bool = False
    larger_than: Optional[int] = None  # bytes
    path_patterns: Tuple[Pattern, ...] = ()
    for_each: bool = False  # `paths` are templates, which each file of `globs` fills in
    narrowed: bool = False  # in this run, its command gets only some of its files or tests
    whole_command: str = ""  # of a narrowed check: runs instead if the chosen files hold no test that runs

    @property
    def reads_contents(self) -> bool:
        """Whether its globs choose files to be read, by patterns or by a command, and not just to be there."""
        return bool(self.patterns or (self.command and self.globs))


class Origin(NamedTuple):
    """The spec that a verifier was exported from."""

    path: str  # from the verifier's folder
    checksum: str
    regenerate: str  # the command that exports it again, from the verifier's folder
    included: Tuple[Tuple[str, str], ...] = ()  # the path and the checksum of each file that it includes


RuleRow = Tuple[str, str, str, str]  # a tool, the kinds of check, the effects and a regex


class Plan(NamedTuple):
    name: str
    digest: str  # of the checks' definitions: equal in every report of one spec
    timeout: float
    checks: Tuple[Check, ...]
    order: Tuple[int, ...]  # indexes into `checks`, each after the ones it needs
    shared: Tuple[Glob, ...] = ()
    build_files: Tuple[str, ...] = ()  # regexes for names of files whose change widens a --changed run
    rule_files: Tuple[str, ...] = ()  # names of files, or of folders/, whose change runs everything
    mask: Tuple[str, ...] = ()  # names of further variables that hold secrets
    baseline: str = ""  # relative to the project
    runtime_file: str = ""  # the spec's `runtime`, which pattern checks leave out
    summary_rules: Tuple[RuleRow, ...] = ()  # those that some check reads
    exclusive: Tuple[Tuple[int, ...], ...] = ()  # groups of indexes into `checks`; one of a group runs at a time


class Options(NamedTuple):
    project: str = ""  # empty: the current folder, or that of the spec above it
    tags: Tuple[str, ...] = ()
    skip_tags: Tuple[str, ...] = ()
    only: Tuple[str, ...] = ()
    confirm: Tuple[str, ...] = ()
    list_only: bool = False
    fail_fast: bool = False
    gate: bool = False
    timeout: Optional[float] = None
    jobs: int = 1
    shard: Optional[Tuple[int, int]] = None
    changed: Optional[str] = None
    format: str = "terminal"
    output: Optional[str] = None
    junit: Optional[str] = None
    json: Optional[str] = None
    live: Optional[bool] = None  # None: on when CI is set, unless the run is quiet
    log_dir: Optional[str] = None
    staged: bool = False
    update_baseline: bool = False
    baseline: Optional[str] = None
    locked: bool = False
    quiet: bool = False

    def is_live(self) -> bool:
        return bool(os.environ.get("CI")) and not self.quiet if self.live is None else self.live

    def report_files(self) -> List[str]:
        return [path for path in (self.output, self.junit, self.json) if path]


class Finding(TypedDict):
    path: str
    line: Optional[int]
    pattern: Optional[str]
    text: Optional[str]  # of the line, under `show_lines`; or for a whole file, why it is a finding
    hint: Optional[str]  # of the pattern


class Tests(TypedDict):
    passed: int
    failed: int
    skipped: int
    failing: List[str]  # the first names


class TestCase(NamedTuple):
    """One test as its runner reported it. No text in it is masked."""

    suite: str
    title: str
    status: str  # passed, failed or skipped
    message: str = ""  # why it failed, on one line
    is_test: bool = True  # false if it stands for a file that did not load or build, or for a hook

    @property
    def name(self) -> str:
        return f"{self.suite}.{self.title}" if self.suite else self.title


class Outcome(NamedTuple):
    """What became of a check, before it is worded for a report."""

    status: str  # pass, fail, blocked or skip
    problems: Tuple[str, ...] = ()  # why it did not pass, findings aside
    findings: Tuple[Finding, ...] = ()  # the first of them
    findings_total: int = 0
    output: str = ""
    contradiction: Optional[Tuple[str, str]] = None  # its kind, and the line that decided
    in_scope: bool = True
    duration_ms: int = 0
    excerpt: str = ""
    log: Optional[str] = None  # the file with a command's whole output
    tests: Optional[Tests] = None
    test_cases: Tuple[TestCase, ...] = ()
    lists_every_test: bool = False  # otherwise `test_cases` holds only some that failed
    known_findings: int = 0
    warnings: Tuple[str, ...] = ()
    gaps: Tuple[str, ...] = ()  # what it could not look at: each is a warning, and keeps the run from DONE
    # What --update-baseline writes for it, as (kind, key, count). None: it did not run whole.
    baseline_entries: Optional[Tuple[Tuple[str, str, int], ...]] = None


class Entry(TypedDict):
    """A check's row in a report, whether or not it ran."""

    id: str
    name: str
    status: str  # pass, fail, blocked or skip
    error: str  # why it did not pass, on one line
    required: bool
    in_scope: bool  # false when --changed or --task leaves it out of the completion
    description: str
    tags: List[str]


class Result(TypedDict):
    """The detail of a check that was not skipped."""

    id: str
    name: str
    type: str
    kind: str
    command: Optional[str]
    passed: bool
    required: bool
    duration_ms: int
    contradiction: Optional[str]  # failure_in_output or nothing_ran
    contradiction_line: Optional[str]
    output: str
    error: str
    findings: List[Finding]
    findings_total: int
    known_findings: int
    excerpt: str
    log: Optional[str]
    tests: Optional[Tests]
    gaps: List[str]


class Report(TypedDict):
    format: int
    spec_name: str
    spec_digest: str
    scope: str  # project, changed or task
    shard: Optional[str]  # as in 1/4
    gate: bool
    interrupted: bool
    total_checks: int
    passed: int
    failed: int
    skipped: int
    all_required_passed: bool
    exit_code: int
    completion: str
    reasons: List[str]
    warnings: List[str]
    stale: bool  # the verifier is older than its spec
    commit: Optional[str]
    checks: List[Entry]  # every check, in spec order
    results: List[Result]  # those of `checks` that were not skipped, in the same order
