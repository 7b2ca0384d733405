import pytest

from dicts.build import collect, reviewed
from engine.ruzzle import find_words, load_lexicon, parse_board


def test_the_build_keeps_plain_words_with_their_smallest_size(tmp_path):
    files = {
        "english-words.10": "cat\ncat's\nks\nis\nb\nkw\n",
        "american-words.50": "cat\ncafé\nOK\nnth\n",
        "english-words.95": "rarest\n",
        "british-words.10": "colour\n",
        "english-abbreviations.10": "etc\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert collect(tmp_path) == {"cat": 10, "is": 10, "cafe": 50, "nth": 50}


def test_the_bundled_list():
    english = load_lexicon("english")
    assert (english.name, english.skipped, len(english.alphabet)) == ("english", 0, 26)
    assert all(word in english for word in ("as", "color", "qi", "cafe", "rhythm"))
    assert not any(word in english for word in ("ks", "london", "etc", "a"))
    sizes = {word.text: word.size_class for word in find_words(parse_board("th/ae"), english)}
    assert sizes["the"] == 10 < sizes["eth"] <= 80


def test_a_review_adds_rerates_and_takes_out():
    review = "# a comment\n35 app cat  # another\n\nout kcal\n"
    assert reviewed({"cat": 10, "dog": 10, "kcal": 70}, review) == {"app": 35, "cat": 35, "dog": 10}
    with pytest.raises(ValueError, match="kcal"):
        reviewed({"cat": 10}, review)


def test_the_game_list_is_beside_the_released_one():
    english, game = load_lexicon("english"), load_lexicon("english-game")
    assert english.fingerprint == "a5178f47f8f5e0b3"  # 0.1.0's, under which records are stored
    for word in ("app", "tech", "bot", "colour", "centre", "realise", "aw", "ok", "op"):
        assert word in game and word not in english
    for word in ("kcal", "esc", "mkay"):
        assert word in english and word not in game
    assert all(word in game for word in ("color", "center", "qi"))
