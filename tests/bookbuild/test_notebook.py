import nbformat
import pytest

from bookbuild.notebook import build_notebook

CHAPTER = """\
# 第 2 章　尤度

値は 0.25<!--= p --> です[^a]。[次](sigmoid.md#傾き)、[表紙](../index.md)、`f[0](x)`。

::: miwake.sigmoid

```python hidden
from bookbuild import slider
```

!!! figure "図 2.1　隠れた図"
    山の形。

    動かしてください。

```python
plt.show()
```

!!! figure "図 2.2　描いた図"
    谷の形。

```pycon
>>> x = 1
>>> x
1
>>> x / 0
Traceback (most recent call last):
ZeroDivisionError: division by zero
```

!!! question "演習 2.1　題"
    ```python exercise
    assert f(1) == 1
    ```

    ??? success "解答"
        === "方法"
            $$
            a = b
            $$

        ```python
        def f(x):
            return x
        ```

```python norun
open("mine.csv")
```
"""
HTML = """
<div class="listing"><pre><code><span>a</span> &lt; b\n</code></pre></div>
<figure><img alt="" src="one.webp"></figure><figure><img src="two.webp"></figure>
"""


@pytest.fixture(autouse=True)
def local_build(monkeypatch):
    monkeypatch.delenv("MIWAKE_REPO_URL", raising=False)


def cells(kind, address=""):
    notebook = nbformat.reads(build_notebook(CHAPTER, HTML, str.encode, address), 4)
    nbformat.validate(notebook)
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def test_code_cells_are_the_runnable_blocks():
    assert [(cell.source, cell.metadata.get("tags")) for cell in cells("code")] == [
        ('%pip install ".[book]"', ["install"]),
        ("plt.show()", None),
        ("x = 1\nx", None),
        ("x / 0", ["raises-exception"]),
        ("assert f(1) == 1", ["raises-exception"]),
        ("def f(x):\n    return x", None),
    ]


def test_text_is_plain_markdown():
    first, _install_note, *rest = (cell.source for cell in cells("markdown"))
    assert first.split("\n\n") == [
        "# 第 2 章　尤度",
        "値は 0.25 です（注 a）。次、表紙、`f[0](x)`。",
    ]
    assert rest == [
        "````python\na < b\n````",
        "![山の形。](data:image/webp;base64,b25lLndlYnA=)",
        "図 2.1　隠れた図",
        "図 2.2　描いた図",
        "### 演習 2.1　題",
        "#### 解答\n\n**方法**\n\n$$\na = b\n$$",
        '````python\nopen("mine.csv")\n````',
    ]


def test_a_published_notebook_points_to_the_site_and_the_repository(monkeypatch):
    monkeypatch.setenv("MIWAKE_REPO_URL", "https://example.org/repo")
    text = cells("markdown", "https://example.org/book/chapters/likelihood.md")[
        0
    ].source
    assert "[次](https://example.org/book/chapters/sigmoid/#傾き)" in text
    assert "[表紙](https://example.org/book/)" in text
    assert "git+https://example.org/repo" in cells("code")[0].source
