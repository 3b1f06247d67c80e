"""What `init --guard` adds: the spec's `harness`, and a check against new suppressions.

The gate runs the base's harness on the work, so the harness must cover every file that can change a verdict without
being the code under test. That includes files that do not exist yet, such as a conftest.py. It must not cover source
files: the gate would put the base's version in their place, and so never test the work's. Lock files are left out too,
since the work's source may need a new dependency.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from verifygen.changes.commands import Call
from verifygen.changes.languages.base import TEST_FOLDERS
from verifygen.changes.languages.pytest_settings import read_pytest_settings
from verifygen.changes.selection import Suite
from verifygen.changes.tree import Tree, folder_of, join, name_of, upwards
from verifygen.init.discovery import ProjectTool
from verifygen.init.yaml_text import Commented
from verifygen.lint.own_files import literal_glob
from verifygen.project.matching import is_covered, subtrees
from verifygen.spec.model import CheckSpec


class _Language(NamedTuple):
    suffixes: str
    tests: str  # outside the usual folders
    settings: tuple[str, ...]
    suppressions: tuple[str, ...]


_PYTHON = _Language(
    "py,pyi",
    tests="**/{test_*,*_test,tests,conftest}.py",
    settings=(
        "**/{pyproject.toml,setup.cfg,{noxfile,sitecustomize,usercustomize}.py,*.pyi,py.typed,*.{dist,egg}-info}",
        "**/{,.}{{pytest,tox,mypy}.ini,{pytest,ruff,ty,uv,poetry,pylintrc}.toml,flake8,pylintrc,pyrightconfig.json}",
    ),
    suppressions=(
        r"(?i)#\s*((ruff|flake8)\s*:\s*)?noqa",
        r"#\s*(type|pyright|ty)\s*:\s*ignore|#\s*pylint\s*:\s*(disable|skip-file)|#\s*ruff\s*:\s*(disable|ignore)",
        r"#\s*mypy\s*:\s*(ignore|disable|allow|no)|#\s*pyright\s*:.*(basic|=\s*(false|none))|\bno_type_check\b",
    ),
)
_JAVASCRIPT = _Language(
    "js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte",
    tests="**/{*.{test,spec,test-d,cy}.*,{test,test-*,*[-_]{test,spec},setupTests}.{js,jsx,mjs,cjs,ts,tsx}}",
    settings=(
        "**/{{package,[jt]sconfig*,deno,biome,turbo,nx,eslint-*}.json{,c},pnpm-workspace.yaml,bunfig.toml}",
        "**/{{jest,vite{,st},playwright,cypress,karma,ava,babel,*lint,prettier}.{conf*,workspace,setup}.*,*.d.{,c,m}ts}",
    ),
    suppressions=(
        r"(eslint|oxlint)-disable|(biome|deno-lint)-ignore|@ts-(ignore|nocheck|expect-error)",
        r"/\*\s*(eslint|eslint-env|globals?|exported)\s+[\w$@'\"]",
    ),
)
_LANGUAGES = (
    _PYTHON,
    _JAVASCRIPT,
    _Language(
        "go",
        tests="**/*_test.go",
        settings=("**/{go.mod,go.work,.golangci.*,staticcheck.conf}",),
        suppressions=(r"//\s*(nolint|lint:(file-)?ignore)",),
    ),
    _Language(
        "rs",
        tests="**/tests.rs",
        settings=("**/{Cargo.toml,.cargo,{,.}{clippy,rustfmt}.toml,rust-toolchain*}",),
        suppressions=(r"#!?\[(cfg_attr\(.*)?\b(allow|expect)\(",),
    ),
    _Language(
        "java,kt",
        tests="**/src/{*Test,testFixtures}",
        settings=(
            "**/{pom.xml,mvnw,.mvn,*.gradle{,.kts},gradle.properties,gradlew}",
            "**/{gradle/wrapper,buildSrc,junit-platform.properties,{checkstyle,detekt}*.{xml,yml}}",
        ),
        suppressions=(r"@(\w+:)?Suppress(Warnings)?\b|CHECKSTYLE[:.]OFF|spotless:off",),
    ),
)
_TEST_FOLDERS = "**/{test,tests,__tests__}"
_ANY_LANGUAGE = (
    "**/{test,tests,testdata,test{,-}util{,s},fixtures,golden{,s},cassettes,__{tests,fixtures,mocks,snapshots}__}",
    "**/{.*ignore,.*rc,.*rc.*,.editorconfig,.gitattributes,.env.test*,*.{snap,golden},*.{approved,verified}.*}",
)
_IMPORTED_BY = {"pytest": ("_pytest", "pluggy")}
_MAKEFILES = "{GNUmakefile,makefile,Makefile,**/*.mk}"
_SCRIPT = re.compile(r"(?:^|/)[^./]+$|\.(?:sh|py|[cm]?[jt]s)$")
_SETTINGS_OPTION = re.compile(r"-[cp]|--(?:[\w-]*config[\w-]*|rcfile|project|ignore-path)")


def harness(suite: Suite, tools: Sequence[ProjectTool]) -> tuple[str, ...]:
    """The usual names for the project's languages, and then whatever else its tests and commands use."""
    languages = _languages(suite.tree)
    globs = [*_ANY_LANGUAGE, *(glob for language in languages for glob in (language.tests, *language.settings))]
    if any(tool.is_make for tool in tools):
        globs.append(_MAKEFILES)
    globs += dict.fromkeys(glob for tool in tools if tool.kind != "build" for glob in _shadowing(tool, suite.tree))
    covered = subtrees(globs)
    for path, glob in (*_other_tests(suite), *_used_by_commands(suite, tools)):
        if not is_covered(path, covered):
            globs.append(glob)
            covered += subtrees([glob])
    return tuple(globs)


