"""Finding programs and sh on Windows, and running commands where there is no sh."""

import json
import shlex

import pytest

from support.engines import Bench

SHOW_ARGUMENTS = "import json, sys\nprint(json.dumps(sys.argv[1:]))\n"
AS_NPM_DOES = '@echo off\r\npython "%~dp0..\\show.py" %*\r\n'
AWKWARD_WORDS = [
    *("", "a b", "it's", 'say "hi"', "ends in \\", '\\"', "año"),
    *("a&b", "a|b", ">made", '" & echo >made & "', "^", "(a)", "a,b;c=d", "!PATH!", "*"),
]
ADVICE = "install Git for Windows, or put an sh on PATH"
NEEDS_SH = f"this command needs sh; {ADVICE}"


def endings(run):
    return [(entry["status"], entry["error"]) for entry in run.report["checks"]]


@pytest.mark.parametrize("program", ["python show.py", "show"], ids=["exe", "cmd"])
def test_arguments_arrive_as_they_were_typed(on_windows, program):
    files = {"show.py": SHOW_ARGUMENTS, "tools/show.cmd": AS_NPM_DOES}
    bench = on_windows([{"id": "a", "command": f"{program} {shlex.join(AWKWARD_WORDS)}"}], files)
    assert json.loads(bench.run().result("a")["excerpt"]) == AWKWARD_WORDS
    assert not (bench.project / "made").exists()


def test_without_sh_a_command_that_needs_one_is_blocked(on_windows):
    commands = [
        *("python -V | more", "python -V && python -V", "python -V\npython -V", "python -V >made", "python -V # why"),
        *("python $X", 'python "$X"', "python *.py", "python ~/a.py", "X=1 python -V", "cd sub", "true", "./script"),
    ]
    checks = [{"id": f"c{number}", "command": command} for number, command in enumerate(commands)]
    run = on_windows(checks, {"script": "#!/bin/sh\n"}).run()
    assert (run.status, run.report["completion"]) == (1, "BLOCKED")
    assert endings(run) == [("blocked", NEEDS_SH)] * len(checks)


def test_without_sh_a_failure_is_still_a_failure(on_windows):
    checks = [
        {"id": "exe", "command": "python -c 'raise SystemExit(3)'"},
        {"id": "cmd", "command": "fails"},
        {"id": "missing", "command": "no-such-program -q"},
        {"id": "line-break", "command": "fails 'a\nb'"},
        {"id": "percent", "command": "fails %PATH%"},
    ]
    run = on_windows(checks, {"tools/fails.cmd": "@exit /b 4\r\n"}).run()
    assert endings(run) == [
        ("fail", "exited with status 3"),
        ("fail", "exited with status 4"),
        ("fail", "could not be started: no-such-program is not installed"),
        *[("blocked", f"fails cannot be given % or a line break; {ADVICE}")] * 2,
    ]


def test_requires_follows_pathext_and_cwd(on_windows):
    found = ["python", "python.exe", "npm", "NPM.cmd", "./gradlew", "$path"]
    not_found = ["notes", "notes.txt", "gradlew", "$NOT_SET"]
    files = {"tools/npm.cmd": "", "tools/notes.txt": "", "app/gradlew.bat": "", "app/ok.cmd": "@rem\r\n"}
    checks = [{"id": name, "requires": [name], "cwd": "app", "command": "./ok"} for name in (*found, *not_found)]
    run = on_windows(checks, files).run()
    assert run.statuses == dict.fromkeys(found, "pass") | dict.fromkeys(not_found, "blocked")


def test_the_sh_of_git_for_windows_is_found_from_git(tmp_path, wine):
    command = "echo 'a  b' \"$HOME\" | grep \\\\ # año"
    bench = Bench(tmp_path, "python", [{"id": "a", "command": command, "requires": ["grep"]}])
    git = tmp_path / "Program Files/Git"
    for name in ("cmd/git.exe", "usr/bin/grep.exe"):
        wine.make_program(git / name, "raise SystemExit(1)")
    wine.make_program(git / "bin/sh.exe", "import json, os\nprint(json.dumps(os.environ['VERIFYGEN_COMMAND']))")
    run = wine.adopt(bench, path=[git / "cmd"]).run()
    assert json.loads(run.result("a")["excerpt"]) == command


@pytest.mark.parametrize("program", ["python ../show.py", "show"], ids=["exe", "cmd"])
def test_the_names_of_files_arrive_as_they_are(on_windows, program):
    names = ["a b", "a&made", "(a)", "a,b;c=d", "!PATH!", "^", "año", "it's", *(f"{n:0100}" for n in range(100))]
    files = {"show.py": SHOW_ARGUMENTS, "tools/show.cmd": AS_NPM_DOES, "src/-n": "", "top": ""}
    check = {"id": "a", "cwd": "src", "glob": ["src/*", "top"], "command": f"{program} {{files}}"}
    bench = on_windows([check], files | {f"src/{name}": "" for name in names})
    assert bench.run("--log-dir", "logs").status == 0
    runs = [json.loads(line) for line in (bench.folder / "logs/1-a.log").read_text().splitlines()]
    assert (len(runs), sorted(name for run in runs for name in run)) == (2, sorted([*names, "./-n", "../top"]))
