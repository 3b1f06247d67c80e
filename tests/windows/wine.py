"""Python for Windows under Wine, as .ci/install-wine lays it out, with stand-ins for what no package has."""

import contextlib
import io
import json
import os
import platform
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

import verifygen
import verifygen_templates
from support.tools import call, tool

_HERE = Path(__file__).parent
_SOURCES = [Path(package.__file__).parent.parent for package in (verifygen, verifygen_templates)]
_IDLE_SECONDS = 300  # Then Wine ends by itself, in case the tests were killed.

# Under Wine, the sh of MSYS2 hangs at a pipe and when it starts a program. So the cases' utilities are functions.
_UTILITIES = {
    "cat": 'local LC_ALL=C file text; for file; do IFS= read -rd "" text <"$file"; printf %s "$text"; done',
    "cp": 'cat "$1" >"$2"',
    "sleep": 'read -rt "$1" </dev/ptmx; return 0',
    "touch": ': >>"$1"',
}
# Set through the registry: Wine takes no TEMP from its caller, and dash drops a name with % in it.
_USER_VARIABLES = {
    "TEMP": "D:\\temp",
    "TMP": "D:\\temp",
    **{f"BASH_FUNC_{name}%%": f"() {{ {body}; }}" for name, body in _UTILITIES.items()},
}


def on_z(path):
    """Wine shows the whole file system as drive Z."""
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """One Wine, with a registry of its own. Projects are on drive Z, and the temporary folder is on drive D."""

    def __init__(self, folder):
        if platform.machine() != "x86_64":
            pytest.skip("Python for Windows needs an x86-64 processor")
        self._launcher = os.path.realpath(tool("in-wine"))
        self.installed = Path(self._launcher).parent
        self.sh_folder = self.installed / "msys/Library/usr/bin"
        self.drive_d = folder / "drive-d"
        self.temporary = self.drive_d / "temp"
        self._prefix = folder / "prefix"
        self._stand_ins = folder / "stand-ins"
        self.temporary.mkdir(parents=True)
        self._make_prefix()
        self._stand_ins.mkdir()
        self.make_program(self._stand_ins / "git.exe", (_HERE / "git_relay.py").read_text())
        (self._stand_ins / "sed").write_text("#!/bin/sh\n")  # One case requires it, and none runs it.

    def _make_prefix(self):
        (self._prefix / "dosdevices").mkdir(parents=True)
        for name in ("system.reg", "user.reg", "userdef.reg", ".update-timestamp"):
            shutil.copy(self.installed / "prefix" / name, self._prefix)
        with (self._prefix / "user.reg").open("a") as registry:
            registry.write("\n[Environment]\n")
            registry.writelines(f'"{name}"={json.dumps(value)}\n' for name, value in _USER_VARIABLES.items())
        (self._prefix / "drive_c").symlink_to(self.installed / "prefix/drive_c")
        for letter, target in {"c": "../drive_c", "d": self.drive_d, "z": "/"}.items():
            (self._prefix / f"dosdevices/{letter}:").symlink_to(target)

    def python(self, version="3.12"):
        return [self._launcher, tool("wine"), on_z(self.installed / f"python{version}/python.exe")]

    def make_program(self, path, source):
        """A real .exe that runs Python source, made as pip makes them."""
        launcher = (self.installed / "python3.12/Lib/site-packages/distlib/t64.exe").read_bytes()
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as zipped:
            zipped.writestr("__main__.py", source)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(launcher + f'#!"{self.python()[-1]}" -I -S\n'.encode() + archive.getvalue())

    def environment(self, path=(), **more):
        """`path` has further folders for PATH, which otherwise holds Python and git, and no sh."""
        return {
            "WINEPREFIX": str(self._prefix),
            "WINEPATH": ";".join(map(on_z, [*path, self._stand_ins, self.installed / "python3.12"])),
            "PYTHONPATH": ";".join(map(on_z, _SOURCES)),
            "REAL_GIT": tool("git"),
            "REAL_DRIVES": str(self._prefix / "dosdevices"),
            "LC_ALL": "C.UTF-8",  # how Wine reads the names of files; programs in it still get code page 1252
            "COLUMNS": "80",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            **more,
        }

    def adopt(self, bench, version="3.12", path=()):
        """Make a bench of the engine `python` or `verify` run here."""
        native_argv = bench.argv

        def argv(*flags):
            words = native_argv(*flags)[1:]
            return [*self.python(version), *(on_z(word) if isinstance(word, Path) else word for word in words)]

        bench.argv = argv
        bench.environment = lambda **more: self.environment(path, **more)
        bench.temporary = self.temporary
        for leftover in self.temporary.iterdir():
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
        return bench

    def verifygen(self, *args, cwd):
        return call([*self.python(), "-m", "verifygen", *args], cwd=cwd, env=self.environment(), timeout=600)

    @contextlib.contextmanager
    def running(self):
        """Wine's own processes start here, so that they hold no test's pipe open."""
        env, nowhere = {**os.environ, **self.environment()}, subprocess.DEVNULL
        try:
            for words in ([tool("wineserver"), f"-p{_IDLE_SECONDS}"], [tool("wine"), "wineboot"]):
                argv = [self._launcher, *words]
                subprocess.run(argv, env=env, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=True)
            yield self
        finally:
            call([tool("wineserver"), "-k"], env=env)  # This ends the processes of this prefix alone.
