import random
import re
from itertools import product

import pytest

from engine.errors import LimitError
from engine.ruzzle.words.formats.listfile import unreported
from engine.ruzzle.words.hunspell import expansion
from engine.ruzzle.words.hunspell.stems import Dictionary

PLURAL = "SFX S Y 1;SFX S 0 s ."
UN = "PFX U Y 1;PFX U 0 un ."
CASES = {
    "conditions": (
        "SFX S Y 3;SFX S y ies [^aeiou]y;SFX S 0 s [aeiou]y;SFX S 0 es .x",
        "4;fly/S;day/S;ox/S;x/S",
        "day days flies fly ox oxes x",
    ),
    "prefix conditions": (
        "PFX I Y 2;PFX I 0 im [mp];PFX I 0 in [^mp]",
        "2;pure/I;apt/I",
        "apt impure inapt pure",
    ),
    "cross product": (
        f"{UN};PFX R N 1;PFX R 0 re .;{PLURAL};SFX D N 1;SFX D 0 d .",
        "1;tie/URSD",
        "retie tie tied ties untie unties",
    ),
    "two suffixes, and never three": (
        "SFX A Y 1;SFX A 0 er/B .;SFX B Y 1;SFX B 0 ish/S .;" + PLURAL,
        "1;farm/A",
        "farm farmer farmerish",
    ),
    "a suffix allows a prefix": (f"{UN};SFX A Y 1;SFX A 0 able/U .", "1;do/A", "do doable undoable"),
    "a prefix allows a suffix": (f"PFX E Y 1;PFX E 0 en/S .;{PLURAL}", "1;rich/E", "enrich enrichs rich"),
    "two prefixes": (
        "COMPLEXPREFIXES;PFX A Y 1;PFX A 0 do/U [bc]a;" + f"{UN};SFX S Y 1;SFX S t ps at",
        "2;cat/AS;act/A",
        "act caps cat docaps docat undocaps undocat",
    ),
    "circumfix": (
        "CIRCUMFIX X;PFX G Y 1;PFX G 0 ge/X .;SFX T Y 2;SFX T en t/GX en;SFX T en e/G en",
        "1;sagen/T",
        "gesagt sage sagen",
    ),
    "a stem needs an affix": (f"NEEDAFFIX h;{PLURAL}", "2;scissor/hS;new/h", "scissors"),
    "an affix needs another": (
        f"PSEUDOROOT h;SFX A Y 1;SFX A 0 ic/hS .;{PLURAL};{UN}",
        "1;graph/AU",
        "graph graphics ungraph ungraphic ungraphics",
    ),
    "an empty affix": ("NEEDAFFIX h;SFX A Y 2;SFX A 0 0 .;SFX A 0 s", "1;cat/hA", "cat cats"),
    "only in compounds": (
        f"ONLYINCOMPOUND o;{PLURAL};SFX F Y 1;SFX F 0 o/o .",
        "3;cran/oS;therm/F;therm/oS",
        "therm",
    ),
    "forbidden": (
        f"FORBIDDENWORD !;{PLURAL}",
        "7;sheep/S;sheeps/!;teh/!S;new/!S;news;cat/S;cat/!",
        "cat cats news sheep",
    ),
    "warned": ("WARN w;NOSUGGEST n", "2;wether/w;damn/n", "damn wether"),
    "warned and forbidden": ("WARN w;FORBIDWARN", "2;wether/w;cat", "cat"),
    "full strip": ("FULLSTRIP;SFX P Y 1;SFX P go went go", "2;go/P;forgo/P", "forgo forwent go went"),
    "no full strip": ("SFX P Y 1;SFX P go went go", "2;go/P;forgo/P", "forgo forwent go"),
    "ignore": ("IGNORE ();SFX S Y 1;SFX S 0 (e)s x", "1;(b)ox/S", "box boxes"),
    "conversions": (
        f"SET UTF-8;FORBIDDENWORD !;ICONV 1;ICONV ij 1;OCONV 1;OCONV 1 ij;{PLURAL}",
        "4;b1/S;pijl;r1/!;rij",
        "bij bijs",
    ),
    "conversion at the end": ("ICONV 1;ICONV s_ z;OCONV 1;OCONV z_ s", "1;zestz", "zests"),
    "long flags": ("FLAG long;SFX Aa Y 1;SFX Aa 0 s .;SFX aB Y 1;SFX aB 0 x .", "1;cat/AaBb", "cat cats"),
    "numbers": ("FLAG num;SFX 0 Y 1;SFX 0 0 s .;SFX 1 Y 1;SFX 1 0 x .", "1;cat/10,0", "cat cats"),
    "Unicode flags": (
        "SET UTF-8;FLAG UTF-8;SFX é Y 1;SFX é 0 s .;SFX è Y 1;SFX è 0 x .",
        "1;cat/é",
        "cat cats",
    ),
    "aliases": (
        f"AF 2;AF AU # 1;AF S # 2;AM 1;AM po:verb;SFX A Y 1;SFX A 0 er/2 . 1;{PLURAL};{UN}",
        "1;do/1\t1",
        "do doer doers undo undoer undoers",
    ),
    "morphology": (
        "SFX S Y 1;SFX S 0 s . is:plural",
        "4 # by me;\tlicence;cat/S po:noun;mice st:mouse/S;dog\tS/S;ad hoc/S",
        "cat cats dog mice",
    ),
    "escaped slash": ("SFX S Y 1;SFX S /h ph /h", "3;km\\/h/S;and\\/or;cat", "cat kmph"),
    "names": (
        f"{PLURAL};PFX L Y 1;PFX L P p P;KEEPCASE k",
        "5;Rome/S;Oslo/S;NASA/S;Paris/L;june/k",
        "june paris",
    ),
    "capitals throughout": ("SFX S Y 1;SFX S 0 S .", "1;CAT/S", "cat cats"),
}


