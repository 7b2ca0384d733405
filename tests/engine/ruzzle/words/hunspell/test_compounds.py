import pytest

from engine.ruzzle.words.hunspell import expansion

PLURAL = "SFX S Y 1;SFX S 0 s ."
PLACES = "COMPOUNDBEGIN x;COMPOUNDEND z;COMPOUNDPERMITFLAG c;ONLYINCOMPOUND o;NEEDAFFIX h"
CASES = {
    "either place": ("COMPOUNDFLAG C", "3;sun/C;set/C;dog", "dog set setset setsun sun sunset sunsun"),
    "no doubles": ("COMPOUNDFLAG C;CHECKCOMPOUNDDUP", "2;sun/C;set/C", "set setsun sun sunset"),
    "no stem twice": (f"COMPOUNDFLAG C;CHECKCOMPOUNDDUP;{PLURAL}", "1;sun/CS", "sun suns"),
    "an ending at the joint": (
        f"{PLACES};COMPOUNDFLAG C;SFX L Y 1;SFX L 0 s/zc .",
        "1;sun/CL",
        "sun suns sunsun sunsuns",
    ),
    "no triples": (f"{PLACES};CHECKCOMPOUNDTRIPLE", "3;bell/x;like/z;boy/z", "bell bellboy boy like"),
    "too short": (PLACES, "2;ox/x;tail/z", "ox tail"),
    "short enough": (f"{PLACES};COMPOUNDMIN 2", "2;ox/x;tail/z", "ox oxtail tail"),
    "outer affixes": (
        f"{PLACES};{PLURAL};PFX U Y 1;PFX U 0 un .",
        "2;sun/xSU;set/zoSU",
        "sun suns sunset sunsets unsun unsuns unsunset unsunsets",
    ),
    "a link": (f"{PLACES};SFX L Y 1;SFX L 0 s/xoc .", "2;sport/hL;man/z", "man sportsman"),
    "a link at the end": (f"{PLACES};SFX L Y 1;SFX L 0 s/oc .", "2;sun/x;set/zL", "set sun sunset"),
    "forbidden": (f"{PLACES};FORBIDDENWORD d;{PLURAL}", "3;sun/x;set/zoS;sunset/dS", "sun"),
    "a listed pair": (PLACES, "3;ice/x;cream/z;ice cream", "cream ice"),
    "a check that is not followed": (f"{PLACES};CHECKCOMPOUNDREP", "2;sun/x;set/z", "set sun"),
}


@pytest.mark.parametrize(("aff", "dic", "words"), CASES.values(), ids=CASES)
def test_the_compounds_of_a_dictionary(dictionary, words_of, aff, dic, words):
    assert words_of(dictionary(aff, dic, language="en")) == words


def test_german_nouns_have_one_capital(dictionary, words_of):
    aff = f"{PLACES};SFX j Y 2;SFX j 0 0/xoc .;SFX j 0 -/cz ."
    lexicon = dictionary(aff, "4;Bahn/j;Hof/z;hof/oz;gut", name="de_DE")
    assert words_of(lexicon) == "Bahn Bahnhof Hof gut"


def test_the_shortest_get_the_room_that_other_words_leave(dictionary, words_of, monkeypatch):
    monkeypatch.setattr(expansion, "MAX_FORMS", 12)
    lexicon = dictionary(PLACES, "5;sun/x;set/z;rise/z;dial/z;hippopotamus", language="en")
    assert words_of(lexicon) == "dial hippopotamus rise set sun sunset"
    assert any("up to 6 letters" in notice for notice in lexicon.notices)
