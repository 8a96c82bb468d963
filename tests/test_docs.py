"""The examples in the manual and the docstrings run. Those on extending have their own test."""

import doctest
import re
import shlex
from importlib import import_module

import pytest
from project import ROOT

import steadfit
from steadfit.cli.main import main

PAGES = [
    ROOT / "README.md",
    *sorted(set((ROOT / "docs").glob("*.md")) - {ROOT / "docs/extending.md"}),
]


def blocks(language):
    found = {
        page.name: re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)
        for page in PAGES
    }
    return [pytest.param("\n".join(code), id=name) for name, code in found.items() if code]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


@pytest.mark.parametrize("code", blocks("console"))
def test_command_examples_print_what_is_shown(code, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for step in code.split("$ steadfit ")[1:]:
        words, *shown = step.splitlines()
        assert main(shlex.split(words, comments=True)) == 0
        assert set(shown) - {"...", ""} <= set(capsys.readouterr().out.splitlines())


@pytest.mark.parametrize(
    "module", sorted({getattr(steadfit, name).__module__ for name in steadfit.__all__})
)
def test_docstring_examples(module):
    assert doctest.testmod(import_module(module)).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
