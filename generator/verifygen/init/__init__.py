"""A first spec, from the tools that a project already uses."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from verifygen.changes.selection import Suite
from verifygen.changes.tree import Tree
from verifygen.init import excludes, guard
from verifygen.init.ci_setup import plan_setup
from verifygen.init.discovery import LeftOut, ProjectTool, discover, tool_checks
from verifygen.init.file_arguments import with_file_arguments
from verifygen.init.reporters import with_test_names
from verifygen.init.yaml_text import Commented, check_block, field_lines, step_lines
from verifygen.project.files import is_in_git, list_files
from verifygen.reports.rows import some_of
from verifygen.runtime.files.git import git_output
from verifygen.spec.loader import FILE_NAMES
from verifygen.spec.model import CheckSpec
from verifygen.spec.source import printable

BASELINE = "verify.baseline"
RUNTIME = ".verify/runtime.sh"
_MAX_NAMED = 30
_DEFAULT_BRANCHES = ("main", "master", "trunk", "develop")

# No pattern matches its own text, nor the literals that a verifier keeps beside it.
SECRETS = CheckSpec(
    "no-secrets",
    "No keys or tokens in the files",
    "pattern_absent",
    description="Revoke the key, and read it from the environment. If it is made up, put not-a-secret on its line.",
    glob=("**/*",),
    case_sensitive=True,
    allow_empty=True,
    show_lines=False,
    patterns=(
        Commented(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(\s|\\+[rn])+\w", "a private key"),
        Commented(r"\b(AKIA|ASIA)[A-Z0-9]{16}\b", "AWS"),
        Commented(r"\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{50}|glpat-[\w-]{20})", "GitHub, GitLab"),
        Commented(r"\b(xox[abprs]-[0-9]{8}|[rs]k_live_[A-Za-z0-9]{20}|AIza[\w-]{35})", "Slack, Stripe, Google"),
        Commented(r"\bsk-(ant-|proj-)[\w-]{40}", "Anthropic, OpenAI"),
    ),
    allow=("not-a-secret",),
)

_HEADER = """\
# What must hold for this project to be done. `verifygen verify` runs every check.
#   verifygen verify --update-baseline   accepts today's findings, so that only new ones fail
#   verifygen verify --changed {branch:<7}   runs what a branch can have broken
#   verifygen export -f github --thin    writes verify.sh, which needs no verifygen, and a workflow
# If a command fails today and cannot be fixed yet, give it `required: false`.
{before_fields}
timeout: 600  # seconds for each check
files: git  # globs see what git tracks or does not ignore
skip_binary: true
show_lines: true
"""
# Prettier's style depends on its settings, and a project's lint check often has it check every file.
_LEFT_ALONE_BY_PRETTIER = "# prettier-ignore\n---"
_NO_TESTS = """\
  # No tests were found. Name your own command like this:
  # - {id: tests, kind: test, command: make test}
"""
_OWN_RULE = """\
  # A rule of your own looks like this. Update the baseline once, and the code that breaks it today may stay.
  # - {id: no-fixme, description: Open an issue instead., type: pattern_absent, glob: '**/*', patterns: ['\\bFIXME\\b']}
"""


@dataclass(frozen=True)
class FirstSpec:
    text: str
    checks: tuple[CheckSpec, ...]
    warnings: tuple[str, ...]
    branch: str  # the branch that others are compared with


def first_spec(project: Path, spec_file: Path, is_guarded: bool) -> FirstSpec:
    """The spec that is to be saved as `spec_file`."""
    tree = Tree(project, listed=list_files(project))
    suite = Suite(tree)
    tools, left_out = discover(suite)
    checks = (*_command_checks(tree, tools), SECRETS, *([guard.no_suppressions(tree)] if is_guarded else []))
    baseline = _baseline(project, spec_file)
    settings = [
        field_lines("baseline", Commented(baseline, "known findings and known tests; commit it")),
        field_lines("runtime", Commented(RUNTIME, "keeps verify.sh short; `export` writes both")),
        field_lines(
            "exclude",
            (
                *excludes.specs(tree, spec_file),
                *excludes.submodules(tree),
                *excludes.installed(tree, is_in_git(project)),
            ),
        ),
    ]
    if is_guarded:
        settings.append("\n# Tests and settings. If they change, `gate --base` also runs the base's on the work.\n")
        settings.append(field_lines("harness", guard.harness(suite, tools)))
    steps, unknown = plan_setup(tree, tools)
    if steps:
        settings.append("\n# What the workflow installs first. Compare it with how you set the project up.\n")
        settings.append(step_lines(steps))
    warnings = _left_out([*left_out, *(LeftOut(*item) for item in sorted(tree.unreadable.items()))])
    if unknown:
        warnings.append(f"cannot tell how to install {', '.join(unknown)}; add that to github.steps")
    if warnings:
        settings += ["\n", *(f"# From init: {printable(warning)}\n" for warning in warnings)]
    blocks = [_OWN_RULE] if any(tool.kind == "test" for tool in tools) else [_OWN_RULE, _NO_TESTS]
    blocks += map(check_block, checks)
    branch = _default_branch(project)
    uses_prettier = any(re.search("prettier|oxfmt", tree.text(path)) for path in tree.named("package.json"))
    header = _HEADER.format(branch=branch, before_fields=_LEFT_ALONE_BY_PRETTIER if uses_prettier else "")
    text = "".join([header, *settings, "\nchecks:\n", "\n".join(blocks)])
    return FirstSpec(text, checks, tuple(warnings), branch)


def _left_out(left_out: list[LeftOut]) -> list[str]:
    """Folders that were left out for the same reason share a sentence."""
    groups = defaultdict(list)
    for what, why in dict.fromkeys(left_out):
        groups[why, "" if what.endswith("/") else what].append(what)
    return [f"left out {some_of(names, _MAX_NAMED)}: {why}" for (why, _), names in groups.items()]


def _default_branch(project: Path) -> str:
    branches = (git_output(project, "branch", "--list", "--format=%(refname:short)", *_DEFAULT_BRANCHES) or "").split()
    return next((name for name in _DEFAULT_BRANCHES if name in branches), _DEFAULT_BRANCHES[0])


def _command_checks(tree: Tree, tools: list[ProjectTool]) -> Iterator[CheckSpec]:
    for tool, check in zip(tools, tool_checks(tools), strict=True):
        adapted = (with_test_names if tool.kind == "test" else with_file_arguments)(check, tool, tree)
        targeted = check.targeted and Commented(check.targeted, "under --changed")
        yield replace(adapted, id=Commented(check.id, f"from {tool.source}"), targeted=targeted)


def _baseline(project: Path, spec_file: Path) -> str:
    """The baseline's path. A second spec gets its own, since its checks may have the same ids as the first's."""
    is_taken = any((project / name).exists() for name in (BASELINE, *FILE_NAMES))
    inside = excludes.within(project, spec_file)
    if not is_taken or inside is None or inside in FILE_NAMES:
        return BASELINE
    return f"{inside.rpartition('.')[0]}.baseline"
