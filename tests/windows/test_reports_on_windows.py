"""Names, drives and consoles: verify.py says on Windows what it says here."""

import json
import os
import pty
import subprocess

from support.engines import Bench, without_durations
from support.tools import call

FILES = {"src/año/日本.py": "x = 1\r\nseñal()\r\n", "README.md": "", "fail.py": "print('✓ señal')\nraise SystemExit(1)"}
FILE_CHECKS = [
    {"id": "señal ✓", "type": "pattern_absent", "glob": "**/*.py", "patterns": [r"señal\("], "show_lines": True},
    {"id": "spelling", "type": "files_exist", "paths": ["README.md", "readme.md", "SRC/año", "src/año/日本.py"]},
    {"id": "glob", "type": "files_absent", "glob": ["readme.*", "src/*/*.py"]},
]


def test_the_reports_are_those_of_linux(tmp_path, wine):
    bench = Bench(tmp_path, "python", FILE_CHECKS, FILES)
    here = bench.run()
    there = wine.adopt(bench).run()
    assert here.places("spelling") == ["SRC/año", "readme.md"]
    assert without_durations(there.report) == without_durations(here.report)
    assert "src/año/日本.py:2" in there.stdout
    assert b"\r" not in bench.report_file.read_bytes() + bench.junit_file.read_bytes()


def test_reports_logs_and_the_baseline_may_be_on_another_drive(on_windows, wine):
    bench = on_windows([FILE_CHECKS[0], {"id": "NUL", "command": "python fail.py"}], FILES)
    (wine.drive_d / "año").mkdir()
    flags = ["-f", "json", "-o", "D:\\año\\r.json", "--log-dir", "D:\\año\\logs", "--baseline", "D:\\año\\known"]
    run = bench.run(*flags, "--update-baseline")
    assert json.loads((wine.drive_d / "año/r.json").read_bytes()) == run.report
    assert run.result("NUL")["log"] == "D:/año/logs/2-NUL.log"
    assert (wine.drive_d / "año/logs/2-NUL.log").read_bytes() == "✓ señal\r\n".encode()
    assert "src/año/日本.py" in (wine.drive_d / "año/known").read_text()


def test_a_run_does_not_find_its_own_logs(on_windows):
    checks = [{"id": "a", "command": "python -V"}, {"id": "b", "type": "files_absent", "glob": "**/*.log"}]
    bench = on_windows(checks)
    assert bench.run("--log-dir", "out\\logs", cwd=bench.project).statuses == {"a": "pass", "b": "pass"}
    assert (bench.project / "out/logs/1-a.log").exists()


def test_a_console_gets_any_character_and_colour(on_windows):
    bench = on_windows([{"id": "ñ→Ж", "type": "files_exist", "paths": ["gone"]}])
    screen, console = pty.openpty()
    streams = {"stdin": console, "stdout": console, "stderr": console}
    with subprocess.Popen(bench.argv(), env={**os.environ, **bench.environment()}, **streams) as verifier:
        os.close(console)
        shown = call(["cat"], stdin=screen).stdout
    os.close(screen)
    assert verifier.returncode == 1
    assert "ñ→Ж" in shown


def test_no_name_hides_a_file(on_windows):
    names = ["aux.py", "con/a.py", "dot.", "long/" * 60 + "a.py", "nul.txt"]
    checks = [{"id": "a", "type": "pattern_absent", "glob": "**/*", "patterns": ["hit"]}]
    run = on_windows(checks, dict.fromkeys(names, "hit")).run()
    assert run.places("a") == [f"{name}:1" for name in names]
