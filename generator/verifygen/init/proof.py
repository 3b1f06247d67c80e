"""Asks a test command for proof of what ran: JUnit XML where its runner can write that, and else a count."""

from __future__ import annotations

import posixpath
import re
import shlex
from dataclasses import replace

from verifygen.changes.commands import Call, calls
from verifygen.changes.languages.pytest_settings import read_pytest_settings
from verifygen.changes.tree import Tree, folder_of, is_within, join, table
from verifygen.command_lines.tools import COUNTING
from verifygen.command_lines.uses import Use, use_of
from verifygen.init.discovery import Tool
from verifygen.lint.own_files import literal_glob
from verifygen.spec.model import CheckSpec

# Neither globs nor --changed look into .verifygen, and git is told to ignore it.
_RESULTS_FOLDER = ".verifygen/results"
_NODE_REPORTERS = (
    "--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination="
)
_OWN_RESULTS = re.compile(r"--(?:outputFile|junit|reporter-outfile|test-reporter)|no:junitxml|--reporters?[= ]junit")
_OTHER_SUMMARY = re.compile(r"--[\w-]*reporters?[= ]|--(?:json|tap) |-qq|-q .*-q |no:terminal")
_WITH_SUMMARY = re.compile(r"--[\w-]*reporters?[= ](?:default|spec|dot|list|line|verbose|progress)\b")
_RUNS_EACH_PACKAGE = re.compile(r"\bturbo\b|\bpnpm\b.* (?:-r|--recursive|--filter)|--workspaces|\byarn workspaces\b")


def with_proof(check: CheckSpec, tool: Tool, tree: Tree, is_guarded: bool) -> CheckSpec:
    if tool.name == "mvn test":
        return replace(check, results=(_below(tool, "**/target/surefire-reports/TEST-*.xml"),))
    if tool.name == "gradle test":
        # A task that is up to date runs no test, and writes nothing.
        command = f"{tool.command.removesuffix(' test')} cleanTest test --no-build-cache"
        return replace(check, command=command, results=(_below(tool, "**/build/test-results/**/*.xml"),))
    if tool.name == "go test" and is_guarded:
        return replace(check, command="go test -v ./...", min_tests=1)  # only with -v does it name its tests
    steps = list(calls(tree, tool.recipe or tool.command, tool.folder))
    runs = [step for step in steps if (use := _use(step)) and use.tool.kind == "test"]
    if len(runs) == 1 and runs[0].folder == tool.folder and not _OWN_RESULTS.search(_options(runs[0], tree)):
        asked = _with_results(check, tool, runs[0], tree)
        if asked:
            return asked
    if any(_RUNS_EACH_PACKAGE.search(" ".join(step.words)) for step in steps):
        runs += _in_packages(tool, tree)
    return replace(check, min_tests=1) if any(_prints_count(run, tree) for run in runs) else check


def _with_results(check: CheckSpec, tool: Tool, run: Call, tree: Tree) -> CheckSpec | None:
    file = f"{_RESULTS_FOLDER}/{check.id}.xml"
    path = posixpath.relpath(file, tool.folder)
    check = replace(check, results=(file,))
    make_folder = f"mkdir -p {posixpath.dirname(path)} && "
    # Options reach the last command of a script, but not through make, nor through a second npm.
    takes_options = tool.recipe is None and "--" not in run.arguments and _passes_options(tool, tree)
    command = f"{tool.command} --" if tool.name.startswith("npm ") else tool.command
    match run.runner:
        case "pytest" if takes_options:
            return replace(check, command=f"{command} --junitxml={path}")
        case "pytest":
            return replace(check, env=(("PYTEST_ADDOPTS", f"--junitxml={path}"),))
        case "node --test" if not any(word.startswith("NODE_OPTIONS=") for word in run.words):
            # Not as arguments, which node reads only in front of the files.
            options = shlex.quote(_NODE_REPORTERS + path)
            return replace(check, command=f"{make_folder}NODE_OPTIONS={options} {tool.command}")
        case "vitest" if takes_options:
            return replace(check, command=f"{command} --reporter=default --reporter=junit --outputFile.junit={path}")
        case "jest" if takes_options and _depends_on(tree, tool.folder, "jest-junit"):
            variables = (("JEST_JUNIT_OUTPUT_FILE", path),)
            return replace(check, command=f"{command} --reporters=default --reporters=jest-junit", env=variables)
        case "playwright test" if takes_options:
            variables = (("PLAYWRIGHT_JUNIT_OUTPUT_NAME", path),)
            return replace(check, command=f"{command} --reporter=list,junit", env=variables)
        case "bun test" if takes_options:
            return replace(check, command=f"{make_folder}{command} --reporter=junit --reporter-outfile={path}")
        case "deno test" if takes_options:
            return replace(check, command=f"{command} --junit-path={path}")
    return None


def _below(tool: Tool, glob: str) -> str:
    return join(literal_glob(tool.folder), glob)


def _use(step: Call) -> Use | None:
    return step.use or use_of(step.words)


def _options(run: Call, tree: Tree) -> str:
    settings = read_pytest_settings(tree, run.folder or ".").options if run.runner == "pytest" else ""
    return " ".join([*run.words, settings, ""]).replace(" -R ", " --reporter ")


def _passes_options(tool: Tool, tree: Tree) -> bool:
    *_, last = calls(tree, f"{tool.command} -- --probe", tool.folder)
    return "--probe" in last.arguments


def _prints_count(run: Call, tree: Tree) -> bool:
    use, options = _use(run), _options(run, tree)
    has_usual_summary = _WITH_SUMMARY.search(options) or not _OTHER_SUMMARY.search(options)
    return bool(use and use.name in COUNTING and has_usual_summary)


def _in_packages(tool: Tool, tree: Tree) -> list[Call]:
    """What the test scripts of a workspace's packages run."""
    folders = (folder_of(path) for path in tree.named("package.json"))
    inner = (folder for folder in folders if folder != tool.folder and is_within(folder, tool.folder))
    return [call for folder in inner for call in calls(tree, "npm test", folder)]


def _depends_on(tree: Tree, folder: str, package: str) -> bool:
    manifest = tree.json(join(folder, "package.json"))
    return package in table(manifest, "devDependencies") | table(manifest, "dependencies")
