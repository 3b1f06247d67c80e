"""A real `verifygen watch`, read line by line."""

import json
import os
import queue
import re
import subprocess
import sys
import threading
import time

import pytest

from support.tools import write_files

PATIENCE = 60  # seconds; reached only when a test fails


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Watch:
    """The project is `root`. Checks that must leave no trace in it write beside it."""

    until = staticmethod(until)

    # A check that stays open until the test lets it go.
    HOLD = "touch ../held; until rm ../release 2>/dev/null; do sleep 0.02; done"

    def __init__(self, folder):
        self.root = folder / "project"
        self.root.mkdir()
        self.process = None
        self.seen = []
        self._lines = queue.Queue()

    def write(self, files):
        write_files(self.root, files)

    def spec(self, *checks, path="acceptance.yaml", **top):
        listed = [{"command": check} if isinstance(check, str) else check for check in checks]
        numbered = [{"id": f"c{n}", **check} for n, check in enumerate(listed, 1)]
        self.write({path: json.dumps({**top, "checks": numbered})})

    def start(self, *flags, spec=".", debounce=0, shell='exec "$@"'):
        command = [sys.executable, "-P", "-m", "verifygen", "watch", spec, f"--debounce={debounce}", *flags]
        self.process = subprocess.Popen(
            ["sh", "-c", shell, "sh", *command],
            cwd=self.root,
            env={name: value for name, value in os.environ.items() if not name.startswith("GITHUB_")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as stream:
            for line in stream:
                self._lines.put(line.decode(errors="replace"))
        self._lines.put(None)

    def expect(self, pattern):
        """What is printed from here up to the next line that matches."""
        start, deadline = len(self.seen), time.monotonic() + PATIENCE
        while True:
            line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            assert line is not None, "".join(self.seen)
            self.seen.append(line)
            if re.search(pattern, line):
                return "".join(self.seen[start:])

    def settle(self):
        return self.expect("waiting for changes")

    def runs(self):
        return sum(line.startswith("watch: run ") for line in self.seen)

    def assert_at_rest(self):
        """Had anything been pending, the next run would name it."""
        self.write({"probe.py": str(len(self.seen))})
        assert self.expect("^watch: run ").endswith(": probe.py changed\n"), "".join(self.seen)

    def during_run(self, files):
        until((self.root / "../held").exists)
        (self.root / "../held").unlink()
        self.write(files)
        (self.root / "../release").touch()


@pytest.fixture
def watch(tmp_path):
    session = Watch(tmp_path)
    yield session
    if session.process and session.process.poll() is None:
        os.killpg(session.process.pid, 15)
        session.process.wait(PATIENCE)
    assert "Traceback" not in "".join(session.seen)
