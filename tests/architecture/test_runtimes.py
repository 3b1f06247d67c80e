"""The rules that let the runtimes be joined into one file each."""

import ast
import re
import sys
from pathlib import Path

import verifygen
from verifygen.targets.sh.sentences import all_sentences

PACKAGE = Path(verifygen.__file__).parent
TEMPLATES = PACKAGE.parent.parent / "templates"
RUNTIME = sorted((PACKAGE / "runtime").rglob("*.py"))


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_the_python_runtime_imports_only_itself_and_the_standard_library():
    strangers = [
        (path.name, name)
        for path in RUNTIME
        for name in imported_by(path)
        if not name.startswith("verifygen.runtime.") and name.split(".")[0] not in sys.stdlib_module_names
    ]
    assert RUNTIME and strangers == []


def test_the_generator_imports_no_code_from_the_templates():
    modules = {name for path in PACKAGE.rglob("*.py") for name in imported_by(path)}
    assert [name for name in modules if name.startswith("verifygen_templates.")] == []


def test_every_sentence_is_used():
    sources = [path for path in [*PACKAGE.rglob("*.py"), *TEMPLATES.rglob("*.*")] if path.name != "sentences.py"]
    used = set(re.findall(rb"SAY_\w+", b"\n".join(path.read_bytes() for path in sources if path.suffix != ".pyc")))
    assert [name for name in all_sentences() if name.encode() not in used] == []


def test_only_the_hosts_ask_which_system_this_is():
    asking = re.compile(r"(?m)^[^#\n]*\b(sys\.platform|os\.name|platform\.system)\b")
    paths = [path for path in PACKAGE.rglob("*.py") if not path.name.startswith("host")]
    assert [path.name for path in paths if asking.search(path.read_text("utf-8"))] == []