@pytest.mark.parametrize(("aff", "dic", "words"), CASES.values(), ids=CASES)
def test_the_words_of_a_dictionary(dictionary, words_of, aff, dic, words):
    assert words_of(dictionary(aff, dic, language="en")) == words


def test_german_keeps_nouns_but_not_symbols(dictionary, words_of):
    lexicon = dictionary(f"KEEPCASE w;{PLURAL};{UN}", "5;Auto/SU;Hz/w;Maß/w;GmbH/S;gut/U", name="de_DE")
    assert words_of(lexicon) == "Auto Autos Maß gut ungut"


def test_beyond_the_limit_the_longest_words_go_and_unplayable_ones_take_no_room(
    dictionary, words_of, monkeypatch
):
    aff = f"{PLURAL};PFX L Y 1;PFX L 0 l' ."
    monkeypatch.setattr(expansion, "MAX_FORMS", 11)
    for dic in ("4;horse/SL;ox/SL;cat/SL;Rome/S;mule/S", "4;mule/S;Rome/S;cat/SL;ox/SL;horse/SL"):
        lexicon = dictionary(aff, dic, language="en")
        assert words_of(lexicon) == "cat cats horse mule ox oxs"
        assert any("limit of 11 words" in each and "more than 4 letters" in each for each in lexicon.notices)
    assert not any("limit" in each for each in dictionary(aff, "3;ox/SL;cat/SL;mule/SL").notices)


def test_a_sample_that_misleads_loses_no_word(dictionary, words_of, monkeypatch):
    monkeypatch.setattr(expansion, "MAX_FORMS", 100)  # the sample has the first stem, and room for one word
    assert words_of(dictionary(PLURAL, "2;ox/S;giraffe/S")) == "giraffe giraffes ox oxs"


