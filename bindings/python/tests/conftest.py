import os
from pathlib import Path

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"


@pytest.fixture
def project():
    return Path(__file__).parents[3]
