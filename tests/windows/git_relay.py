"""git.exe for Wine: has the machine's own git do the work, and speaks of paths as Git for Windows does.

Wine can start a Linux program, but can neither wait for it nor give it a pipe. So all goes through files.
"""

import _winapi
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PATH_QUESTIONS = {"--show-toplevel", "--absolute-git-dir", "--git-dir", "--git-common-dir", "--git-path"}


def for_linux(text):
    """Also for a path that follows an equals sign."""
    match = re.fullmatch(r"(.*=)?([A-Za-z]:)([\\/].*)", text)
    if not match:
        return text
    return f"{match[1] or ''}{os.environ['REAL_DRIVES']}/{match[2].lower()}" + match[3].replace("\\", "/")


folder = Path(tempfile.mkdtemp())
(folder / "in").write_bytes(sys.stdin.buffer.read() if {"--stdin", "--batch"} & set(sys.argv) else b"")
settings = [f"{name}={for_linux(value)}" for name, value in os.environ.items() if name.startswith("GIT_")]
words = ["/usr/bin/env", "-i", *settings, os.environ["REAL_GIT"], *map(for_linux, sys.argv[1:])]
script = f"""cd {shlex.quote(for_linux(str(folder)))}
(cd {shlex.quote(for_linux(os.getcwd()))} && {shlex.join(words)}) <in >out 2>err
echo $? >status
"""
(folder / "script").write_bytes(script.encode())
line = subprocess.list2cmdline(["sh", for_linux(str(folder / "script"))])
_winapi.CreateProcess("Z:\\bin\\sh", line, None, None, False, 0, None, None, subprocess.STARTUPINFO())
while not (folder / "status").exists() or not (folder / "status").read_bytes():
    time.sleep(0.01)

status, output = int((folder / "status").read_bytes()), (folder / "out").read_bytes()
sys.stdout.buffer.write(re.sub(rb"(?m)^/", b"Z:/", output) if PATH_QUESTIONS & set(sys.argv) else output)
sys.stderr.buffer.write((folder / "err").read_bytes())
shutil.rmtree(folder)
sys.exit(status)
