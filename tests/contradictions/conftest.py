import pytest

from support.outputs import Reader


@pytest.fixture
def python_reader(tmp_path_factory):
    return Reader(tmp_path_factory.mktemp("python"), "in-process")
