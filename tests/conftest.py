import os

import pytest

from support.tools import git, write_files


@pytest.hookimpl(optionalhook=True)  # pytest also runs without pytest-xdist.
def pytest_xdist_auto_num_workers():
    """More than there are cores, since many tests spend their time waiting for a timeout or a signal."""
    return (os.cpu_count() or 1) + 2


@pytest.fixture
def repository(tmp_path):
    """Commit files, then change some: new content, or None to delete."""

    def make(files, edits=()):
        write_files(tmp_path, files)
        git(tmp_path, "init", "-q", "-b", "main")
        git(tmp_path, "add", ".")
        git(tmp_path, "commit", "-qm", "base")
        for name, content in dict(edits).items():
            if content is None:
                (tmp_path / name).unlink()
            else:
                write_files(tmp_path, {name: content})
        return tmp_path

    return make