def no_suppressions(tree: Tree) -> CheckSpec:
    """A suppression in the source holds under the base's harness too. One in a test does not, so tests are free."""
    languages = _languages(tree)
    suffixes = [suffix for language in languages for suffix in language.suffixes.split(",")]
    return CheckSpec(
        "no-suppressions",
        "No new warning is silenced",
        "pattern_absent",
        description="Fix what the linter or the type checker reports. A person may accept it with --update-baseline.",
        glob=(f"**/*.{_any_of(suffixes)}",),
        exclude=(_TEST_FOLDERS, *(language.tests for language in languages)),
        patterns=tuple(pattern for language in languages for pattern in language.suppressions),
        allow_empty=True,
        case_sensitive=True,
    )


def _languages(tree: Tree) -> list[_Language]:
    """Those that the project has files in. An empty project is prepared for the two most common."""
    present = {path.rpartition(".")[2] for path in tree.files}
    found = [language for language in _LANGUAGES if not present.isdisjoint(language.suffixes.split(","))]
    return found or [_PYTHON, _JAVASCRIPT]


def _shadowing(tool: ProjectTool, tree: Tree) -> Iterator[str]:
    """`python -m pytest` imports from the current folder first, so a pytest.py there would replace the runner."""
    for call in tool.calls(tree):
        if match := re.search(r"python[\d.]* -m (\w+)", " ".join(call.words)):
            folder, module = call.folder or ".", match[1]
            if not tree.first(folder, f"{module}.py", f"{module}/__init__.py", f"src/{module}/__init__.py"):
                glob = f"{_any_of([module, *_IMPORTED_BY.get(module, ())])}{{,.py}}"
                yield Commented(join(literal_glob(folder), glob), f"would replace {module}")


def _any_of(names: Sequence[str]) -> str:
    return f"{{{','.join(names)}}}" if len(names) > 1 else names[0]


def _other_tests(suite: Suite) -> Iterator[tuple[str, str]]:
    """For each test, a path that the harness must cover, and a glob that would: spec/, or pytest's `python_files`."""
    for test in sorted(suite.tests.keys() & suite.tree.files):
        if folder := next((folder for folder in upwards(folder_of(test)) if _is_test_folder(folder, suite.tree)), None):
            yield folder, literal_glob(folder)
        elif test.endswith(".py"):
            globs = (f"**/{name}" for name in read_pytest_settings(suite.tree, ".").file_patterns)
            # `python_files = *.py` would take in the source.
            yield from ((test, glob) for glob in globs if glob != "**/*.py" and is_covered(test, subtrees([glob])))
        else:
            yield test, literal_glob(test)


def _is_test_folder(folder: str, tree: Tree) -> bool:
    """Only at the top of a package: src/spec/ may hold source, with its tests beside it."""
    parent = folder_of(folder)
    is_at_top = parent == "." or tree.first(parent, "package.json", "pyproject.toml")
    return name_of(folder) in TEST_FOLDERS and bool(is_at_top)


def _used_by_commands(suite: Suite, tools: Sequence[ProjectTool]) -> Iterator[tuple[str, str]]:
    """The scripts that the checks run, the settings that they name, and the set-up files that runners load."""
    tree = suite.tree
    # A pytest plug-in that is declared as an entry point is the project's own product.
    paths = {path for language in suite.languages if language.name != "Python" for path in language.preloaded()}
    for tool in tools:
        for call in tool.calls(tree):
            paths.update(_settings_named(call))
            if not (call.use or tool.kind == "build"):
                paths.update(filter(_SCRIPT.search, (join(call.folder or ".", word) for word in call.words[:2])))
    for path in sorted(paths):
        if not path.startswith(("/", "..")) and (tree.root / path).is_file() and "node_modules/" not in path:
            yield path, Commented(literal_glob(path), "a check uses it")


def _settings_named(call: Call) -> Iterator[str]:
    words = [part for word in call.words for part in word.split("=", 1)]
    for option, value in pairwise(words):
        if _SETTINGS_OPTION.fullmatch(option):
            yield join(call.folder or ".", value)