def test_rules_that_only_repeat_themselves_are_stopped(dictionary, monkeypatch):
    monkeypatch.setattr(expansion, "MAX_STEPS", 1000)
    with pytest.raises(LimitError, match=r"words\.aff.*1,000 steps"):
        dictionary("SFX A Y 300" + ";SFX A 0 0/A ." * 300, "1;cat/A")


def random_dictionary(draw):
    """Rules are (kind, flag, cross product, strip, add, continuation, condition). Flag h is NEEDAFFIX."""

    def text(letters, least, most):
        return "".join(draw.choices(letters, k=draw.randint(least, most)))

    rules = []
    for kind, flag in (("PFX", "P"), ("PFX", "Q"), ("SFX", "S"), ("SFX", "T")):
        cross = draw.random() < 0.8
        for _ in range(draw.randint(1, 3)):
            condition = "".join(draw.choices(["a", ".", "[ab]", "[^a]"], k=draw.randint(0, 2)))
            rules.append(
                (kind, flag, cross, text("ab", 0, 2), text("ab", 0, 2), text("PQSTh", 0, 2), condition)
            )
    return rules, [(text("ab", 1, 4), text("PQSTh", 0, 4)) for _ in range(3)]


def as_files(rules, stems):
    aff = "NEEDAFFIX h\n"
    for flag in "PQST":
        own = [rule for rule in rules if rule[1] == flag]
        aff += f"{own[0][0]} {flag} {'NY'[own[0][2]]} {len(own)}\n"
        for kind, _, _, strip, add, more, condition in own:
            aff += f"{kind} {flag} {strip or 0} {add or 0}{'/' * bool(more)}{more} {condition or '.'}\n"
    return aff.encode(), "".join(["3\n", *(f"{stem}/{flags}\n" for stem, flags in stems)]).encode()


def is_word(word, rules, stems):
    """The other way round, as a spelling checker works: it takes affixes off."""

    def without(kind, word):
        yield word, None
        for rule in rules:
            _, _, _, strip, add, _, condition = rule
            if rule[0] != kind or len(word) <= len(add):
                continue
            if (
                kind == "PFX"
                and word.startswith(add)
                and re.match(condition, rest := strip + word[len(add) :])
            ):
                yield rest, rule
            rest = word.removesuffix(add) + strip
            if kind == "SFX" and word.endswith(add) and re.search(f"{condition}$", rest):
                yield rest, rule

    def allowed(flags, prefix, first, second):
        affixes = [affix for affix in (prefix, first, second) if affix]
        if all("h" in each for each in [affix[5] for affix in affixes] or [flags]):
            return False
        if second and (second[1] not in first[5] or (not prefix and "h" in second[5])):
            return False
        if prefix and first and not all(affix[2] for affix in affixes):
            return False
        by_stem = [affix[1] in flags for affix in (prefix, first) if affix]
        given = flags + "".join(suffix[5] for suffix in (first, second) if suffix)
        prefix_fits = not prefix or prefix[1] in given
        suffix_fits = not first or first[1] in flags + (prefix[5] if prefix else "")
        return prefix_fits and suffix_fits and (any(by_stem) or not affixes)

    return any(
        allowed(flags, prefix, first, second)
        for unprefixed, prefix in without("PFX", word)
        for once, second in without("SFX", unprefixed)
        for stem, first in without("SFX", once)
        if first or not second
        for listed, flags in stems
        if listed == stem
    )


def test_adding_affixes_agrees_with_taking_them_off(monkeypatch):
    monkeypatch.setattr(expansion, "MAX_WORD_LENGTH", 5)  # so that the pruning by length has work to do
    candidates = ["".join(letters) for length in range(1, 6) for letters in product("ab", repeat=length)]
    for seed in range(120):
        rules, stems = random_dictionary(random.Random(seed))
        aff, dic = as_files(rules, stems)
        made = expansion.Expansion(Dictionary("a.dic", dic, "a.aff", aff), "en", unreported).run().entries
        assert set(made) == {word for word in candidates if is_word(word, rules, stems)}, seed
