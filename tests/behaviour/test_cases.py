"""The cases in cases/, on every engine.

A case has `checks`, or `spec` as text, and may have `files`, `git` (files committed first), `config`
(.intake.yaml), `args`, `env` and `without` (utilities). Before the run come `setup` (a script), `first` (the flags
of an earlier run) and `then` (another script).

It expects `exit`, and may expect `status`, `findings` and `result` (keys of the JSON result) by id, `completion`,
`says`, `never_says`, `shows` (in the terminal report and in JUnit), `dead` (files with process ids), `absent`
(files), and `within` (seconds, which only guard against a hang).
"""

import json
from pathlib import Path

import pytest
import yaml
from junitparser import JUnitXml

from support.engines import MORE_SHELLS, SCRIPTS, Bench
from support.processes import is_alive
from support.tools import call, git, tool, write_files
from verifygen.errors import CannotRun
from verifygen.spec import default_timeout

CASES = {
    f"{path.stem}/{case['name']}": case
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for case in yaml.safe_load(path.read_bytes())
}
KEYS = set(
    "name checks spec encoding files git config args env without setup first then "
    "exit status findings result completion says never_says shows dead absent within".split()
)
PATIENCE = 4  # times `within`, for a busy machine
ENGINES = ["verify", "python3.8", "python3.13", *SCRIPTS, *MORE_SHELLS]
DECIDED_IN_AWK = ("globs", "patterns")  # The further shells bring no further awk.


def applies(name, engine):
    if "without" in CASES[name]:
        return engine not in ("verify", "python", "python3.8", "python3.13")
    group = name.partition("/")[0]
    if group == "spec-files":  # How a spec is read does not depend on the engine.
        return engine in ("verify", "python", "dash-mawk")
    return engine not in MORE_SHELLS or group not in DECIDED_IN_AWK


def run_script(script, bench):
    if script:
        call([tool("sh"), "-ec", script], cwd=bench.project, check=True)


def contains(value, wanted):
    if not isinstance(wanted, dict):
        return value == wanted
    return isinstance(value, dict) and all(contains(value.get(key), part) for key, part in wanted.items())


def test_every_key_of_a_case_is_known():
    assert {name: case.keys() - KEYS for name, case in CASES.items() if case.keys() - KEYS} == {}


def lay_out(folder, engine, case):
    bench = Bench(folder, engine)
    text = case["spec"] if "spec" in case else yaml.safe_dump({"checks": case["checks"]}, allow_unicode=True)
    (bench.spec / "acceptance.yaml").write_bytes(text.encode(case.get("encoding", "utf-8")))
    if "config" in case:
        (folder / ".intake.yaml").write_text(yaml.safe_dump(case["config"]))
    if "git" in case:
        write_files(bench.project, case["git"])
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "base"]):
            git(bench.project, *step)
    write_files(bench.project, case.get("files", {}))
    run_script(case.get("setup"), bench)
    for name in case.get("without", []):
        (bench.bin / name).unlink()
    return bench


@pytest.mark.parametrize(("name", "engine"), [(n, e) for n in CASES for e in ENGINES if applies(n, e)])
def test_case(tmp_path, name, engine):
    play(lay_out(tmp_path, engine, CASES[name]), CASES[name])


def play(bench, case):
    try:
        warnings = [] if bench.engine == "verify" else bench.export(default_timeout(bench.folder)).warnings
    except CannotRun as error:
        assert case["exit"] == 2
        assert [text for text in case.get("says", []) if text not in str(error)] == []
        return
    if "first" in case:
        bench.run(*case["first"])
    run_script(case.get("then"), bench)
    run = bench.run(*case.get("args", []), env=case.get("env"), timeout=PATIENCE * case.get("within", 30))

    assert run.status == case["exit"], run.stdout + run.stderr
    junit = bench.junit_file.read_text() if bench.junit_file.exists() else ""
    said = "\n".join([*map(str, warnings), run.stdout, run.stderr, json.dumps(run.report, ensure_ascii=False), junit])
    assert [text for text in case.get("shows", []) if text not in run.stdout or text not in junit] == []
    assert [text for text in case.get("says", []) if text not in said] == []
    assert [text for text in [*case.get("never_says", []), "Traceback"] if text in said] == []
    assert [file for file in case.get("absent", []) if any(bench.folder.rglob(file))] == []
    assert [file for file in case.get("dead", []) if is_alive(int((bench.project / file).read_text()))] == []
    assert list(bench.temporary.iterdir()) == []
    if case["exit"] == 2:
        assert run.report is None
        return
    assert case.get("status", {}).items() <= run.statuses.items()
    assert {check: run.places(check) for check in case.get("findings", {})} == case.get("findings", {})
    for check, wanted in case.get("result", {}).items():
        assert contains(run.result(check), wanted), run.result(check)
    assert run.report["completion"] == case.get("completion", run.report["completion"])
    (suite,) = JUnitXml.fromfile(str(bench.junit_file))
    as_status = {"Failure": "fail", "Error": "blocked", "Skipped": "skip"}
    in_junit = [[as_status[type(outcome).__name__] for outcome in each.result] or ["pass"] for each in suite]
    assert in_junit == [[entry["status"]] for entry in run.report["checks"]]
