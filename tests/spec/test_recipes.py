"""Each recipe passes on a clean project that holds the spec and its verifiers, and finds each planted fault."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from support.tools import call, git, tool, verifygen, write_files

PAGE = (Path(__file__).parents[2] / "docs/recipes.md").read_text(encoding="utf-8")
SPEC = "".join(re.findall(r"(?ms)^```yaml\n(?:checks:\n)?(.*?)^```", PAGE))

HEADER = "# SPDX-License-Identifier: MIT\n"
# In two parts, so that this file holds nothing that looks like a secret.
KEY = "AKIA" + "A" * 16

CLEAN = {
    "README.md": "Title\n=======\n",
    "LICENCE.txt": "",
    "cmd/tool/main.go": "os.Exit(1)\n",
    "lib/lib.go": "\t// never os.Exit(1)\n",
    "lib/lib_test.go": "os.Exit(m.Run())\n",
    "src/app/__init__.py": "",
    "src/app/cli.py": f"#!/usr/bin/env python\n{HEADER}print(1)\n",
    "src/app/domain/user.py": f"{HEADER}from app.webhooks import a\n# print(1)\nblueprint(log.print(1))\n",
    "src/app/web.py": f'{HEADER}@app.get("/health")\npassword = env("PASSWORD")\nkey = "{KEY}"  # not-a-secret\n',
    ".gitignore": "node_modules\n",
    "logo.png": "\0\r\n ",
    "packages/a/README.md": "",
    "packages/a/package.json": "{}\n",
    "my script.sh": "#!/bin/sh\necho hello\n",
    "run.bat": "@echo off\r\n",
    "web/a.ts": "console.error(e)\n// console.log(e)\n",
    "web/node_modules/a/a.js": f"console.log('{KEY}')\n",
    "web/node_modules/a/a.js.orig": "",
}

# For each recipe, the files that break it. None removes one.
FAULTS = {
    "secrets": {
        "a.pem": "-----BEGIN RSA " + "PRIVATE KEY-----\n",
        "a.env": f"ID={KEY}\n",
        "a.txt": "ghp_" + "a" * 36,
        "a.json": json.dumps({"apiKey": "abcdefgh"}),
        "a.ipynb": json.dumps({"source": ["password = " + '"abcdefgh"\n']}),
    },
    "line-ends": {"crlf.txt": "a\r\n", "mark.txt": "\ufeffa\n"},
    "final-newline": {"cut.txt": "a\nb"},
    "trailing-blanks": {"blank.txt": "a \nb\n", "tab.txt": "a\t\n"},
    "licence": {"src/late.py": "\n" * 5 + HEADER, "src/none.go": "package none\n"},
    "exit-in-cmd": {"lib/cmd/exit.go": "\tos.Exit(1)\n"},
    "pure-domain": {
        "src/app/domain/a.py": f"{HEADER}import app.db\n",
        "src/app/domain/b.py": f"{HEADER}def f():\n    from ..web import a\n",
        "src/app/domain/c.py": f"{HEADER}from app import a, db\n",
    },
    "python-debugging": {"src/a.py": f"{HEADER}print(1)\n", "src/b.py": f"{HEADER}pdb.set_trace()\n"},
    "js-debugging": {"web/b.tsx": "console.log(1)", "web/c.js": "a\n  debugger\n", "web/d.js": "it.only('a')"},
    "required-files": {"LICENCE.txt": None},
    "no-leftovers": {".env": "", "lib/lib.go.orig": ""},
    "health-route": {"src/app/web.py": None},
    "shellcheck": {"-a.sh": "#!/bin/sh\necho $1\n"},
    "conflicts": {"notes": "a\n<<<<<<< HEAD\n"},
    "no-large-files": {"src/data": "\n" * 512_001},
    "file-names": {"src/Notes": "", "src/my notes": "", f"src/{'x' * 49}": ""},
    "package-readmes": {"packages/b/package.json": "{}"},
    "no-links": {"src/link": {"link": "app"}},
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    project = write_files(tmp_path_factory.mktemp("recipes"), {**CLEAN, "acceptance.yaml": SPEC})
    git(project, "init", "-q")
    verifygen("export", ".", "-f", "python", "-f", "sh", cwd=project, check=True)
    return project


@pytest.fixture(params=["verify.py", "verify.sh"])
def results(request):
    def run(project):
        interpreter = sys.executable if request.param == "verify.py" else tool("sh")
        report = json.loads(call([interpreter, request.param, "-f", "json"], cwd=project).stdout)
        return {result["id"]: result for result in report["results"]}

    return run


def test_a_clean_project_passes(clean, results):
    assert {name: result["passed"] for name, result in results(clean).items()} == dict.fromkeys(FAULTS, True)


def test_the_recipes_lint_quietly_in_it(clean):
    done = verifygen("lint", ".", "-p", ".", "--strict", cwd=clean)
    assert (done.returncode, done.stderr) == (0, "")


def test_each_fault_is_found(clean, results, tmp_path):
    project = shutil.copytree(clean, tmp_path / "project")
    for files in FAULTS.values():
        for path, text in files.items():
            if text is None:
                (project / path).unlink()
            else:
                needs_newline = isinstance(text, str) and not text.endswith("\n") and path != "cut.txt"
                write_files(project, {path: text + "\n" if needs_newline else text})
    found = results(project)
    assert [name for name in FAULTS if found[name]["passed"]] == []
    for name, files in FAULTS.items():
        if None not in files.values() and found[name]["type"] != "command":
            assert {finding["path"] for finding in found[name]["findings"]} == set(files)
