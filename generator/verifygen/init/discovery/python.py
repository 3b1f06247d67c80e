"""Python's tools, by their settings and by the project's declared dependencies."""

from __future__ import annotations

import posixpath
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from verifygen.changes.languages.base import is_test_code
from verifygen.changes.languages.pytest_settings import read_pytest_settings
from verifygen.changes.selection import Suite
from verifygen.changes.tree import Tree, folder_of, is_within, join, strings, table, upwards
from verifygen.init.discovery.tool import ProjectTool

MANIFESTS = (
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "tox.ini",
    "pytest.ini",
    "requirements.txt",
    "Pipfile",
    "manage.py",
)
RUNNERS = ("pytest", "unittest", "django")
LOCK_FILES = {"uv": "uv.lock", "poetry": "poetry.lock", "pdm": "pdm.lock", "pipenv": "Pipfile.lock"}

_OWN_SETTINGS = {
    "ruff": ("ruff.toml", ".ruff.toml"),
    "flake8": (".flake8",),
    "pylint": ("pylintrc", ".pylintrc"),
    "mypy": ("mypy.ini", ".mypy.ini"),
    "pyright": ("pyrightconfig.json",),
}
# Where a project has both, the first is usually left over, or set up only for an editor.
_SUPERSEDED_BY = {"flake8": "ruff", "pyright": "mypy"}
_SCRIPT_FILES = (".pre-commit-config.yaml", "Makefile", "justfile", "tox.ini", "pyproject.toml")
_REQUIREMENTS = re.compile(r"(?:[\w-]*requirements[\w-]*|requirements/[\w-]+)\.txt")
# Without a manifest, a test further down belongs to a script or to somebody else's code.
_USUAL_PLACE = re.compile(r"(?:[^/]+/)?(?:tests?/|[^/]+$)")
_NOT_SOURCE_FOLDERS = frozenset({"doc", "docs", "examples", "scripts", "benchmarks", "tools"})


def find(suite: Suite, folder: str) -> Iterator[ProjectTool]:
    tree = suite.tree
    yield from find_tests(suite, folder)
    if not any(path.endswith(".py") and is_within(path, folder) for path in tree.files):
        return
    run, sources = _prefix(tree, folder), _sources(tree, folder)
    mypy = settings_of(tree, folder, "mypy")[1]
    for kind, name, command in (
        (
            "lint",
            "ruff",
            "ruff check --no-fix ." if settings_of(tree, folder, "ruff")[1].get("fix") else "ruff check .",
        ),
        ("lint", "flake8", f"flake8 {sources}"),
        ("lint", "pylint", f"pylint {sources}"),
        ("lint", "black", "black --check ."),
        ("typecheck", "mypy", "mypy" if mypy.keys() & {"files", "packages", "modules"} else f"mypy {sources}"),
        ("typecheck", "pyright", "pyright"),
    ):
        if name == "black" and _formats_with_ruff(tree, folder):
            continue  # its settings are left over
        if name in _SUPERSEDED_BY and _file_that_names(tree, folder, _SUPERSEDED_BY[name]):
            continue
        if source := _file_that_names(tree, folder, name):
            yield ProjectTool(kind, name, run + command, source, folder=folder)
    if "build-system" in tree.toml(join(folder, "pyproject.toml")) and (source := declared_in(tree, folder, "build")):
        yield ProjectTool("build", "build", f"{_python(tree, folder)} -m build", source, folder=folder)


def _file_that_names(tree: Tree, folder: str, tool: str) -> str | None:
    """The file that shows that the project uses a tool."""
    return settings_of(tree, folder, tool)[0] or declared_in(tree, folder, tool)


def _formats_with_ruff(tree: Tree, folder: str) -> bool:
    scripts = (tree.text(join(above, name)) for above in upwards(folder) for name in _SCRIPT_FILES)
    return "format" in settings_of(tree, folder, "ruff")[1] or any(
        re.search("ruff[- ]format", text) for text in scripts
    )


def find_tests(suite: Suite, folder: str) -> Iterator[ProjectTool]:
    tree, python = suite.tree, _python(suite.tree, folder)
    tests = sorted(test for test in suite.tests if is_within(test, folder) and suite.tests[test].name == "Python")
    settings = read_pytest_settings(tree, folder)
    source = settings.source or declared_in(tree, folder, "pytest")
    if not tests or (not source and all(_is_in_inner_package(tree, test, folder) for test in tests)):
        return
    if not source and (manage := tree.first(folder, "manage.py")):
        yield ProjectTool("test", "django", f"{python} manage.py test", manage, folder=folder)
    elif not source and (start := _unittest_start(tree, folder, tests)):
        # unittest imports a named file from the current folder, which is safe only if discovery starts there too.
        command, targeted = f"{python} -m unittest discover", f"{python} -m unittest {{tests}}"
        if start == ".":
            yield ProjectTool("test", "unittest", command, tests[0], targeted, folder)
        else:
            yield ProjectTool("test", "unittest", f"{command} -s {shlex.quote(start)}", tests[0], folder=folder)
    elif tree.first(folder, *MANIFESTS) or any(map(_USUAL_PLACE.match, tests)):
        # Some of the tests cannot reach a coverage threshold.
        targeted = f"{python} -m pytest {'--no-cov ' if settings.measures_coverage else ''}{{tests}}"
        yield ProjectTool("test", "pytest", f"{python} -m pytest", source or tests[0], targeted, folder)


