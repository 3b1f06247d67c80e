"""verify.py: what the linker puts into it, and how it notices damage."""

import ast
import builtins
import symtable
import sys
from pathlib import Path

import pytest

from support.engines import Bench
from support.tools import call, git, verifygen
from verifygen import runtime
from verifygen.plan.features import ALL_FEATURES
from verifygen.targets.python import linker
from verifygen.targets.python.manifest import OPTIONAL_PARTS
from verifygen.targets.python.stripping import Source

RUNTIME = Path(runtime.__file__).parent
MODULES = sorted(RUNTIME.rglob("*.py"))
FEATURES = sorted({feature for users in OPTIONAL_PARTS.values() for feature in users.split()})
COMMAND = {"id": "runs", "command": "touch ran"}
PATTERN = {"id": "clean", "type": "pattern_absent", "glob": "*.txt", "patterns": ["secret"]}


def test_the_manifest_names_real_modules_and_features():
    code = {name for name, definition in linker._definitions().items() if definition.can_be_stub}
    assert [name for name in OPTIONAL_PARTS if not (RUNTIME / name).is_file() and name not in code] == []
    assert set(FEATURES) <= ALL_FEATURES


def test_a_name_that_is_defined_twice_stops_the_link(monkeypatch):
    monkeypatch.setattr(linker, "_modules", lambda: [linker._Module("main.py"), linker._Module("main.py")])
    with pytest.raises(AssertionError, match=r"both main\.py and main\.py define"):
        linker._definitions.__wrapped__()


def globals_read_in(table):
    yield from (symbol.get_name() for symbol in table.get_symbols() if symbol.is_global() and symbol.is_referenced())
    for child in table.get_children():
        yield from globals_read_in(child)


@pytest.mark.parametrize("features", [(), ALL_FEATURES, *([each] for each in FEATURES)])
def test_a_linked_runtime_defines_every_name_that_it_uses(features):
    linked = linker.link(frozenset(features), callers="main")
    text = "\n".join(["import os, sys", linked.imports, *linked.modules.values()])
    defined = {"__name__": "linked", "__file__": "linked.py"}
    exec(text, defined)
    assert set(globals_read_in(symtable.symtable(text, "linked", "exec"))) - {*defined, *dir(builtins)} == set()


class WithoutAnnotations(ast.NodeTransformer):
    def visit_arg(self, node):
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node):
        node.returns = None
        return self.without_docstring(self.generic_visit(node))

    def visit_ClassDef(self, node):
        body = [each for each in node.body if not ast.unparse(each).startswith("@abc.abstractmethod")]
        node.body = [each if isinstance(each, ast.AnnAssign) else self.visit(each) for each in body]
        return self.without_docstring(node)

    def visit_AnnAssign(self, node):
        return ast.Assign([node.target], node.value, lineno=0) if node.value else node

    def without_docstring(self, node):
        node.body = node.body[ast.get_docstring(node) is not None :] or [ast.Pass()]
        return node


def test_stripping_changes_nothing_that_runs():
    for path in MODULES:
        source = Source(path.read_bytes())
        stripped = ast.parse("\n".join(map(source.stripped, source.tree.body)))
        assert ast.unparse(stripped) == ast.unparse(WithoutAnnotations().visit(source.tree)), path


def test_stripping_tells_comments_from_strings():
    source = Source(
        b'def f(a: int = 1) -> str:  # why\n    """What."""\n    # How.\n    return "# \\" #" + \'"#\'  # it\'s\n'
    )
    assert source.stripped(source.tree.body[0]) == 'def f(a=1):\n    return "# \\" #" + \'"#\''


def test_a_verifier_holds_only_what_its_checks_use(tmp_path):
    commands = Bench(tmp_path / "a", "python", [COMMAND]).script.read_text()
    patterns = Bench(tmp_path / "b", "python", [PATTERN]).script.read_text()
    assert ("class CommandJob" in commands, "class CommandJob" in patterns) == (True, False)
    assert ("# ---- matching/scan.py\n# " in commands, "# ---- matching/scan.py\n# " in patterns) == (False, True)


