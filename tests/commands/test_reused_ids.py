"""A process id can pass to a stranger between a command's end and the killing of what it left."""

import os
import signal
import subprocess

from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import Launch


def test_a_group_that_has_taken_over_the_id_is_spared():
    processes = HOST.new_process_tree()
    shell = processes.start(Launch(["true"], dict(os.environ)))
    shell.wait()
    with subprocess.Popen(["sleep", "600"], start_new_session=True) as stranger:
        shell.pid = stranger.pid
        processes.kill()
        stranger.terminate()
    assert stranger.returncode == -signal.SIGTERM
