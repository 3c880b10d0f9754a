"""Let code and text wrap on a phone without becoming hard to read."""

import re


def mark_breaks(html: str) -> str:
    """Let a name in a table break after an underscore, to narrow its column."""
    return re.sub(
        r"(?s)<td\b.*?</td>",
        lambda cell: re.sub(r"(?<=\w_)(?=\w[^<>]*</code>)", "<wbr>", cell[0]),
        html,
    )


def join_lines(html: str) -> str:
    """Drop line breaks within Japanese sentences, which would show as spaces."""
    return re.sub(
        r"(?s)<p>.*?</p>",
        lambda text: re.sub(
            r"(?<=[、-鿿（）])\n *(?=[、-鿿（])|(?<=[、。])\n *", "", text[0]
        ),
        html,
    )


def mark_indents(html: str) -> str:
    """Give each highlighted line its indent, under which book.css hangs the rest."""
    return re.sub(
        r"(?s)(?<=<pre><span></span><code>).*?(?=</code>)",
        lambda block: re.sub(r".*\n", _line, block[0]),
        html,
    )


def _line(match: re.Match[str]) -> str:
    # Pygments closes its tags at the end of every line, so a line can be wrapped whole.
    text = re.sub(r"<[^>]*>", "", match[0])
    indent = len(text) - len(text.lstrip(" "))
    style = f' style="--indent:{indent}ch"' if indent else ""
    return f'<span class="line"{style}>{match[0]}</span>'
