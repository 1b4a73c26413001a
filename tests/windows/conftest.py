import pytest

from tests.windows.wine import WindowsPC


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    with WindowsPC(tmp_path_factory.mktemp("windows")) as pc:
        yield pc


@pytest.fixture
def pc(installed, tmp_path):
    """Its commands start in an empty folder."""
    installed.work = installed.home / tmp_path.name
    installed.work.mkdir()
    yield installed
    installed.end_programs()
