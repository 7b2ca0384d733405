from engine.ruzzle import load_lexicon
from engine.ruzzle.meanings.grammar import stem
from engine.ruzzle.words.lexicon import build_lexicon

FAMILIES = [
    "rate rates rated rating ratings raters",
    "rat rats ratted ratting",
    "pass passes passed",
    "try tries tried trying",
    "tie ties tied",
    "stare staring",
    "star starring",
    "easy easier easiest",
    "add added",
    "seed seeds",
    "sing singing",
    "rest",
    "does",
    "during",
    "after",
]


def test_english_forms_lead_to_their_word():
    words = load_lexicon("english")
    for family in map(str.split, FAMILIES):
        assert {stem(word, words) for word in family} == {family[0]}


def speaking(language):
    return build_lexicon("one", {"cat": 1}, language=language)


def test_other_languages_lose_their_endings():
    assert {stem(word, speaking("sv")) for word in ("hund", "hunden", "hundar", "hundarna")} == {"hund"}
    assert {stem(word, speaking("it")) for word in ("canto", "canti", "cantare", "cantato")} == {"cant"}
    assert stem("cats", speaking("other")) == "cats"
