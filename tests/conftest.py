import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_tool():
    """Finds a program to compare with. Its absence fails in CI, and skips elsewhere."""

    def find(name):
        if path := shutil.which(name):
            return path
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        return give_up(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def pascal():
    """The folder of our own Pascal programs."""
    return Path(__file__).parent.parent / "pascal"


@pytest.fixture(scope="session")
def listings():
    """The folder of the published listings, which are not ours to ship."""
    if "TORNEI_LISTINGS" not in os.environ:
        pytest.skip("TORNEI_LISTINGS does not name the folder of the published listings")
    return Path(os.environ["TORNEI_LISTINGS"])
