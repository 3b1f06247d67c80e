"""A spec and a project to export into, with a PATH that holds no Python, and checks of every type."""

import json
from pathlib import Path

import yaml
from junitparser import JUnitXml

from support.engines import Bench
from support.tools import call, tool, write_files
from verifygen.targets.exporting import load_export, write_export

REPOSITORY = Path(__file__).parents[2]

EVERY_TYPE = [
    {"id": "command", "command": "grep -q licence src/a.py", "tags": ["quick"]},
    {"id": "exists", "type": "files_exist", "paths": ["README"]},
    {"id": "absent", "type": "files_absent", "glob": "**/*.orig"},
    {"id": "present", "type": "pattern_present", "glob": "src/*.py", "patterns": [r"^#\s+licence"]},
    {"id": "clean", "type": "pattern_absent", "glob": "src/*.py", "patterns": [r"\beval\("], "tags": ["safety"]},
]
IDS = [check["id"] for check in EVERY_TYPE]
GOOD = {"README": "", "src/a.py": "# licence\n"}
BAD = {"src/a.py": "x = 1\neval(x)\n", "src/a.orig": ""}
OLD_JUNIT = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites/>\n'

# Each is syntax to make, YAML, a here-document or a CI system.
AWKWARD_TEXT = "\n".join(
    [
        "${{ github.sha }} $(shell false) $[[ inputs.x ]] $$ `false` 'é' \"%41\" # \\",
        "__END_OF_PART__",
        "__é",
        "endef",
        "\ttab, and blanks after  ",
        "---",
        "\r \x85 \u2028 \x1b \ufeff 😀",
        "vg_spec() {",
        "é'" * 3000,
    ]
)


def awkward_check():
    """Copies AWKWARD_TEXT to the file `copy`."""
    quoted = AWKWARD_TEXT.replace("'", "'\\''")
    return {"id": "awkward", "name": AWKWARD_TEXT[:200], "command": f"printf %s '{quoted}' >copy"}


class Site(Bench):
    def __init__(self, folder, checks=EVERY_TYPE, files=GOOD, engine="dash-mawk", **top_level):
        super().__init__(folder, engine, files=files)
        # GNU make runs echo without a shell, and bmake asks uname.
        for name in ("wc", "env", "echo", "uname"):
            (self.bin / name).unlink(missing_ok=True)
            (self.bin / name).symlink_to(tool("busybox" if engine == "busybox" else name))
        self.write_spec(yaml.safe_dump({"checks": checks, **top_level}, sort_keys=False))

    def write_spec(self, text):
        write_files(self.spec, {"acceptance.yaml": text})

    def pad_spec(self, size):
        """Adds checks whose text takes at least so many bytes."""
        padding = [{"id": f"c{n}", "command": "true", "description": "x" * 30_000} for n in range(0, size, 30_000)]
        self.write_spec(json.dumps({"checks": [*EVERY_TYPE, *padding]}))

    def generate(self, target, **options):
        """Exports into the project, and returns the path of the target's own file."""
        return write_export(load_export(self.spec, self.project, **options), [target])[-1]

    def call(self, *argv, cwd=None, **variables):
        """With only these variables and the bench's."""
        settings = [f"{name}={value}" for name, value in self.environment(**variables).items()]
        return call([tool("env"), "-i", *settings, *argv], cwd=cwd or self.project)


def junit_statuses(path):
    words = {"Failure": "fail", "Error": "blocked", "Skipped": "skip"}
    cases = (case for suite in JUnitXml.fromfile(str(path)) for case in suite)
    return {case.classname: words[type(case.result[0]).__name__] if case.result else "pass" for case in cases}


def checks_that_ran(json_path):
    return [result["id"] for result in json.loads(json_path.read_bytes())["results"]]


def assert_valid(schema, *paths):
    done = call([tool("check-jsonschema"), "--builtin-schema", f"vendor.{schema}", *paths])
    assert done.returncode == 0, done.stdout + done.stderr
