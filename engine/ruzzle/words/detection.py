"""Tells what a word list does not say: its language, and in English how common each word is."""

import gzip
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from importlib import resources
from locale import locale_alias

from engine.ruzzle.languages import LANGUAGES, OTHER, PROFILES, describe_folding, fold, folded_letters
from engine.ruzzle.words.lexicon import UNRATED

GUESSES = ("Read as ", "The language was not recognized")  # how the notices on the language begin
_SAMPLE = 5000
_ENGLISH, _ENGLISH_AMONG_FEW = 0.5, 0.8  # shares of the words; short ones are in many languages
_LOCALE = re.compile(r"(?<![a-zA-Z])(?=([a-z]{2})[_-]([a-zA-Z]{2})(?![a-zA-Z]))")  # as in de_DE_frami.dic
_ENDINGS = re.compile(r"(\.(txt|dic|csv|tsv|json|lst|list|dict|words|gz))+$")
# These name a language only where nothing else does, unlike in `latin-american-spanish` or `swiss-french`.
_REGIONS = {"american", "british", "swiss", "brazilian", "valencia", "enable", "collins"}
_CODES = {each: code for code in PROFILES if code != OTHER for each in (code, *PROFILES[code].codes.split())}
# Languages without a profile. Their lists keep their own letters, and get no English values.
_OTHER_NAMES = """afrikaans albanian arabic armenian azerbaijani basque belarusian bosnian breton bulgarian
    cestina croatian cymraeg czech eesti esperanto estonian euskara faroese filipino frisian gaeilge gaelic
    galego galician georgian hawaiian hebrew hindi hrvatski hungarian icelandic indonesian irish islenska
    kazakh latvian lithuanian luxembourgish macedonian magyar malay maltese manx maori occitan persian
    romanian serbian slovak slovene slovenian somali swahili tagalog ukrainian vietnamese welsh zulu"""
_NAMES = dict.fromkeys(_OTHER_NAMES.split(), OTHER) | {
    name: code
    for code, known in PROFILES.items()
    if code != OTHER
    for name in (known.name.lower(), *known.aliases.split())
}
_LOANWORDS = 0.01
_MANY = 50  # among fewer words, a few loanwords would decide
# A pattern, the share of the words that must have it, and the fewest words to judge by. The first wins.
_SIGNS = (
    (OTHER, "[іїєґўђјљњћџ]", 0.01, 1),
    ("ru", "[а-я]", 0.3, 1),
    ("el", "[α-ω]", 0.3, 1),
    ("pl", "[łśźżń]", 0.05, 1),
    (OTHER, "[əăţțș]", 0.02, 1),  # Azerbaijani and Romanian share letters with Turkish
    ("tr", "[ığş]|i\u0307", 0.05, 1),
    ("ca", "l·l|ŀ", 0.002, 1),
    (OTHER, "[^\\W\\d_a-zà-öø-üßÿœĳ]|ð", 0.02, 1),
    ("da", "[øæ]", 0.05, 1),
    ("sv", "å", 0.01, 1),
    ("de", "[ßü]", 0.02, 1),
    ("fi", "ää|yy", 0.04, _MANY),
    ("pt", "[ãõ]", 0.01, 1),
    ("es", "ñ", 0.004, 1),
    (OTHER, "[äö]", 0.02, 1),
    ("fr", "[éèê]|(ez|aient)$", 0.08, _MANY),
    ("it", "[aeioàèìòù]$", 0.85, _MANY),
    ("nl", "ij", 0.04, _MANY),
    (OTHER, "[^\\W\\d_a-z]", 0.05, _MANY),
    # Lists that were saved without their accents
    ("de", "sch|(ung|ungen|keit|heit)$", 0.08, _MANY),
    ("pt", "(cao|coes|avam|aram|dade|inh[ao])$", 0.015, _MANY),
    ("es", "(cion|ciones|aron|ieron|iendo|aba[ns]?|dad|ill[ao]|ero)$", 0.025, _MANY),
)

# English is also the guess for a list that nothing identifies; in such a list few words are known.
_LEAST_KNOWN = 0.25


def language_of_name(name: str) -> str | None:
    """As in `swedish`, `ods8.txt`, `words-fr.txt` or `de_DE.dic`; None if the words must tell."""
    languages, sure = hints_in_name(name)
    return languages[0] if sure else None


