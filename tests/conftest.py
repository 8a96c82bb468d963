import pytest
from project import Project
from threadpoolctl import threadpool_limits


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def one_thread():
    """The matrices are small, so more threads only wait for each other."""
    with threadpool_limits(1):
        yield