def _is_in_inner_package(tree: Tree, test: str, folder: str) -> bool:
    """Such a package gets a check of its own, which runs in its folder and with its settings."""
    manifest = tree.nearest(folder_of(test), "pyproject.toml", "setup.py")
    return bool(manifest and not is_within(folder, folder_of(manifest)) and not is_test_code(manifest))


def _unittest_start(tree: Tree, folder: str, tests: list[str]) -> str | None:
    """The folder from which unittest finds every test; None if there is none, or if a test needs pytest."""
    for test in tests:
        text = tree.text(test)
        if not posixpath.basename(test).startswith("test") or "TestCase" not in text:
            return None
        if re.search(r"pytest|^(?:async )?def test|^class Test\w*(?:\(\))?:", text, re.MULTILINE):
            return None
    starts = {
        next(above for above in upwards(folder_of(test)) if above == folder or not tree.first(above, "__init__.py"))
        for test in tests
    }
    return posixpath.relpath(starts.pop(), folder) if len(starts) == 1 else None


def _manager_of(tree: Tree, folder: str) -> str | None:
    """Lock files travel in source archives too, so a manager counts only where it is installed."""
    managers = (manager for manager, name in LOCK_FILES.items() if tree.nearest(folder, name) and shutil.which(manager))
    return next(managers, None)


def requirement_files(tree: Tree, folder: str) -> list[str]:
    candidates = (path for path in tree.files if "requirements" in path)
    return sorted(path for path in candidates if _REQUIREMENTS.fullmatch(posixpath.relpath(path, folder)))


def _prefix(tree: Tree, folder: str) -> str:
    return f"{manager} run " if (manager := _manager_of(tree, folder)) else ""


def _python(tree: Tree, folder: str) -> str:
    if prefix := _prefix(tree, folder):
        return f"{prefix}python"
    # Python for Windows has no python3.exe, and the one on PATH there only opens the Store.
    has_python3 = any(Path(sys.executable).with_name(name).exists() for name in ("python3", "python3.exe"))
    return "python3" if has_python3 else "python"


def _sources(tree: Tree, folder: str) -> str:
    """The program's own code, as arguments. `.` comes last, since it takes in environments too."""
    if any(path.endswith(".py") and is_within(path, join(folder, "src")) for path in tree.files):
        return "src"
    packages = (folder_of(path) for path in tree.named("__init__.py") if not is_test_code(path))
    names = [posixpath.basename(package) for package in packages if package != folder == folder_of(package)]
    return " ".join(name for name in names if name not in _NOT_SOURCE_FOLDERS and name.isidentifier()) or "."


def settings_of(tree: Tree, folder: str, tool: str) -> tuple[str | None, dict[str, object]]:
    """The file with a tool's settings, and the settings if it is TOML or INI."""
    if own := tree.first(folder, *_OWN_SETTINGS.get(tool, ())):
        if own.endswith(".toml"):
            return own, tree.toml(own)
        return own, table(tree.ini(own), tool) if own.endswith((".ini", ".flake8")) else {}
    project = join(folder, "pyproject.toml")
    shared = [(path, tree.ini(path)) for path in (join(folder, "setup.cfg"), join(folder, "tox.ini"))]
    for path, sections in [(project, table(tree.toml(project), "tool")), *shared]:
        if tool in sections:
            return path, table(sections, tool)
    return None, {}


def declared_in(tree: Tree, folder: str, package: str) -> str | None:
    project = join(folder, "pyproject.toml")
    data = tree.toml(project)
    poetry = table(data, "tool", "poetry")
    groups = [
        table(poetry, "dev-dependencies"),
        *(table(group, "dependencies") for group in table(poetry, "group").values()),
    ]
    lists = [
        table(data, "project", "optional-dependencies"),
        table(data, "dependency-groups"),
        table(data, "tool", "uv").get("dev-dependencies"),
        table(data, "tool", "pdm", "dev-dependencies"),
        [list(group) for group in groups],
    ]
    requirements = {
        project: strings(lists),
        join(folder, "Pipfile"): list(table(tree.toml(join(folder, "Pipfile")), "dev-packages")),
    }
    requirements |= {path: tree.text(path).splitlines() for path in requirement_files(tree, folder)}
    named = re.compile(rf"\s*{re.escape(package)}(?![\w.-])", re.IGNORECASE)
    return next((path for path, lines in requirements.items() if any(map(named.match, lines))), None)
