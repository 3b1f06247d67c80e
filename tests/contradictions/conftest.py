"""Both readers of contradictions behind one interface: a list of (kind, stdout, stderr) in, the answers out."""

import shlex
from importlib.resources import files

import pytest

from support.tools import call, tool
from verifygen.plan.contradictions import rules_for
from verifygen.runtime.testing.contradictions import read_contradiction

RULES = rules_for(["test", "lint", "typecheck", "build"])
SOURCES = files("verifygen_templates") / "sh"

# The shell, and its awk. BusyBox supplies every utility itself.
SHELLS = {
    "dash-mawk": (["dash"], "mawk"),
    "busybox": (["busybox", "sh"], "busybox"),
    "bash-bwk": (["bash", "--posix"], "original-awk"),
    "zsh-gawk": (["zsh", "--emulate", "sh"], "gawk"),
    "ksh-mawk": (["ksh"], "mawk"),
    "mksh-mawk": (["mksh"], "mawk"),
    "yash-mawk": (["yash"], "mawk"),
}


class Reader:
    def __init__(self, name, folder):
        self.rules = RULES
        self.name = name
        self.folder = folder
        self.bin = folder / "bin"
        if name != "python":
            awk = SHELLS[name][1]
            self.bin.mkdir()
            (self.bin / "awk").symlink_to(tool(awk))
            for utility in ("dd", "echo", "grep", "printf", "tr", "["):
                (self.bin / utility).symlink_to(tool("busybox" if awk == "busybox" else utility))

    def read(self, outputs):
        """For each output, None or (contradiction, quoted line)."""
        jobs = []
        for number, (kind, *streams) in enumerate(outputs):
            paths = [self.folder / f"{number}.out", self.folder / f"{number}.err"]
            for path, content in zip(paths, streams, strict=True):
                path.write_bytes(content.encode() if isinstance(content, str) else content)
            jobs.append((kind, *map(str, paths)))
        if self.name == "python":
            return [read_contradiction(self.rules, kind, paths) for kind, *paths in jobs]
        done = self.run_shell(jobs)
        assert (done.returncode, done.stderr) == (0, "")
        lines = done.stdout.split("\n")[:-1]
        return [None if word == "none" else (word, line) for word, line in zip(lines[::2], lines[1::2], strict=True)]

    def run_shell(self, jobs):
        script = self.folder / "driver.sh"
        lines = [
            "set -u",
            f"vg_job={shlex.quote(str(self.folder / 'job'))}",
            f"vg_contradiction_rules='{self.rules}'",
            f"vg_awk_contradictions='{(SOURCES / 'contradictions.awk').read_text()}'",
            (SOURCES / "contradictions.sh").read_text(),
            *(f"vg_read_contradiction {shlex.join(job)} || exit" for job in jobs),
        ]
        script.write_text("\n".join(lines))
        shell, *flags = SHELLS[self.name][0]
        return call([tool(shell), *flags, script], env={"PATH": str(self.bin), "LC_ALL": "C"})


@pytest.fixture(params=["python", *SHELLS])
def reader(request, tmp_path):
    return Reader(request.param, tmp_path)


@pytest.fixture
def python_reader(tmp_path_factory):
    return Reader("python", tmp_path_factory.mktemp("python"))
