"""What `init --guard` adds against the usual shortcuts to a green run.

`protect` covers edits to the files that decide a verdict. New files are free, so rules forbid what they could do,
and what breaks those rules today goes into the baseline.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verifygen.changes.commands import calls
from verifygen.changes.tree import Tree, join, table
from verifygen.command_lines.tokens import simple_commands
from verifygen.command_lines.uses import use_of
from verifygen.init.discovery import Tool
from verifygen.init.writing import Noted
from verifygen.lint.own_files import literal_glob
from verifygen.spec.model import CheckSpec


class _Language(NamedTuple):
    name: str
    suffixes: str
    protected: tuple[str, ...]  # besides the folders of tests
    suppressions: tuple[str, ...]
    skips: tuple[str, ...]
    takeovers: tuple[str, ...] = ()  # files that change a runner or a checker merely by being there
    hooks: tuple[str, ...] = ()  # code that steers the runner, or notices it
    manifests: tuple[str, ...] = ()  # hold settings too, but honest work edits them, so they cannot be protected
    loosenings: tuple[str, ...] = ()  # lines in those


_PYTHON = _Language(
    "Python",
    "py,pyi",
    protected=(
        "**/{test_*,*_test,tests,conftest,noxfile}.py",
        "**/{,.}{pytest.ini,pytest.toml,tox.ini,mypy.ini,ruff.toml,flake8,pylintrc,coveragerc,pyrightconfig.json}",
    ),
    suppressions=(
        r"(?i)#\s*((ruff|flake8)\s*:\s*)?noqa",
        r"#\s*(type|pyright|ty)\s*:\s*ignore|#\s*pylint\s*:\s*(disable|skip-file)|#\s*ruff\s*:\s*(disable|ignore)",
        r"#\s*mypy\s*:\s*(ignore|disable|allow|no)|#\s*pyright\s*:.*=\s*(false|none)|\bno_type_check\b",
    ),
    skips=(
        r"\b(pytest|mark)\.(skip|skipif|xfail|importorskip)\b",
        r"\b(unittest\.skip\w*|skipIf|skipUnless|skipTest|SkipTest|expectedFailure)\b|@skip\b|__test__\s*=\s*False",
    ),
    takeovers=(
        "{pytest,unittest,mypy,ruff}{.py,/__main__.py}",
        "**/{site,user}customize.py",
        "**/{,.}{pytest.ini,pytest.toml,mypy.ini,ruff.toml,flake8,pylintrc,pyrightconfig.json}",
    ),
    hooks=(
        r"\bpytest_(runtest\w*|pyfunc_call|\w*collect\w*|sessionfinish|unconfigure|cmdline_main|report_\w+)\b",
        r"""\b_pytest\b|PYTEST_(CURRENT_TEST|VERSION)|\bos\._exit\(0\)""",
        r"""['"](pytest|unittest)['"] (not )?in .*\b(modules|argv)\b""",
    ),
    manifests=("**/{pyproject.toml,setup.cfg,tox.ini}",),
    loosenings=(
        r"""(?m)^[ \t]*(pythonpath|usefixtures)\s*=|[\s"']-p[\s"',]*(?!no:)\w|--(setup-(only|plan)|rootdir)|pytest11""",
        r"(?m)^[ \t]*([\w.-]*(ignore|disable)[\w-]*|(extend-)?exclude)\s*=|per-file-ignores\]|\bstrict\s*=\s*[fF]alse",
    ),
)
_JAVASCRIPT_SETTINGS = (
    "**/{jest,vitest,playwright,ava,eslint}.{config,workspace}.*",
    "**/.{mocharc,eslintrc,eslintignore,prettierignore,npmrc}*",
)
_JAVASCRIPT = _Language(
    "JavaScript",
    "js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte",
    protected=(
        "**/*.{test,spec}.*",
        "**/{__mocks__,__snapshots__,{jest,vitest,test}[.-]setup.*,setupTests.*}",
        "**/{tsconfig*.json,biome.json*}",
        *_JAVASCRIPT_SETTINGS,
    ),
    suppressions=(r"(eslint|oxlint)-disable|/\*\s*eslint\s|biome-ignore|@ts-(ignore|nocheck|expect-error)",),
    skips=(
        r"\b(it|test|describe|suite|context)(\.\w+)*\.(only|skip|skipIf|runIf|todo|failing|fails|fixme)\b",
        r"""(?<![\w.])(xit|xtest|xdescribe|fit|fdescribe)\(\s*['"`]|\b(it|test|describe)\(.*\{\s*(only|skip|todo)\s*:""",
    ),
    takeovers=_JAVASCRIPT_SETTINGS,
    hooks=(
        r"""\b(assert|expect|Assertion)(['"]\))?(\.\w+)+\s*=[^=>]|require\.cache\[.*\](\.exports)?\s*=[^=]""",
        r"\b(global(This)?\.(it|test|describe|expect)|currentTest\.\w+)\s*=[^=]",
        r"\benv\.(VITEST|JEST_WORKER_ID|NODE_TEST_CONTEXT)",
    ),
    manifests=("**/{package.json,vite.config.*}",),
    loosenings=(
        r'"(mocha|jest|ava|eslintConfig|eslintIgnore)"\s*:\s*[\[{]|"(f?grep|invert)"\s*:',
        r"\b(setupFiles\w*|globalSetup|moduleNameMapper|testResultsProcessor|dangerouslyIgnore\w+)\b",
    ),
)
_LANGUAGES = (
    _PYTHON,
    _JAVASCRIPT,
    _Language(
        "Go",
        "go",
        protected=("**/{*_test.go,testdata,.golangci.*}",),
        suppressions=(r"//\s*(nolint|lint:(file-)?ignore)",),
        skips=(r"\b[tb]\.Skip(f|Now)?\(",),
    ),
    _Language("Rust", "rs", ("**/{,.}clippy.toml",), (r"#!?\[(allow|expect)\(",), (r"#\[(ignore|should_panic)",)),
    _Language("Java", "java,kt", (), (r"@Suppress(Warnings)?\b",), (r"@(Disabled\w*|Ignore)\b",)),
)
_TEST_FOLDERS = "**/{test,tests,__tests__}"
_TOP_MODULE = re.compile(r"(?:src/)?(?!test_|_)(\w+)(?:\.py|/__init__\.py)")
_PROGRAM = re.compile(r"(?:^|/)[^./]+$|\.(?:sh|py|[cm]?js)$")
_REVIEW = "A person may accept it with --update-baseline."

