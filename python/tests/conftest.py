import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def command():
    """Runs the `numgame` command that was installed with the package, and gives its output."""

    def run(arguments):
        program = Path(sys.executable).with_name("numgame")
        return subprocess.check_output([program, *arguments.split()], text=True)

    return run


@pytest.fixture
def endless():
    """A puzzle that no search finishes."""
    return [101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167], 10**22 + 9
