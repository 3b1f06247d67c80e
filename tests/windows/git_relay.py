"""git.exe for Wine: has the machine's own git do the work, and speaks of paths as Git for Windows does.

Wine can start a Linux program, but can neither wait for it nor give it a pipe. So all goes through files.
It imports little, since imports under Wine would take most of its time.
"""

import _winapi
import os
import sys
import time
import types

PATH_QUESTIONS = {"--show-toplevel", "--absolute-git-dir", "--git-dir", "--git-common-dir", "--git-path"}
FOLDER = f"D:\\git-call-{os.urandom(8).hex()}"


def for_linux(word):
    """Quoted for sh. A Windows path, alone or after an equals sign, becomes the Linux one."""
    before, colon, path = word.partition(":\\" if ":\\" in word else ":/")
    start, drive = before[:-1], before[-1:].lower()
    if colon and drive.isalpha() and start[-1:] in ("", "="):
        word = f"{start}{os.environ['REAL_DRIVES']}/{drive}:/" + path.replace("\\", "/")
    return "'" + word.replace("'", "'\\''") + "'"


def write(name, data):
    with open(os.path.join(FOLDER, name), "wb") as file:
        file.write(data)


def read(name):
    with open(os.path.join(FOLDER, name), "rb") as file:
        return file.read()


def run_real_git():
    settings = [f"{name}={value}" for name, value in os.environ.items() if name.startswith("GIT_")]
    words = " ".join(map(for_linux, [*settings, os.environ["REAL_GIT"], *sys.argv[1:]]))
    git = f"(cd {for_linux(os.getcwd())} && /usr/bin/env -i {words}) <in >out 2>err"
    write("in", sys.stdin.buffer.read() if {"--stdin", "--batch", "--batch-check"} & set(sys.argv) else b"")
    write("status", b"")
    write("script", f"cd {for_linux(FOLDER)}\n{git}\necho $? >status\n".encode())
    line = f'sh -c ". {for_linux(os.path.join(FOLDER, "script"))}"'
    startup = types.SimpleNamespace(
        dwFlags=0, wShowWindow=0, hStdInput=None, hStdOutput=None, hStdError=None, lpAttributeList=None
    )
    _winapi.CreateProcess("Z:\\bin\\sh", line, None, None, False, 0, None, None, startup)
    while not read("status"):
        time.sleep(0.02)
    return int(read("status"))


os.mkdir(FOLDER)
status = run_real_git()
lines = read("out").splitlines(keepends=True)
is_about_paths = bool(PATH_QUESTIONS & set(sys.argv))
sys.stdout.buffer.writelines(b"Z:" + line if is_about_paths and line.startswith(b"/") else line for line in lines)
sys.stderr.buffer.write(read("err"))
sys.exit(status)
