"""The preview's rebuild after one chapter is edited, against a cold build."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

from bookbuild import ROOT

EDIT = '\n```python\nprint("edited", 6 * 7)\n```\n'


def _wait_for(words, server):
    start = time.perf_counter()
    if not any(words in line for line in server.stdout):
        raise RuntimeError("the preview stopped; run mkdocs build to see why")
    return time.perf_counter() - start


def rebuild_time(x, t):
    """Adds a snippet to each of three chapters in turn, and keeps the slowest."""
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        copy = Path(folder, "book")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "site"))
        probe.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*probe.getsockname())
        probe.close()
        with subprocess.Popen(
            [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address],
            cwd=copy,
            env=os.environ | {"BOOKBUILD_ROOT": str(copy)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as server:
            try:
                cold, warm = _wait_for("Serving on", server), []
                for name in "likelihood", "gini-tree", "calibration":
                    time.sleep(1)  # Let the file watcher settle.
                    page = copy / f"docs/chapters/{name}.md"
                    page.write_text(page.read_text("utf-8") + EDIT, "utf-8")
                    warm.append(_wait_for("Documentation built", server))
                    with urlopen(f"http://{address}/chapters/{name}/") as response:
                        assert b"edited 42" in response.read()
            finally:
                server.terminate()
    return max(warm), cold
