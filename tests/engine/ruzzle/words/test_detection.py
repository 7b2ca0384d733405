"""A list's language comes from its name or its words, and English is never a silent guess."""

from itertools import product

import pytest

from engine.ruzzle import LANGUAGES, WordListError, load_lexicon
from engine.ruzzle.words.detection import language_of_name, tell_language

ENGLISH = ["house", "water", "think", "apple"]
UNKNOWN = ["rumah", "makan", "tidak", "orang"]
NAMED = [code for code in LANGUAGES if code != "other"]


@pytest.mark.parametrize("code", NAMED)
def test_every_language_is_told_by_each_usual_form_of_name(code):
    name = LANGUAGES[code]
    forms = [
        f"{code}.txt",
        f"{code}_10k.txt",
        f"words-{code}.txt.gz",
        f"dictionary.{code}_XY_no_diacritics.txt",
    ]
    forms += [f"latin-american-{name.lower()}.txt", f"swiss_{name.upper()}", f"{name}Words.txt"]
    assert {form: language_of_name(form) for form in forms} == dict.fromkeys(forms, code)
    assert tell_language(f"words_{code}_full.txt", UNKNOWN)[0] == code


@pytest.mark.parametrize(
    ("name", "words", "language"),
    [
        ("american-huge", UNKNOWN, "en"),
        ("google-10000-english-no-swears.txt", ENGLISH, "en"),
        ("words_no_plurals.txt", ENGLISH, "en"),
        ("top-it-terms.txt", ENGLISH, "en"),
        ("lista_de_palabras.txt", ["año", "casa"], "es"),
        ("english-spanish.txt", ["año", "casa"], "es"),
        ("english-spanish.txt", ENGLISH, "en"),
        ("no_full.txt", ["søt", "være"], "no"),
        ("list.txt", ENGLISH * 15 + ["school", "scheme"] * 5, "en"),
        ("pt-br.txt", UNKNOWN, "pt"),
        ("ita_news_2020.txt", UNKNOWN, "it"),
        ("indonesian.txt", UNKNOWN, "other"),
        ("words.id_ID.txt", UNKNOWN, "other"),
        ("list.txt", ["".join(parts) for parts in product("bdfhklmw", "aeiou", ("schen", "ndung"))], "de"),
    ],
)
def test_the_words_settle_what_the_name_leaves_open(name, words, language):
    told, notice = tell_language(name, words)
    assert (told, bool(notice)) == (language, language != "en")


def test_words_of_no_known_language_are_not_silently_english():
    assert tell_language("list.txt", ENGLISH) == ("en", "")
    assert "English tiles and values" in tell_language("list.txt", UNKNOWN)[1]


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])
def test_no_other_language_falls_back_on_the_english_list(cli, code):
    status, out, _ = cli("ruzzle", "words", "ra/st", "--language", code)
    assert (status, out) == (2, "")
    with pytest.raises(WordListError):
        load_lexicon(language=code)
