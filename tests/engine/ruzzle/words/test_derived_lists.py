"""Edited lists, the family filter, ratings, and what the store keeps of a player's words."""

import json
from contextlib import closing

import pytest
from hypothesis import given, strategies as st

from engine.ruzzle import (
    Board,
    Leaderboard,
    RankedBoard,
    WordListError,
    family_friendly,
    find_words,
    load_lexicon,
    parse_board,
)
from engine.ruzzle.words.lexicon import build_lexicon
from engine.ruzzle.words.player import Ruling, read_rulings, with_rulings, write_ruling
from engine.store import Store

WORDS = st.sets(st.text("abnzåö", min_size=1, max_size=4), max_size=8)


def listed(words, language="en"):
    return build_lexicon("test", dict.fromkeys(words, 1), language=language)


@pytest.fixture
def store():
    with closing(Store()) as opened:
        yield opened


@given(WORDS, WORDS, WORDS)
def test_an_edited_list_equals_one_built_from_its_words(words, allowed, blocked):
    words = words | {"m"}
    edited = listed(words, "sv").edited([word.upper() for word in allowed], blocked)
    expected = (words | allowed) - blocked
    fresh = listed(expected, "sv")
    assert edited.word_lines().split() == sorted(expected)
    for fact in ("fingerprint", "alphabet", "letter_counts", "word_count"):
        assert getattr(edited, fact) == getattr(fresh, fact)


def test_an_edit_keeps_ratings_and_spellings():
    lexicon = build_lexicon("test", {"the": 10, "ete": 70, "he": 10}, spellings={"ete": "été"})
    found = find_words(parse_board("th/ee"), lexicon.edited(["tee"], ["he"]))
    assert {word.spelling: word.size_class for word in found} == {"the": 10, "été": 70, "tee": None}


@pytest.mark.parametrize(
    "edits",
    [
        {"allowed": ["it's"]},
        {"allowed": [""]},
        {"allowed": ["кот"]},
        {"allowed": "dog"},
        {"blocked": ["cat"]},
    ],
)
def test_an_impossible_edit_is_refused(edits):
    with pytest.raises(WordListError):
        listed(["cat"]).edited(**edits)


def test_the_family_filter_takes_forms_and_compounds_but_no_innocent_word():
    offensive = "ass asses fucked motherfuckers bullshitting bitchiest sluttish spics whorehouse pussies wops"
    innocent = (
        "class assess assist cocktail peacock title spices raccoon grape therapist scrap snigger niggardly "
        "mishit shitake swank japes squawk jewel homograph gypsum analysis cumin farther saltwater pissoir"
    )
    words = listed([*offensive.split(), *innocent.split()])
    assert family_friendly(words).word_lines().split() == sorted(innocent.split())


def test_a_cached_filtered_list_is_never_that_of_another():
    for size in (10, 70, 10):
        friendly = family_friendly(build_lexicon("test", {"hit": size, "shit": 10}))
        found = find_words(parse_board("sh/it"), friendly)
        assert [(word.text, word.size_class) for word in found] == [("hit", size)]


def test_the_flag_filters_english_and_says_when_it_cannot(cli, tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("slut\nlust\n")

    def words(*flags):
        _, out, err = cli("ruzzle", "words", "sl/ut", "--json", "--dict", path, *flags)
        return [word["word"] for word in json.loads(out)["words"]], "knows only English" in err

    assert words() == (["lust", "slut"], False)
    assert words("--family") == (["lust"], False)
    assert words("--family", "--language", "sv") == (["lust", "slut"], True)
    with closing(Store()) as store:
        write_ruling(store, str(path), "lust", Ruling.BLOCKED)
        write_ruling(store, str(path), "slut", Ruling.ALLOWED)
    assert words() == (["lust", "slut"], False)
    assert words("--family", "--my-words") == (["slut"], False)


@pytest.mark.parametrize(
    ("text", "language", "common"),
    [
        ("THE\nETH\nHTE\n", None, {"the"}),
        ("the\neth\n", "it", None),
        ("the\nhte\nteha\nhtae\ntha\n", None, None),
    ],
)
def test_any_english_list_is_rated(tmp_path, text, language, common):
    (tmp_path / "list.txt").write_text(text)
    lexicon = load_lexicon(tmp_path / "list.txt", language=language)
    assert lexicon.rates_commonness == bool(common)
    assert {word.text for word in find_words(parse_board("th/ae"), lexicon) if word.common} == (
        common or set()
    )


def test_rulings_keep_records_apart_and_can_be_taken_back(store):
    lexicon, best = listed(["at", "cat"]), RankedBoard(Board(("ac", "tx")), 2, 1)
    Leaderboard(store, lexicon, size=(2, 2)).add([best])

    def top_boards():
        return Leaderboard(store, with_rulings(lexicon, read_rulings(store, "mine")), size=(2, 2)).read()

    write_ruling(store, "mine", "cat", Ruling.BLOCKED)
    assert top_boards() == () and read_rulings(store, "another") == {}
    write_ruling(store, "mine", "cat", None)
    assert top_boards() == (best,)


def test_format_1_of_the_rulings_opens_past_its_damage(store):
    saved = {"za": "allowed", "at": "blocked", "it's": "allowed", "cat": ["blocked"], "dog": "maybe"}
    store.set_setting('ruzzle.rulings.1."mine"', saved)
    ruled = with_rulings(listed(["at", "cat"]), read_rulings(store, "mine"))
    assert ruled.word_lines().split() == ["cat", "za"]
