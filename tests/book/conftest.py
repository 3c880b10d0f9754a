"""Fresh environments, as a reader would have them."""

import os
import subprocess
import sys

import pytest
from filelock import FileLock


@pytest.fixture(scope="session")
def uv(pytestconfig):
    """Run uv in the checkout, where the pinned versions apply."""

    def run(*arguments):
        command = [os.environ.get("UV", "uv"), "--quiet", *arguments]
        subprocess.run(command, cwd=pytestconfig.rootpath, check=True)

    return run


@pytest.fixture(scope="session")
def install(uv):
    """Make a virtual environment with one requirement, and return its interpreter."""

    def run(folder, requirement, *options):
        uv("venv", "--clear", "--python", sys.executable, folder)
        uv(
            "pip",
            "install",
            "--python",
            folder,
            "--refresh-package=miwake",
            requirement,
            *options,
        )
        return interpreter(folder)

    return run


def interpreter(venv):
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


@pytest.fixture(scope="session")
def readers_python(install, shared_dir):
    """An interpreter that has had one install of `.[book]` and nothing else."""
    venv = shared_dir / "reader"
    with FileLock(shared_dir / "reader.lock"):
        if not (venv / "ready").exists():
            python = install(venv, ".[book]", "--compile-bytecode")
            # Matplotlib's first start reports that it is listing the fonts.
            subprocess.run([python, "-c", "import matplotlib.pyplot"], check=True)
            (venv / "ready").touch()
    return interpreter(venv)
