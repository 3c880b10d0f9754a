"""A chapter as a Jupyter notebook that needs nothing but the library."""

import base64
import doctest
import re
from collections.abc import Callable, Iterator
from html import unescape
from urllib.parse import urljoin

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bookbuild import install, source

_OPENER = re.compile(
    r'(?:(?:!!!|\?\?\?\+?) (?P<kind>\w+)|===\+?)[^"]*(?:"(?P<title>.*)")? *'
)
_TITLES = {"question": "### {}", "success": "#### {}"}
_LINK = re.compile(
    r"`[^`\n]+`|\$[^$\n]+\$|\[(?P<text>[^][\n]+)\]\((?P<target>[^()\s]+)\)"
)
_MAY_FAIL = {"tags": ["raises-exception"]}  # "Run All" carries on past such a cell.
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def build_notebook(
    markdown: str, html: str, read_image: Callable[[str], bytes], address: str
) -> str:
    """Return the notebook as JSON.

    Listings and pictures come from `html`, the built page; `read_image` loads the
    `src` of one of its images. `address` is the Markdown file's path under the public
    site's URL, or "" when there is none, and links into the book then become text.
    """
    text = _flatten(source.strip_checks(markdown))
    text = _insert_listings(text, html)
    sources = re.findall(r'<figure\b.*?<img\b[^>]*?\bsrc="([^"]*)"', html, re.S)
    pictures = (read_image(unescape(src)) for src in sources)
    cells = list(_cells(text, pictures, address))
    cells[1:1] = _install_cells()
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # The default is random.
    notebook = new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
    return nbformat.writes(notebook)


def _install_cells() -> list[NotebookNode]:
    note = "最初に、次のセルで miwake をインストールします。入っていれば飛ばせます。"
    if install.command() == install.CLONE_COMMAND:
        note += "このセルは、リポジトリの直下にノートブックを置いて実行してください。"
    command = new_code_cell(f"%{install.command()}", metadata={"tags": ["install"]})
    return [new_markdown_cell(note), command]


def _flatten(text: str) -> str:
    """Turn admonitions and tabs into titled text, and figures into `figure` fences."""
    lines = []
    open_blocks: list[tuple[int, str]] = []  # each one's indent and closing line
    masked = source.prose(text).split("\n")
    for line, visible in zip([*text.split("\n"), "."], [*masked, "."], strict=True):
        indent = len(line) - len(line.lstrip(" "))
        while open_blocks and line.strip() and indent <= open_blocks[-1][0]:
            lines.append(open_blocks.pop()[1])
        if opener := _OPENER.fullmatch(visible.lstrip()):
            kind, title = opener["kind"], opener["title"]
            if kind == "figure":
                lines.append(f"```figure\n{title}")
            elif title:
                lines.append(_TITLES.get(kind, "**{}**").format(title) + "\n")
            open_blocks.append((indent, "```\n" if kind == "figure" else ""))
        else:
            lines.append(line[open_blocks[-1][0] + 4 :] if open_blocks else line)
    return "\n".join(lines[:-1])


def _insert_listings(text: str, html: str) -> str:
    """Replace each `::: symbol` with the source that the page shows for it."""
    shown = re.findall(r'class="listing".*?<code>(.*?)</code>', html, re.S)
    marks = [token for token in source.tokens(text) if token.kind == "listing"]
    for mark, listing in reversed(list(zip(marks, shown, strict=True))):
        code = unescape(re.sub(r"<[^>]*>", "", listing)).rstrip()
        end = mark.start + len(mark.text)
        text = f"{text[: mark.start]}```python norun\n{code}\n```{text[end:]}"
    return text


def _cells(
    text: str, pictures: Iterator[bytes], address: str
) -> Iterator[NotebookNode]:
    lines, position, hidden = text.split("\n"), 0, False
    for fence in source.fences(text):
        yield from _prose("\n".join(lines[position : fence.line - 1]), address)
        position, code = fence.end, fence.code.rstrip()
        if fence.kind in source.RUN:
            hidden = fence.kind == "python hidden"
        match fence.kind:
            case "python":
                yield new_code_cell(code)
            case "python exercise":
                yield new_code_cell(code, metadata=_MAY_FAIL)
            case "pycon":
                yield from _session(code)
            case "figure":
                caption, alt, *_hint = filter(None, code.split("\n"))
                picture = next(pictures)
                if hidden:  # A shown block draws its own.
                    yield _image(picture, alt)
                yield from _prose(caption, address)
            case "python hidden":
                pass
            case kind:
                yield new_markdown_cell(f"````{kind.split()[0]}\n{code}\n````")
    yield from _prose("\n".join(lines[position:]), address)


def _session(transcript: str) -> Iterator[NotebookNode]:
    """A cell shows only its last value, so each statement with output ends one."""
    code, examples = "", doctest.DocTestParser().get_examples(transcript)
    for example in examples:
        code += example.source
        if example.want or example is examples[-1]:
            yield new_code_cell(
                code.rstrip(), metadata=_MAY_FAIL if example.exc_msg else {}
            )
            code = ""


def _image(webp: bytes, alt: str) -> NotebookNode:
    label = re.sub(r"[][$]", "", alt)
    data = base64.b64encode(webp).decode()
    return new_markdown_cell(f"![{label}](data:image/webp;base64,{data})")


def _prose(text: str, address: str) -> Iterator[NotebookNode]:
    """One cell per heading, so that the notebook's outline follows the chapter's."""

    def relink(match: re.Match[str]) -> str:
        if not match["target"] or "://" in match["target"]:
            return match[0]
        url = urljoin(address, match["target"])
        url = re.sub(r"(/index)?\.md(?=#|$)", "/", url)
        return f"[{match['text']}]({url})" if address else match["text"]

    text = re.sub(r"(?m)^(#.*?) *\{:? *#[^{}]*\}$", r"\1", _LINK.sub(relink, text))
    text = re.sub(r"\[\^([\w-]+)\]:?", r"（注 \1）", text)  # Jupyter has no footnotes.
    for part in re.split(r"(?m)^(?=#+ )", text):
        if part.strip():
            yield new_markdown_cell(re.sub(r"\n{3,}", "\n\n", part.strip()))
