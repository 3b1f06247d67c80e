"""Every command of verifygen, on Python for Windows and a small Python project."""

import json
import os
import signal
import subprocess

import pytest

from support.manual import ROOT
from support.tools import git, verifygen, write_files

PROJECT = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
    "shop/__init__.py": "",
    "shop/año.py": "def total(prices):\n    return sum(prices)\n",
    "tests/test_total.py": "from shop.año import total\n\ndef test_total():\n    assert total([1, 2]) == 3\n",
    "tests/test_other.py": "def test_other():\n    assert 1\n",
    ".gitignore": "__pycache__\n",
}
SPEC = """name: señal ✓
checks:
  - {id: no-fixme, type: pattern_absent, glob: "**/*.py", patterns: [FIXME]}
  - {id: review, type: manual, required: false}
"""


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "mi tienda ñ", PROJECT)


@pytest.fixture
def there(wine, project):
    """Runs a command in the project, and gives what it printed."""

    def run(*args, status=0):
        done = wine.verifygen(*args, cwd=project)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_from_init_to_the_gate(project, there):
    git(project, "init", "-q")
    there("init")
    there("export", ".", "-f", "python")
    git(project, "add", ".")
    git(project, "commit", "-qm", "first")
    first = json.loads(there("verify", ".", "--only", "tests", "-f", "json"))
    assert first["results"][0]["tests"] == {"passed": 2, "failed": 0, "skipped": 0, "failing": []}
    assert first["commit"] == git(project, "rev-parse", "HEAD").strip()
    assert "Completion: DONE" in there("gate", ".", "--rerun", "--base", "HEAD")

    write_files(project, {"shop/año.py": "def total(prices):\r\n    return 0\r\n"})
    assert "shop/año.py changed" in there("gate", ".", status=1)
    changed = json.loads(there("verify", ".", "--changed", "HEAD", "--only", "tests", "-f", "json", status=1))
    assert [changed["results"][0]["tests"][key] for key in ("passed", "failed")] == [0, 1]
    assert "tests/test_total.py" in there("plan", ".", "--changed", "HEAD")


def test_an_export_has_the_same_bytes(tmp_path, wine):
    formats = [word for name in ("sh", "python", "make", "github", "gitlab") for word in ("-f", name)]
    spec = (ROOT / "output-samples/users-api/acceptance.yaml").read_bytes()
    on_linux = write_files(tmp_path / "linux", {"specs/año/acceptance.yaml": spec})
    on_windows = write_files(tmp_path / "windows", {"specs/año/acceptance.yaml": spec.replace(b"\n", b"\r\n")})
    assert verifygen("export", "specs/año", "-o", "ci/out", *formats, cwd=on_linux).returncode == 0
    assert wine.verifygen("export", "specs\\año", "-o", "ci\\out", *formats, cwd=on_windows).returncode == 0
    assert len(files_in(on_linux / "ci")) >= 5
    assert files_in(on_windows / "ci") == files_in(on_linux / "ci")
    checked = wine.verifygen("export", "specs\\año", "-o", "ci\\out", *formats, "--check", cwd=on_windows)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_an_export_may_go_to_another_drive(project, wine, there):
    write_files(project, {"acceptance.yaml": SPEC})
    there("export", ".", "-f", "sh", "-f", "python", "-o", "D:\\exported")
    assert sorted(path.name for path in (wine.drive_d / "exported").iterdir()) == ["verify.py", "verify.sh"]


def test_records_and_reports(project, there):
    write_files(project, {"acceptance.yaml": SPEC})
    there("verify", ".", "--json", "D:\\run.json")
    there("confirm", ".", "review", "--note", "visto ✓")
    records = json.loads(there("evidence", ".", "-f", "json"))["records"]
    assert {record["id"]: (record["status"], bool(record["stale"])) for record in records} == {
        "no-fixme": ("pass", False),
        "review": ("pass", False),
    }
    assert "visto ✓" in there("gate", ".", "-f", "markdown")
    assert "señal ✓" in there("report", "D:\\run.json", "-f", "html")


@pytest.mark.parametrize("words", [["--help"], ["schema"], ["lint", "."]], ids=lambda words: words[0])
def test_it_prints_what_it_prints_here(project, there, words):
    write_files(project, {"acceptance.yaml": SPEC.replace('"**/*.py"', "año/*.py")})
    assert there(*words) == verifygen(*words, cwd=project, env={"COLUMNS": "80"}).stdout


def start(wine, project, *args):
    argv, env = [*wine.python(), "-m", "verifygen", *args], {**os.environ, **wine.environment()}
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(
        ["timeout", "--foreground", "300", *argv], cwd=project, env=env, encoding="utf-8", **streams
    )


def read_up_to(text, process):
    lines = []
    for line in process.stdout:
        lines.append(line)
        if text in line:
            return lines
    pytest.fail("".join(lines))


def test_watch_runs_again_after_an_edit_and_ends_on_ctrl_c(project, wine):
    write_files(project, {"acceptance.yaml": SPEC})
    with start(wine, project, "watch", ".") as watch:
        try:
            read_up_to("waiting for changes", watch)
            write_files(project, {"shop/año.py": "# FIXME\n"})
            read_up_to("shop/año.py changed", watch)
            read_up_to("Completion: FAILED", watch)
        finally:
            watch.send_signal(signal.SIGINT)
        read_up_to("watch: stopped", watch)
    assert watch.returncode == 130


def test_the_mcp_server_verifies(project, wine):
    write_files(project, {"specs/shop/acceptance.yaml": SPEC, "shop/año.py": "# FIXME\n"})
    greeting = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    with start(wine, project, "mcp") as server:

        def send(method, **more):
            print(json.dumps({"jsonrpc": "2.0", "method": method, **more}), file=server.stdin, flush=True)

        send("initialize", id=1, params=greeting)
        read_up_to('"id":1', server)
        send("notifications/initialized")
        send("tools/call", id=2, params={"name": "intake_verify", "arguments": {"spec_name": "shop"}})
        answer = json.loads(read_up_to('"id":2', server)[-1])
    assert "shop/año.py" in answer["result"]["content"][0]["text"]
    assert server.returncode == 0
