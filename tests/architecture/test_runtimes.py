"""The rules that let the runtimes be joined into one file each."""

import ast
import re
import sys
from collections import Counter
from pathlib import Path

import verifygen
from verifygen.targets.python_runtime import joined_modules
from verifygen.targets.sh_runtime import all_sentences, sh_runtime

PACKAGE = Path(verifygen.__file__).parent
TEMPLATES = PACKAGE.parent.parent / "templates"
RUNTIME = sorted((PACKAGE / "runtime").rglob("*.py"))


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def top_level_names(text):
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name))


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


def test_no_name_stands_twice_in_verify_py():
    assert repeated(name for _, text in joined_modules() for name in top_level_names(text)) == []


def test_no_function_or_carried_file_stands_twice_in_verify_sh():
    runtime = sh_runtime()
    assert repeated(re.findall(r"(?m)^(\w+)\(\)", "\n".join(runtime.shell_parts.values()))) == []
    assert repeated(name.rpartition("/")[2] for name in runtime.carried_files) == []


def test_carried_files_are_ascii():
    """dash 0.5.11 can drop other bytes from a here-document."""
    assert [name for name, text in sh_runtime().carried_files.items() if not text.isascii()] == []


def test_every_sentence_is_used():
    sources = [path for path in [*PACKAGE.rglob("*.py"), *TEMPLATES.rglob("*.*")] if path.name != "sentences.py"]
    used = set(re.findall(rb"SAY_\w+", b"\n".join(path.read_bytes() for path in sources if path.suffix != ".pyc")))
    assert [name for name in all_sentences() if name.encode() not in used] == []


def test_only_the_hosts_ask_which_system_this_is():
    asking = re.compile(r"(?m)^[^#\n]*\b(sys\.platform|os\.name|platform\.system)\b")
    paths = [path for path in PACKAGE.rglob("*.py") if not path.name.startswith("host")]
    assert [path.name for path in paths if asking.search(path.read_text("utf-8"))] == []


def test_the_guide_lists_the_scratch_files_and_names_real_parts():
    runtime = sh_runtime()
    parts = runtime.shell_parts | runtime.carried_files
    code = "\n".join(parts.values())
    used = set(re.findall(r'(?:\bjob "\.|_job\.|\bscratch "/|_scratch/)([a-z][a-z0-9_-]*)', code))
    unpacked = {Path(name).stem for name in parts} | {"tools", "verifygen-"}  # The last is only a random token.
    table = runtime.guide.partition("The scratch files")[2]
    assert used - unpacked - set(re.findall(r"[\w-]+", table)) == set()
    named = re.findall(r"(?:\w+/|   )([\w.]+\.(?:awk|sh))\b", table + runtime.guide)
    assert {name for name in named if not name.startswith("TASK.")} <= {Path(name).name for name in parts}