def test_a_verifier_of_plain_commands_is_small(tmp_path):
    assert Bench(tmp_path, "python", [COMMAND, {**COMMAND, "id": "again"}]).script.stat().st_size <= 150_000


@pytest.mark.parametrize(
    ("feature", "check"),
    [
        ("commands", COMMAND),
        ("file_checks", PATTERN),
        ("regexes", PATTERN),
        ("summaries", {"id": "tests", "command": "true", "kind": "test"}),
    ],
)
def test_a_missing_module_is_exit_2(tmp_path, monkeypatch, feature, check):
    monkeypatch.setattr("verifygen.targets.python.features_of", lambda plan: ALL_FEATURES - {feature})
    run = Bench(tmp_path, "python", [check], {"a.txt": "a secret\n"}).run()
    assert (run.status, run.report) == (2, None)
    assert "was left out of this verifier" in run.stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"touch ran", b"true"),
        (b"# Exit status", b"# Exit code"),
        (b"CHECKSUM = ", b"CHECKSUM = 1"),
        (b"\nCHECKSUM = ", b"\n# "),
        (b'"exit_code"]', b'"failed"]'),
        (b"\nimport json", b"\nimport jason"),
    ],
)
def test_an_edit_is_exit_2(tmp_path, old, new):
    bench = Bench(tmp_path, "python", [COMMAND])
    bench.script.write_bytes(bench.script.read_bytes().replace(old, new))
    run = bench.run()
    assert (run.status, (bench.project / "ran").exists()) == (2, False)
    assert "in its folder, run: verifygen export demo-spec/acceptance.yaml -f python -o ." in run.stderr


def test_an_edited_verifier_leaves_no_old_report(tmp_path):
    bench = Bench(tmp_path, "python", [COMMAND])
    assert bench.run().report["passed"] == 1
    bench.script.write_bytes(bench.script.read_bytes() + b"# edited\n")
    assert bench.run().report is None


def test_line_ends_and_a_byte_order_mark_are_no_edit(tmp_path):
    bench = Bench(tmp_path, "python", [COMMAND])
    bench.script.write_bytes(b"\xef\xbb\xbf" + bench.script.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert bench.run().status == 0


def test_text_cannot_end_the_string_that_holds_the_checks(tmp_path):
    check = {**PATTERN, "patterns": ["\\w'''''", "a'''\"", "\nCHECKSUM = 0"], "description": "'''\nCHECKSUM = 0\n\\"}
    run = Bench(tmp_path, "python", [check], {"a.txt": "x'''''\na'''\"\n"}).run()
    assert run.places("clean") == ["a.txt:1", "a.txt:2"]


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_a_merge_conflict_is_exit_2_until_an_export_mends_it(tmp_path, style):
    def commit(*ids):
        (tmp_path / "acceptance.yaml").write_text("checks:\n" + "".join(f"- {{id: {i}, command: echo}}\n" for i in ids))
        assert verifygen("export", ".", "-f", "python", cwd=tmp_path).returncode == 0
        git(tmp_path, "add", ".")
        git(tmp_path, "commit", "-m", "checks")

    git(tmp_path, "init", "-b", "main")
    git(tmp_path, "config", "merge.conflictStyle", style)
    commit("a")
    git(tmp_path, "branch", "other")
    commit("a", "b")
    git(tmp_path, "checkout", "other")
    commit("a", "c")
    call(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "merge", "main"], cwd=tmp_path)
    assert "\n<<<<<<< " in (tmp_path / "verify.py").read_text()
    done = call([sys.executable, "verify.py"], cwd=tmp_path)
    assert (done.returncode, "run: verifygen export" in done.stderr) == (2, True)
    commit("a", "b", "c")
    assert call([sys.executable, "verify.py"], cwd=tmp_path).returncode == 0
