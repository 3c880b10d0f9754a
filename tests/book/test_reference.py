"""The reference and the troubleshooting page cover the whole library."""

import ast
import inspect
import re

import pytest

import miwake as mw
from bookbuild import ROOT

NAMES = [
    *(name for name in mw.__all__ if name != "datasets"),
    *(f"plot.{name}" for name in mw.plot.__all__),
    "datasets.insects",
    "datasets.movies",
]


def read(pattern):
    return "\n".join(path.read_text("utf-8") for path in sorted(ROOT.glob(pattern)))


@pytest.mark.parametrize("name", NAMES)
def test_a_public_name_has_an_entry_a_doctest_and_a_place_in_the_glossary(name):
    assert f"::: miwake.{name}\n" in read("docs/reference/*.md")
    assert ">>> " in inspect.getdoc(eval(name, {"plot": mw.plot, **vars(mw)}))
    assert f"`{name}`" in read("docs/appendix/glossary.md")


def test_troubleshooting_quotes_every_error_and_no_other():
    page = read("docs/appendix/troubleshooting.md")
    heads = re.findall(r"^(?:### |\| )((?:「.+?」)+)", page, re.MULTILINE)
    quoted = re.findall("「(.+?)」", "".join(heads))
    source = read("src/miwake/**/*.py")
    assert [words for words in quoted if words not in source] == []
    raised = [
        ast.unparse(node)
        for path in ROOT.glob("src/miwake/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Raise)
    ]
    advice = [text for text in raised if "ください" in text]
    assert len(advice) > 20
    assert [text for text in advice if not any(q in text for q in quoted)] == []
