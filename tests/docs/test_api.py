import doctest
from pathlib import Path

import engine.ruzzle
import engine.sokoban

ROOT = Path(__file__).resolve().parents[2]
API_PAGE = ROOT / "docs" / "api.md"


def test_the_api_page_names_everything_public():
    parts = API_PAGE.read_text(encoding="utf-8").split("## engine.")[1:]
    for package, text in zip((engine.sokoban, engine.ruzzle), parts, strict=True):
        assert [name for name in package.__all__ if f"`{name}" not in text] == []


def test_the_api_examples_run():
    failed, tried = doctest.testfile(str(API_PAGE), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
