import pytest

from engine.ruzzle import load_lexicon
from engine.ruzzle.words import cache


@pytest.fixture
def dictionary(tmp_path, monkeypatch):
    """Saves both files, with a semicolon for each line break, and loads them."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)

    def load(aff, dic, encoding="utf-8", name="words", **options):
        for ending, text in (("aff", aff), ("dic", dic)):
            data = text if isinstance(text, bytes) else text.replace(";", "\n").encode(encoding)
            (tmp_path / f"{name}.{ending}").write_bytes(data)
        return load_lexicon(tmp_path / f"{name}.dic", **options)

    return load


@pytest.fixture
def words_of():
    return lambda lexicon: " ".join(sorted(map(lexicon.spelling, lexicon.word_lines().split())))
