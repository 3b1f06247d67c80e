"""Makes a test command say which tests ran: in JUnit XML where its runner can write that, and else in its output."""

from __future__ import annotations

import posixpath
import re
import shlex
from dataclasses import replace

from verifygen.changes.commands import Call, calls
from verifygen.changes.languages.pytest_settings import read_pytest_settings
from verifygen.changes.tree import Tree, join
from verifygen.command_lines.tools import COUNTING
from verifygen.command_lines.uses import Use, use_of
from verifygen.init.discovery import ProjectTool, node
from verifygen.init.discovery.scripts import with_indirect_calls
from verifygen.lint.own_files import literal_glob
from verifygen.spec.model import CheckSpec

# Neither globs nor --changed look into .verifygen, and git is told to ignore it.
_RESULTS_FOLDER = ".verifygen/results"
_NODE_REPORTERS = (
    "--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination="
)
_WRITES_RESULTS = re.compile(r"--(?:outputFile|junit|reporter-outfile|test-reporter)|no:junitxml|--reporters?[= ]junit")
_CHANGES_SUMMARY = re.compile(r"--[\w-]*reporters?[= ]|--(?:json|tap) |-qq|-q .*-q |no:terminal")
_KEEPS_SUMMARY = re.compile(r"--[\w-]*reporters?[= ](?:default|spec|dot|list|line|verbose|progress)\b")
# These may put a prefix before each line of a runner's output, behind which no summary is found.
_OWN_LINE_PREFIX = re.compile(r"\b(?:lerna|nx)\b|\b(?:run-[sp]|npm-run-all)\b.* (?:-l|--print-label)")
# With these options, a runner that writes no XML prints the name of each test.
_VERBOSE = {"mocha": "--reporter=spec", "_mocha": "--reporter=spec", "jest": "--verbose", "unittest": "-v"}


def with_test_names(check: CheckSpec, tool: ProjectTool, tree: Tree) -> CheckSpec:
    """The check with `results` or, failing that, with verbose output and `min_tests`, where its runner allows."""
    if tool.name == "mvn test":
        return replace(check, results=(_below(tool, "**/target/surefire-reports/TEST-*.xml"),))
    if tool.name == "gradle test":
        # A task that is up to date runs no test, and writes nothing.
        uncached = f"{tool.command.removesuffix(' test')} cleanTest test --no-build-cache"
        return replace(check, command=uncached, results=(_below(tool, "**/build/test-results/**/*.xml"),))
    if tool.name == "go test":
        return replace(check, command=tool.command.replace("go test", "go test -v"), min_tests=1)
    if tool.name == "django":
        return replace(check, command=f"{tool.command} -v 2", min_tests=1)
    all_calls = tool.calls(tree)
    runs = [call for call in all_calls if (use := _use(call)) and use.tool.kind == "test"]
    if runs and all(run.runner == "go test" and "-json" not in run.words for run in runs):
        return replace(check, command=f'GOFLAGS="-v $GOFLAGS" {tool.command}', min_tests=1)
    if len(runs) == 1 and runs[0].folder == tool.folder and not _WRITES_RESULTS.search(_options(runs[0], tree)):
        (run,) = runs
        command = _taking_options(tool, run, tree)
        if with_results := _with_results(check, tool, run, command, tree):
            return with_results
        if command and run.runner in _VERBOSE:
            return replace(check, command=f"{command} {_VERBOSE[run.runner]}", min_tests=1)
    if not any(_OWN_LINE_PREFIX.search(" ".join(call.words)) for call in all_calls):
        all_calls = with_indirect_calls(tree, all_calls, tool.folder)
    has_count = any(_prints_count(call, tree) for call in all_calls)
    return replace(check, min_tests=1) if has_count else check


def _with_results(check: CheckSpec, tool: ProjectTool, run: Call, command: str | None, tree: Tree) -> CheckSpec | None:
    """`command` is the form of the tool's command that passes options to the runner, if there is one."""
    file = f"{_RESULTS_FOLDER}/{check.id}.xml"
    path = posixpath.relpath(file, tool.folder)
    check = replace(check, results=(file,))
    make_folder = f"mkdir -p {posixpath.dirname(path)} && "
    match run.runner:
        case "pytest" if command:
            return replace(check, command=f"{command} --junitxml={path}")
        case "pytest":
            return replace(check, env=(("PYTEST_ADDOPTS", f"--junitxml={path}"),))
        case "node --test" if not any(word.startswith("NODE_OPTIONS=") for word in run.words):
            # Not as arguments, which node reads only in front of the files.
            options = shlex.quote(_NODE_REPORTERS + path)
            return replace(check, command=f"{make_folder}NODE_OPTIONS={options} {tool.command}")
        case "vitest" if command:
            return replace(check, command=f"{command} --reporter=default --reporter=junit --outputFile.junit={path}")
        case "jest" if command and "jest-junit" in node.dependencies(tree, tool.folder):
            # By default, jest-junit leaves out a test file that cannot be loaded.
            variables = (("JEST_JUNIT_OUTPUT_FILE", path), ("JEST_JUNIT_REPORT_TEST_SUITE_ERRORS", "true"))
            return replace(check, command=f"{command} --reporters=default --reporters=jest-junit", env=variables)
        case "playwright test" if command:
            # PLAYWRIGHT_JUNIT_OUTPUT_NAME would start from the folder of Playwright's settings.
            variable = ("PLAYWRIGHT_JUNIT_OUTPUT_FILE", path)
            return replace(check, command=f"{command} --reporter=list,junit", env=(variable,))
        case "bun test" if command:
            return replace(check, command=f"{make_folder}{command} --reporter=junit --reporter-outfile={path}")
        case "deno test" if command:
            return replace(check, command=f"{command} --junit-path={path}")
    return None


def _taking_options(tool: ProjectTool, run: Call, tree: Tree) -> str | None:
    """The command, ended so that options after it reach the runner. Each npm on the way uses up one `--`."""
    if tool.is_make or "--" in run.arguments:
        return None
    for dashes in range(3):
        *_, last = calls(tree, f"{tool.recipe or tool.command}{' --' * dashes} --probe", tool.folder)
        if "--probe" in last.arguments:
            return tool.command + " --" * dashes
    return None


def _below(tool: ProjectTool, glob: str) -> str:
    return join(literal_glob(tool.folder), glob)


def _use(call: Call) -> Use | None:
    return call.use or use_of(call.words)


def _options(run: Call, tree: Tree) -> str:
    """The runner's options as one text, with those from pytest's settings."""
    settings = read_pytest_settings(tree, run.folder or ".").options if run.runner == "pytest" else ""
    return " ".join([*run.words, settings, ""]).replace(" -R ", " --reporter ")


def _prints_count(run: Call, tree: Tree) -> bool:
    use, options = _use(run), _options(run, tree)
    has_usual_summary = _KEEPS_SUMMARY.search(options) or not _CHANGES_SUMMARY.search(options)
    return bool(use and use.name in COUNTING and has_usual_summary)