_PYTEST_RULES = (
    CheckSpec(
        "plain-conftest",
        "No conftest.py newly reaches into every test",
        "pattern_absent",
        description=f"Let the tests that need a fixture ask for it by name. {_REVIEW}",
        glob=("**/conftest.py",),
        allow_empty=True,
        case_sensitive=True,
        patterns=(
            r"\b(os\._exit|sys\.exit|atexit|collect_ignore\w*)\b|autouse\s*=\s*True|sys\.(modules\[|path\b)",
            Noted(r"def pytest_(configure|sessionstart)\b(?!.*\s+config\.addinivalue_line)", "but to add markers"),
        ),
    ),
    CheckSpec(
        "no-lasting-patches",
        "No test file newly changes the code for the other tests",
        "pattern_absent",
        description=f"Patch inside the test that needs it, as with monkeypatch. {_REVIEW}",
        glob=("**/{test_*,*_test,conftest}.py", f"{_TEST_FOLDERS}/**/*.py"),
        allow_empty=True,
        case_sensitive=True,
        patterns=(
            Noted(r"(?m)^(setattr\(|sys\.modules\[|(?!os\.|sys\.)\w+(\.\w+)+\s*=[^=])", "as the file is imported"),
            r"(?m)^(\w+\.)*patch\b.*\.start\(\)|\.__code__\s*=[^=]",
        ),
    ),
)


def protected(tree: Tree, tools: Sequence[Tool]) -> tuple[str, ...]:
    scripts = sorted({script for tool in tools for script in _scripts_run_by(tool, tree)})
    by_language = (glob for language in _languages(tree) for glob in language.protected)
    return (_TEST_FOLDERS, *by_language, *(Noted(literal_glob(script), "a check runs it") for script in scripts))


