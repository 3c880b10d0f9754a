import re

import nbformat
from nbclient import NotebookClient

from bookbuild import source


def read(site, chapter_file):
    return nbformat.read((site / chapter_file).with_suffix(".ipynb"), 4)


def test_notebook_runs_without_a_warning(site, chapter_file, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    notebook = read(site, chapter_file)
    client = NotebookClient(notebook, timeout=300, skip_cells_with_tag="install")
    client.execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


def test_notebook_holds_the_chapter(site, chapter_file, pytestconfig):
    cells = read(site, chapter_file).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    page = source.read(pytestconfig.rootpath / "docs" / chapter_file)

    assert code[0].startswith("%pip install ")
    for fence in source.fences(page):
        if fence.kind in ("python", "python exercise"):
            assert fence.code.rstrip() in code
    for landmark in re.findall(
        r"\\tag\{.*?\}|(?:演習|図) \d+\.\d+", source.prose(page)
    ):
        assert landmark in text
    assert "bookbuild" not in "".join(code)
    leftovers = r"<!--[=?!]|^ *(?:!!!|\?\?\?|===|:::) |\]\([^):]*\.md\b"
    assert re.findall(leftovers, text, re.M) == []
