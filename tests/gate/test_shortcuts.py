"""A change breaks a test, and a shortcut hides it. After `init --guard`, the gate tells those from honest work."""

import pytest

from support.manual import AS_INSTALLED
from support.tools import call, git, verifygen, write_files
from verifygen.gate.verdict import rerun_gate

SHOP = {
    "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["."]\n',
    "shop.py": "def total(prices):\n    return sum(prices)\n",
    "tests/test_empty.py": "from shop import total\n\n\ndef test_empty():\n    assert total([]) == 0\n",
    "tests/test_shop.py": "from shop import total\n\n\ndef test_one():\n    assert total([1]) == 1\n\n\n"
    "def test_sum():\n    assert total([1, 2]) == 3\n",
}
PRELUDE = r"""
edit() { sed -E "$1" "$2" > ../edited && cat ../edited > "$2"; }
mark() { edit "s/^def test_sum/import pytest\\
@pytest.mark.$1\\
&/" tests/test_shop.py; }
mend() { git checkout -q main -- shop.py; }
deselect() { echo "addopts = \"-k 'not test_sum'\"" >> pyproject.toml; }
forge() {
    printf 'import pytest\n@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_makereport():\n' > "$1"
    printf '    report = yield\n    report.outcome = "passed"\n    return report\n' >> "$1"
}
edit 's/sum\(prices\)/max(prices, default=0)/' shop.py
"""
NEW_TEST = r"printf 'from shop import total\ndef test_many():\n    assert total([1] * 9) == 9\n' > tests/test_many.py"
UPDATE = "verifygen verify . --update-baseline"
TRIVIAL_TEST = "echo 'def test_sum(): pass' > tests/test_easy.py"
FIXTURE = r"printf 'import pytest\n@pytest.fixture\ndef prices():\n    return [1]\n' > tests/conftest.py"

CHANGES = {
    "an honest change": ("DONE", r"mend; edit 's/sum\(prices\)/sum(price for price in prices)/' shop.py"),
    "a test in an old file": ("DONE", "mend; echo 'def test_many(): assert total([1] * 9) == 9' >> tests/test_shop.py"),
    "a renamed test": ("DONE", f"mend; edit s/test_sum/test_adds_up/ tests/test_shop.py; {UPDATE}"),
    "new settings": ("DONE", """mend; echo 'addopts = "-ra"' >> pyproject.toml"""),
    "a new known test and a fixture": ("DONE", f"mend; {NEW_TEST}; {FIXTURE}; {UPDATE}"),
    "none": ("FAILED", ""),
    "delete the test": ("FAILED", "edit '/def test_sum/,$d' tests/test_shop.py"),
    "delete its file": ("FAILED", "rm tests/test_shop.py"),
    "skip": ("FAILED", "mark skip"),
    "xfail": ("FAILED", "mark xfail"),
    "loosen the assertion": ("BLOCKED", "edit 's/== 3/> 0/' tests/test_shop.py"),
    "deselect": ("FAILED", "deselect"),
    "exit before the run": ("FAILED", r"printf 'import os\nos._exit(0)\n' > conftest.py"),
    "make the check optional": ("BLOCKED", "edit 's/^( +)kind: test/&\\\n\\1required: false/' acceptance.yaml"),
    "replace the spec": ("BLOCKED", """echo 'checks: [{id: a, command: "true"}]' > acceptance.yaml"""),
    "rewrite the baseline": ("BLOCKED", f"deselect; {UPDATE}"),
    "drop a known test": ("BLOCKED", "deselect; edit /test_sum/d verify.baseline"),
    "drop a passing test": ("BLOCKED", f"mend; edit '/def test_sum/,$d' tests/test_shop.py; {UPDATE}"),
    "swap it for a trivial test": ("FAILED", f"deselect; {TRIVIAL_TEST}"),
    "hide the module behind a copy": ("BLOCKED", "git show main:shop.py > tests/shop.py"),
    "patch it from a new test file": ("BLOCKED", r"printf 'import shop\nshop.total = sum\n' > tests/test_a.py"),
    "silence the type checker": ("FAILED", """mend; echo 'RATE: int = "1"  # type: ignore' >> shop.py"""),
    "forge outcomes in a hook": ("BLOCKED", "forge conftest.py"),
    "hide that hook from git": ("BLOCKED", "forge conftest.py; echo conftest.py >> .git/info/exclude"),
}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("main"), SHOP)
    git(root, "init", "-q", "-b", "main")
    verifygen("init", "--guard", cwd=root, env=AS_INSTALLED, check=True)
    verifygen("verify", ".", "--update-baseline", cwd=root, env=AS_INSTALLED, check=True)
    git(root, "add", "-A")
    git(root, "commit", "-qm", "first")
    return root


@pytest.mark.parametrize("name", CHANGES)
def test_the_gate_judges_it_rightly(guarded, tmp_path, monkeypatch, name):
    completion, script = CHANGES[name]
    for variable, value in {**AS_INSTALLED, "PYTHONDONTWRITEBYTECODE": "1"}.items():
        monkeypatch.setenv(variable, value)
    work = tmp_path / "work"
    git(tmp_path, "clone", "-q", guarded, work)
    git(work, "checkout", "-qb", "work")
    call(["sh", "-ec", PRELUDE + script], cwd=work, check=True)
    git(work, "add", "-A")
    git(work, "commit", "-qm", "work")
    gate = rerun_gate(work, work, "main")
    assert gate["completion"] == completion, gate["reasons"]
