"""The real book, built once for all the tests that read it."""

import os
import subprocess
import sys

import pytest
from filelock import FileLock


@pytest.fixture(scope="session")
def shared_dir(tmp_path_factory):
    """A folder that all of one run's xdist workers see."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session")
def build_log(shared_dir, pytestconfig):
    """What the build printed. A failed check fails every test that needs the site."""
    passed, failed = shared_dir / "build-passed.log", shared_dir / "build-failed.log"
    with FileLock(shared_dir / "build.lock"):
        if not passed.exists() and not failed.exists():
            build = subprocess.run(
                [sys.executable, "-m", "mkdocs", "build", "-d", shared_dir / "site"],
                cwd=pytestconfig.rootpath,
                env=os.environ | {"MIWAKE_SITE_URL": "", "MIWAKE_REPO_URL": ""},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            (failed if build.returncode else passed).write_bytes(build.stdout)
    if failed.exists():
        pytest.fail(failed.read_text("utf-8"), pytrace=False)
    return passed.read_text("utf-8")


@pytest.fixture(scope="session")
def site(build_log, shared_dir):
    return shared_dir / "site"


def pytest_generate_tests(metafunc):
    """Run a test once per `page_file` or `chapter_file`, as paths within docs/."""
    docs = metafunc.config.rootpath / "docs"
    for name, pattern in {
        "page_file": "**/*.md",
        "chapter_file": "chapters/*.md",
    }.items():
        if name in metafunc.fixturenames:
            files = sorted(p.relative_to(docs).as_posix() for p in docs.glob(pattern))
            metafunc.parametrize(name, files)
