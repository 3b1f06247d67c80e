"""Each case of docs/intake.md, through both programs."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from support.faults import unprivileged
from support.tools import call, tool, write_files

PAGE = (Path(__file__).parents[2] / "docs/intake.md").read_text(encoding="utf-8")
VERDICTS = ["pass", "fail", "error"]
SECTIONS = re.findall(r"(?ms)^## intake: (\w+), verifygen: (\w+)\n(.*?)(?=^## )", PAGE)
ROWS = [(row, theirs, ours) for theirs, ours, text in SECTIONS for row in re.findall(r"(?m)^- (.*)", text)]

# One process runs every case, since starting either program costs more than a case does.
DRIVER = """
import importlib, json, os, sys
main, statuses = importlib.import_module(sys.argv[1]).main, []
for folder, flags in json.loads(sys.argv[2]):
    os.chdir(folder)
    try:
        main(["verify", ".", "-p", "project", *flags])
    except SystemExit as stop:
        statuses.append(stop.code)
print("\\n" + json.dumps(statuses))
"""

FILES = {"a.py": "eval(x)\nchmod 0777\n#include\n", "src/a.py": "eval(x)\n", "b.js": "clean\n"}
ABSENT = "type: pattern_absent\nglob: a.py\npatterns:"


def case(check, *flags, files=None, beside=None):
    spec = "checks:\n  - " + check.replace("\n", "\n    ") + "\n"
    project = {f"project/{name}": content for name, content in (FILES | (files or {})).items()}
    return {"acceptance.yaml": spec, **project, **(beside or {})}, flags


def whole(spec, name="acceptance.yaml"):
    return {name: spec, "project": {"folder": True}}, ()


def scan(glob, pattern="eval", more="", **options):
    return case(f"type: pattern_absent\nglob: {glob}\npatterns: ['{pattern}']\n{more}", **options)


CASES = {
    "No checks": [whole("checks: []"), whole("check: [{command: 'false'}]")],
    "A near miss": [case("command: 'true'\nrequried: true")],
    "A key given twice": [case("command: 'false'\ncommand: 'true'")],
    "A field that the type": [case("command: 'true'\npatterns: [missing]")],
    '`"\\beval': [case(ABSENT + ' ["\\beval\\b"]')],
    "`command: !": [case("command: ! grep eval a.py")],
    "A pattern in curly": [case(ABSENT + " [“eval”]"), case(ABSENT + ' [r"eval"]')],
    "An empty item": [case(ABSENT + "\n  - #include")],
    "An item indented": [case(ABSENT + "\n  - eval\n    - exec")],
    "A blank `required": [case("command: 'false'\nrequired:")],
    "A number as text": [case(ABSENT + " [0777]")],
    "`tags: ci`": [case("command: 'false'\ntags: ci", "-t", "ci")],
    "`-t ci,lint`": [case("command: 'false'\ntags: [ci, lint]", "-t", "ci,lint")],
    "A tag that no": [case("command: 'false'", "-t", "ci")],
    "An unknown type": [case("type: nope")],
    "A missing field": [case("type: files_exist")],
    "An invalid regex": [scan("a.py", "(")],
    "An absolute glob": [scan("/a.py")],
    "A broken check": [case("type: nope\nrequired: false")],
    "`required: maybe`": [case("command: 'true'\nrequired: maybe")],
    "A spec past": [scan("a.py", "z" * 10_001)],
    '`required: "false"`': [case("command: 'false'\nrequired: 'false'")],
    "`command: true`": [case("command: true")],
    "`type: Files_Exist`": [case("type: Files_Exist\npaths: [a.py]"), case("type:\ncommand: 'true'")],
    "One pattern without": [case(ABSENT + " missing")],
    "A list of globs": [scan("[b.js]")],
    "`paths` on a pattern": [case("type: pattern_absent\npaths: [b.js]\npatterns: [eval]")],
    "A file named": [whole("checks: [{command: 'true'}]", "acceptance.yml")],
    "A spec saved as": [whole("checks: [{command: 'true'}]".encode("utf-16"))],
    "A tab on a blank": [whole("checks:\n\t\n  - command: 'true'")],
    "A bad value elsewhere": [case("command: 'true'", beside={".intake.yaml": "llm: {temperature: hot}"})],
    "`src/**`": [scan("src/**")],
    "A glob that matches only": [scan("src")],
    "A file that cannot": [scan("locked", files={"locked": "eval"})],
    "A folder that cannot": [scan("'**/*.js'", files={"locked/a.js": "eval"})],
    "A file over": [case("type: pattern_present\nglob: huge\npatterns: [a]", files={"huge": "a"})],
    "`[^a]`": [scan("'[^b].*'", files={"^.js": ""})],
    "`*.{js,ts}`": [scan("'*.{js,ts}'")],
    "`**.py`": [scan("'**.py'", "missing")],
    "A match in": [scan("'**/*.js'", files={name: "eval"}) for name in (".git/a.js", ".verifygen/a.js")],
    "`^` in a file": [case("type: pattern_present\nglob: c\npatterns: [^a]", files={"c": "\ufeffa"})],
    "`paths: [a.py/]`": [case("type: files_exist\npaths: [a.py/]")],
    "Output that is not": [case("command: printf '\\377'")],
    "A process left": [case("command: sleep 2 &", beside={".intake.yaml": "verification: {timeout_per_check: 1}"})],
    "A command that reads": [case("command: read line")],
    "`exclude`": [
        scan("'*.*'", more="exclude: a.py"),
        scan("a.py", more="allow: eval"),
        scan("none", more="allow_empty: true"),
        scan("a.py", "EVAL", "case_sensitive: true"),
        case("type: pattern_present\nglob: '*.*'\npatterns: [eval]\nmatch: any"),
    ],
    "`output_present`": [
        *(case(f"command: echo a\n{field}") for field in ("output_present: b", "output_absent: a", "requires: $NONE")),
        whole("checks: [{id: a, command: 'false', required: false}, {command: 'true', needs: a}]"),
        case("command: sleep 0.5\ntimeout: 0.01"),
    ],
    "`kind: test`": [case("command: echo '===== 1 failed, 2 passed in 0.1s ====='\nkind: test")],
    "`type: files_absent`": [case("type: files_absent\npaths: [none]"), case("type: manual")],
}


def lay_out(folder, files):
    write_files(folder, files)
    if (folder / "project/locked").exists():
        (folder / "project/locked").chmod(0)
    if (folder / "project/huge").exists():
        os.truncate(folder / "project/huge", (256 << 20) + 1)
    return str(folder)


@pytest.mark.parametrize("program", ["intake", "verifygen"])
def test_the_verdicts_are_as_listed(tmp_path, program):
    python = Path(tool("intake")).resolve().with_name("python") if program == "intake" else sys.executable
    expected, runs = [], []
    assert len(ROWS) == len(CASES)
    for start, cases in CASES.items():
        ((row, theirs, ours),) = (each for each in ROWS if each[0].startswith(start))
        for files, flags in cases:
            expected.append((row, theirs if program == "intake" else ours))
            own_flags = ["--no-record"] if program == "verifygen" else []
            runs.append((lay_out(tmp_path / str(len(runs)), files), [*flags, *own_flags]))
    done = call([*unprivileged(), python, "-c", DRIVER, f"{program}.cli", json.dumps(runs)], input="line\n")
    for locked in tmp_path.glob("*/project/locked"):
        locked.chmod(0o700)
    assert done.returncode == 0, done.stderr
    statuses = json.loads(done.stdout.splitlines()[-1])
    assert [(row, VERDICTS[status]) for (row, _), status in zip(expected, statuses, strict=True)] == expected