def hints_in_name(name: str) -> tuple[list[str], bool]:
    """The languages that the name may mean, and whether it is sure. The firmest kind of sign decides."""
    stem = _ENDINGS.sub("", fold(re.sub("(?<=[a-z]{3})(?=[A-Z][a-z])", " ", name)))
    parts = re.findall("[a-z]+", stem)
    locales = [_CODES.get(code, OTHER) for code, region in _LOCALE.findall(name) if _is_locale(code, region)]
    names = [_NAMES[part] for part in parts if part in _NAMES and part not in _REGIONS]
    # A code that stands last, or first before a size, is no word of a phrase such as `liste_de_mots`.
    alone = re.findall(r"(?:^|[ _.-])([a-z]+)$", stem) + re.findall(r"^([a-z]+)[_.-]\d+[km]?(?![a-z])", stem)
    regions = [_NAMES[part] for part in parts if part in _NAMES]
    for signs in (locales + names, regions, [_CODES[part] for part in alone if part in _CODES]):
        if languages := list(dict.fromkeys(signs)):
            return languages, len(languages) == 1
    return list(dict.fromkeys(_CODES[part] for part in parts if part in _CODES)), False


def _is_locale(code: str, region: str) -> bool:
    """Two of three signs, since `de_no` and `as_in` are none."""
    return (code in _CODES) + region.isupper() + (f"{code}_{region.lower()}" in locale_alias) >= 2


def tell_language(name: str, entries: Sequence[str]) -> tuple[str, str]:
    """The language, and a notice of it unless the list is known to be English."""
    hints, sure = hints_in_name(name)
    if sure:
        return _told(hints[0], "name")
    sample = _sample(entries)
    # A frequency list has its real words first.
    english = max(english_share(sample), english_share(_sample(entries[:_SAMPLE])))
    plainly_english = english >= (_ENGLISH_AMONG_FEW if len(sample) < _MANY else _ENGLISH)
    shown = None if plainly_english and all(map(str.isascii, sample)) else _language_of_letters(sample)
    if shown == "da" and "no" in hints:  # they have the same letters
        return _told("no", "name")
    foreign = [hint for hint in hints if hint != "en"]
    if foreign and (shown == OTHER or not (shown or plainly_english)):
        return _told(foreign[0], "name")
    if shown:
        return _told(shown, "letters")
    if folded := _lost_letters(sample):
        return "en", f"Read as English, where {describe_folding(folded, 'en')}."
    if plainly_english or hints:
        return "en", ""
    return "en", "The language was not recognized, so English tiles and values are used unless you name it."


def _told(language: str, sign: str) -> tuple[str, str]:
    if language == OTHER:
        return OTHER, "The language was not recognized, so each accented letter is a tile of its own."
    return language, "" if language == "en" else f"Read as {LANGUAGES[language]}, going by its {sign}."


def _language_of_letters(sample: Sequence[str]) -> str | None:
    for code, pattern, share, fewest in _SIGNS:
        if len(sample) >= fewest:
            search = re.compile(pattern).search
            if sum(1 for word in sample if search(word)) > share * len(sample):
                return code
    return None


def _lost_letters(sample: Sequence[str]) -> dict[str, str]:
    """What English folds in these words, if they have more accents than its loanwords would explain."""
    accented = [word for word in sample if folded_letters(word, "en")]
    return folded_letters("".join(accented), "en") if len(accented) > _LOANWORDS * len(sample) else {}


def _sample(entries: Sequence[str]) -> list[str]:
    spread = entries[:: len(entries) // _SAMPLE + 1]
    return [unicodedata.normalize("NFC", word[:100].lower()) for word in spread]


def rate_english(words: dict[str, int]) -> None:
    """Sets each word's size class, unless the list has classes of its own."""
    if any(size != UNRATED for size in words.values()):
        return
    sizes = {word: size for word in words if (size := _size_of(word))}
    if len(sizes) >= _LEAST_KNOWN * len(words):
        words.update(sizes)


def english_share(words: Sequence[str]) -> float:
    """How many of these lower-case words the bundled game list has."""
    return sum(map(bool, map(_size_of, words))) / max(len(words), 1)


def _size_of(word: str) -> int | None:
    lines, start = _sorted_lines(), word + " "
    line = lines[bisect_left(lines, start, hi=len(lines) - 1)]
    return int(line[len(start) :]) if line.startswith(start) else None


@cache
def _sorted_lines() -> list[str]:
    """Each is a word, a space and its class. Searching them spares a small list the building of a table."""
    text = gzip.decompress(resources.files("dicts").joinpath("english-game.txt.gz").read_bytes()).decode()
    return text[text.index("\n", text.rindex("#")) + 1 :].splitlines()
