import os

import pytest

from support.tools import NOT_INSTALLED, git, write_files


@pytest.hookimpl(optionalhook=True)  # pytest also runs without pytest-xdist.
def pytest_xdist_auto_num_workers():
    """More than there are cores, since many tests spend their time waiting for a timeout or a signal."""
    return (os.cpu_count() or 1) + 2


def pytest_terminal_summary(terminalreporter):
    """One line for all the tests that lack a program."""
    reasons = [
        str(report.longrepr[-1]).removeprefix("Skipped: ") for report in terminalreporter.stats.get("skipped", [])
    ]
    missing = [reason.removesuffix(NOT_INSTALLED) for reason in reasons if reason.endswith(NOT_INSTALLED)]
    if missing:
        names = ", ".join(sorted(set(missing)))
        terminalreporter.write_line(f"{len(missing)} tests need {names}. On Debian or Ubuntu, .ci/install gets them.")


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
