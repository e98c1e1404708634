import pytest

from tests.golden.references import References


@pytest.fixture
def references(request, tmp_path):
    return References(request.config.getoption("--remake"), tmp_path)
