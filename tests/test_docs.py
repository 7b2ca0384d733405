import doctest
from pathlib import Path

import pytest

import engine.ruzzle
import engine.sokoban

DOCS = Path(__file__).resolve().parents[1] / "docs"
PAGES = {"sokoban-api.md": engine.sokoban, "ruzzle-api.md": engine.ruzzle}


@pytest.mark.parametrize("page", PAGES)
def test_the_api_page_names_everything_public_and_its_examples_run(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    assert [name for name in PAGES[page].__all__ if f"`{name}" not in text] == []
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
