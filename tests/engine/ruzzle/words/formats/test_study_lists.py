"""Lists that have more than their words: alphagrams, hooks and named fields."""

import json
from itertools import groupby, product
from pathlib import Path

import pytest

from engine.ruzzle import WordListError
from engine.ruzzle.words.formats.listfile import read_entries

CASES = Path(__file__).parent / "cases"
# Front hooks, the word and back hooks, by alphagram. HINT is its own, and ARE has the same hooks twice.
ROWS = [
    ("", "BAND", "asy"),
    ("", "BANDS", ""),
    ("", "EAR", "lns"),
    ("aer", "ERA", "s"),
    ("st", "ARE", "st"),
    ("cgiop", "RATE", "dlrs"),
    ("s", "TARE", "ds"),
    ("", "HINT", "s"),
    ("", "THIN", "egks"),
]
WORDS = [word for _, word, _ in ROWS]


def entries(text):
    return read_entries(text.encode(), "list").entries


def alphagram(word):
    return "".join(sorted(word))


def export(layout, separator, hooks, marks, definition):
    lines = []
    for key, rows in groupby(ROWS, lambda row: alphagram(row[1])):
        lines += ["", f"Q: {key}"] if layout == "quiz" else []
        for at, (front, word, back) in enumerate(rows):
            cells = [f"·{word}·#" if marks else word]
            cells = [front, *cells, back] if hooks else cells
            cells += [f"a thing like a BAND or a TEAR [n {word}S]"] if definition else []
            before = {"plain": [], "keyed": [key], "columns": ["" if at else key], "quiz": []}[layout]
            lines.append(("A: " if layout == "quiz" else "") + separator.join(before + cells))
    return "\n".join(lines)


@pytest.mark.parametrize("layout", ["plain", "keyed", "columns", "quiz"])
@pytest.mark.parametrize("separator", ["\t", "   ", ","])
def test_every_export_gives_its_words(layout, separator):
    for extras in product([False, True], repeat=3):
        assert entries(export(layout, separator, *extras)) == WORDS, extras


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("zyzzyva-alphagram.txt", "BAND COLD DUSK FERN HINT LAMP MILK RATE SAND TEAR WORD"),
        ("zyzzyva-two-columns.txt", "BAND RATE TARE TEAR EAST SEAT COLD"),
        ("zyzzyva-hooks.txt", "EAST SEAT TEAS RATE TARE EATS"),
        ("zyzzyva-inner-hooks.txt", "RATE TARE TEAR FJORD LYNX"),
        ("zyzzyva-question-answer.txt", "RATE TARE TEAR EAST SEAT"),
        ("keyboard.combined", "rate tear house band cold milk"),
    ],
)
def test_lists_from_the_field(file, words):
    assert read_entries((CASES / file).read_bytes(), file).entries == words.split()


@pytest.mark.parametrize(
    "text",
    [
        "AERT: rate, tare\nAEST: east, seat",
        "AERT rate\naert tare\nAEST east\nAest seat",
        "aert rate tare\naest east seat",
        "rate,aert\ntare,aert\neast,aest\nseat,aest",
        "cgiop\trate\tdlrs\ns\ttare\tds\nbflmy\teast\ts\n\tseat\ts",
        json.dumps({"aert": ["rate", "tare"], "aest": ["east", "seat"]}),
        "- word: rate\n  tag: a\n- word: 'tare'\n  tag: b\n- word: east\n- word: \"seat\"",
        "word=rate,f=1\n bigram=of,f=1\nword=teh,f=0,not_a_word=true\nword=tare\nword=east\nword=seat",
    ],
)
def test_other_layouts(text):
    assert entries(text) == ["rate", "tare", "east", "seat"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("act\ncat\nart\nrat\nopt\npot\nbest\nbets", "act cat art rat opt pot best bets"),
        ("act,cat\nrate,tare\neast,seat", "act cat rate tare east seat"),
        ("My BEST words\nTEA,EAT\nSEA,SET", "TEA EAT SEA SET"),
        ("at PREP\nbe VERB\ntea NOUN", "at be tea"),
        ("ant: an insect\nword: a unit\nword: news\nzoo: a park", "ant word word zoo"),
        ("col·lecció\ntea", "col·lecció tea"),
    ],
)
def test_words_that_only_look_so_stay(text, words):
    assert entries(text) == words.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(map(alphagram, WORDS)), "alphagrams such as HINT"),
        ('<wordlist>\n<w f="2">rate</w>\n<w f="1">tear</w>\n</wordlist>', "XML or HTML"),
    ],
)
def test_what_has_no_readable_words_is_refused(text, cause):
    with pytest.raises(WordListError, match=cause):
        entries(text)
