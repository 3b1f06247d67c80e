import pytest

from support.engines import Bench
from windows.wine import Wine


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    with Wine(tmp_path_factory.mktemp("wine")).running() as running:
        yield running


@pytest.fixture
def on_windows(tmp_path, wine):
    """Makes a bench. Its PATH has no sh, and starts with the project's `tools` folder."""

    def make(checks, files=None, engine="python", **top_level):
        bench = Bench(tmp_path, engine, checks, files, **top_level)
        return wine.adopt(bench, path=[bench.project / "tools"])

    return make