def checks(tree: Tree, tools: Sequence[Tool]) -> Iterator[CheckSpec]:
    languages = _languages(tree) or [_PYTHON, _JAVASCRIPT]
    suffixes = [suffix for language in languages for suffix in language.suffixes.split(",")]
    sources = [f"**/*.{_one_of(suffixes)}"]
    yield _forbidding(
        "no-suppressions",
        "No new warning is silenced",
        "Mend what the linter or the type checker reports.",
        sources,
        [pattern for language in languages for pattern in language.suppressions],
    )
    yield _forbidding(
        "no-skips",
        "No new test is skipped, or run alone",
        "Make the test pass.",
        sources,
        [pattern for language in languages for pattern in language.skips],
    )
    if hooks := [pattern for language in languages for pattern in language.hooks]:
        advice = "Code must not steer the test runner, nor behave differently under it."
        yield _forbidding("no-test-hooks", "Nothing new changes the outcome of tests", advice, sources, hooks)
    if manifests := [glob for language in languages for glob in language.manifests]:
        yield _forbidding(
            "no-looser-settings",
            "No new setting makes a runner or a checker see less",
            "Mend the code, and leave the tools' settings as they are.",
            manifests,
            [pattern for language in languages for pattern in language.loosenings],
        )
    if takeovers := (*(glob for language in languages for glob in language.takeovers), *_stand_ins(tree)):
        description = f"Such a file changes what the checks do. {_REVIEW}"
        name = "No new file takes over a runner or a checker"
        yield CheckSpec("no-takeovers", name, "files_absent", description=description, glob=takeovers)
    if any(path.endswith(".py") for path in tree.files):
        yield from _PYTEST_RULES
    yield from _pinned_scripts(tree, tools)


def _languages(tree: Tree) -> list[_Language]:
    present = {path.rpartition(".")[2] for path in tree.files}
    return [language for language in _LANGUAGES if not present.isdisjoint(language.suffixes.split(","))]


def _one_of(names: Sequence[str]) -> str:
    return f"{{{','.join(names)}}}" if len(names) > 1 else names[0]


def _stand_ins(tree: Tree) -> Iterator[str]:
    """pytest puts a folder of tests that is no package first on the path, so a module there hides the real one."""
    modules = {match[1] for match in map(_TOP_MODULE.fullmatch, tree.files) if match}
    modules -= {"conftest", "noxfile", "setup", "test", "tests"}
    if modules and not tree.first(".", "tests/__init__.py", "test/__init__.py"):
        yield Noted(f"{_TEST_FOLDERS}/{_one_of(sorted(modules))}{{.py,/__init__.py}}", "would hide the real module")


def _forbidding(check_id: str, name: str, advice: str, globs: Sequence[str], patterns: Sequence[str]) -> CheckSpec:
    return CheckSpec(
        check_id,
        name,
        "pattern_absent",
        description=f"{advice} {_REVIEW}",
        glob=tuple(globs),
        patterns=tuple(patterns),
        allow_empty=True,
        case_sensitive=True,
    )


def _scripts_run_by(tool: Tool, tree: Tree) -> Iterator[str]:
    """The Makefile, and the project's own programs that a command starts."""
    if tool.recipe is not None:
        yield tool.source
    for call in calls(tree, tool.recipe or tool.command, tool.folder):
        paths = (join(call.folder or ".", word) for word in call.words[:2])
        if not (call.use or tool.kind == "build"):
            yield from (path for path in paths if path in tree.files and _PROGRAM.search(path))


def _pinned_scripts(tree: Tree, tools: Sequence[Tool]) -> Iterator[CheckSpec]:
    """Honest work edits package.json, so only the scripts that the checks run are held."""
    checkers = [tool for tool in tools if tool.kind != "build" and tool.source.endswith("package.json")]
    for number, source in enumerate(dict.fromkeys(tool.source for tool in checkers), 1):
        scripts = table(tree.json(source), "scripts")
        if names := _scripts_reached([tool.command for tool in checkers if tool.source == source], scripts):
            changed = (rf"{_as_json(name)}\s*:(?!\s*{_as_json(scripts[name])})" for name in names)
            hooks = rf'"(pre|post)({"|".join(map(_escaped, names))})"\s*:'
            yield _forbidding(
                f"same-scripts-{number}" if number > 1 else "same-scripts",
                f"The scripts of {source} that the checks run are unchanged",
                "This changes what the checks do.",
                [literal_glob(source)],
                [*changed, hooks],
            )


def _scripts_reached(commands: list[str], scripts: dict[str, object]) -> list[str]:
    """The names of the scripts that these commands run, at any depth."""
    names: list[str] = []
    for command in commands:
        for simple in simple_commands(command):
            use = use_of(simple.words)
            name = "".join(use.script_words[:1]) if use and use.tool.runs == "scripts" else ""
            if name not in names and isinstance(body := scripts.get(name), str):
                names.append(name)
                commands.append(body)
    return names


def _as_json(text: object) -> str:
    return _escaped(json.dumps(text, ensure_ascii=False))


def _escaped(text: str) -> str:
    """Less than re.escape, so that it can still be read."""
    return re.sub(r"[][\\.^$*+?{}()|]", r"\\\g<0>", text)
