import subprocess
import sys

import pytest

import tornei


@pytest.mark.parametrize("name", tornei.__all__)
def test_each_public_name_is_offered(name):
    assert getattr(tornei, name).__name__ == name


def test_the_ports_need_nothing_else_of_tornei():
    script = "import sys, tornei; tornei.ports; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = {name.split(".")[1] for name in loaded if name.startswith("tornei.")}
    assert ours == {"ports"}
