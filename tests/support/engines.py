"""The ways to run a spec: `verifygen verify`, verify.py, and verify.sh on a PATH with one family of tools."""

import json
import os
import re
import sys
from typing import NamedTuple

import yaml

from support.tools import call, tool, write_files
from verifygen.plan.lower import lower
from verifygen.spec import load_spec
from verifygen.targets import python, sh
from verifygen.targets.base import Export
from verifygen.targets.sh.checksum import sealed

# Name -> the shell, and its awk. BusyBox brings every utility.
SHELLS = {
    "dash-mawk": (["dash"], "mawk"),
    "busybox": (["busybox", "sh"], None),
    "bash-bwk": (["bash", "--posix"], "original-awk"),
    "zsh-gawk": (["zsh"], "gawk"),
}
MORE_SHELLS = {
    "ksh": (["ksh"], "mawk"),
    "mksh": (["mksh"], "gawk"),
    "yash": (["yash"], "mawk"),
    "bash": (["bash"], "mawk"),
}
RUNTIMES = ["python", "dash-mawk"]
SCRIPTS = ["python", *SHELLS]

_UTILITIES = (
    "cat chmod cksum cmp cp cut dd env false find grep head ls mkdir mkfifo mktemp mv od printf rm sed sh sleep sort "
    "tail tee test touch tr true wc"
)


class Run(NamedTuple):
    status: int
    stdout: str
    stderr: str
    report: dict | None

    @property
    def statuses(self):
        return {entry["id"]: entry["status"] for entry in self.report["checks"]}

    def result(self, check_id):
        return next(result for result in self.report["results"] if result["id"] == check_id)

    def places(self, check_id):
        findings = self.result(check_id)["findings"]
        return [finding["path"] + (f":{finding['line']}" if finding["line"] else "") for finding in findings]


def without_durations(report):
    return {**report, "results": [{**result, "duration_ms": 0} for result in report["results"]]}


class Bench:
    """A spec, a project and an engine, in a folder of their own."""

    def __init__(self, folder, engine, checks=None, files=None, **top_level):
        self.engine = engine
        self.folder = folder
        self.project = folder / "my project"
        self.spec = folder / "demo-spec"
        self.temporary = folder / "tmp"
        self.bin = folder / f"bin-{engine}"
        self.report_file = folder / "report.json"
        self.junit_file = folder / "junit.xml"
        self.script = folder / ("verify.py" if engine.startswith("python") else "verify.sh")
        for each in (self.project, self.spec, self.temporary):
            each.mkdir(parents=True, exist_ok=True)
        write_files(self.project, files or {})
        self._fill_path()
        if checks is not None:
            (self.spec / "acceptance.yaml").write_text(yaml.safe_dump({"checks": checks, **top_level}))
            self.export()

    def _fill_path(self):
        _, awk = {**SHELLS, **MORE_SHELLS}.get(self.engine, (None, "awk"))
        self.bin.mkdir()
        for name in [*_UTILITIES.split(), "awk"]:
            (self.bin / name).symlink_to(tool("busybox" if awk is None else awk if name == "awk" else name))
        (self.bin / "git").symlink_to(tool("git"))

    def export(self, default_timeout=None):
        spec = load_spec(self.spec)
        target = python if self.engine.startswith("python") else sh
        files = target.files(Export(spec, lower(spec, default_timeout), self.folder))
        write_files(self.folder, {file.path: file.content for file in files})
        return spec

    def edit_script(self, old, new):
        """Replace each match of a regex in verify.sh, and give it the checksum that fits."""
        text, count = re.subn(old, new, self.script.read_bytes().decode())
        assert count, old
        self.script.write_bytes(sealed(text).encode())

    def replace_utility(self, name, script):
        """`script` finds the real one as $real."""
        real = os.readlink(self.bin / name)
        (self.bin / name).unlink()
        real += f" {name}" if real.endswith("busybox") else ""
        (self.bin / name).write_text(f"#!/bin/sh\nreal='{real}'\n{script}\n")
        (self.bin / name).chmod(0o755)

    def interpreter(self):
        if self.engine.startswith("python"):
            return [sys.executable if self.engine == "python" else tool(self.engine), "-I", "-S"]
        name, *flags = {**SHELLS, **MORE_SHELLS}[self.engine][0]
        return [tool(name), *flags]

    def argv(self, *flags):
        reports = ["--json", self.report_file, "--junit", self.junit_file]
        if self.engine == "verify":
            return [sys.executable, "-m", "verifygen", "verify", self.spec, "-p", self.project, *reports, *flags]
        return [*self.interpreter(), self.script, self.project, *reports, *flags]

    def environment(self, **more):
        return {"PATH": str(self.bin), "TMPDIR": str(self.temporary), "COLUMNS": "80", "LANG": "C.UTF-8", **more}

    def run(self, *flags, env=None, prefix=(), **options):
        options.setdefault("cwd", self.folder)
        done = call([*prefix, *self.argv(*flags)], env=self.environment(**(env or {})), **options)
        return Run(done.returncode, done.stdout, done.stderr, self.saved_report())

    def saved_report(self):
        saved = self.report_file.read_bytes() if self.report_file.is_file() else b""
        return json.loads(saved.decode()) if saved else None
