"""The stem of a word: what is left of it without its ending.

English has spelling rules, and the list says which of their results is a word. Other languages have only a
table of endings, so their stems need not be words.
"""

import re
from collections.abc import Iterator

from engine.ruzzle.words.function_words import FUNCTION_WORDS
from engine.ruzzle.words.lexicon import Lexicon

_SHORTEST_STEM = 3
_ENDINGS = {
    "ca": "a e o s es os ar er ir at it ada ida ats ades ant ava en em eu",
    "da": "e r s t en er et es ede ene ens ets ere est ers ende erne",
    "de": "e n s t em en er es et st te ten est end ern ste",
    "el": "α ε η ι ο ω ασ εσ ησ οσ ου ων οι ει εισ ουν ουσ αμε ατε ετε ουμε",
    "es": "a e o s as es os an en ar er ir ia aba ado ada ido ida ados adas idos idas ando amos",
    "fi": "a ä i n t en in an än ni si na nä ta tä ssa ssä sta stä lla llä lta ltä lle ksi",
    "fr": "a e s x ai as at ee er es ez ir is it ees ent ons ais ait ant era erai eras aient",
    "it": "a e i o ai are ere ire ata ate ati ato ita ite iti ito ava avi avo ano ono ando endo iamo",
    "nl": "e n s t de te en er je st den ten ers end jes ste ende",
    "no": "a e r s t en er et es te ene ens ets ere est ende",
    "pl": "a ą e ę i o u y ć ł ać ić eć em om ie ej ów ym ła ło li ły ach ami ego emu ych",
    "pt": "a e o s as es os am em ar er ir ou ei ia ava ado ada ido ida ados adas ando amos",
    "ru": "а е и ы о у ь ю я й ам ах ая ее ей ем ет ие ий им ит ое ой ом ов ую ые ый ым ать ить ами ого",
    "sv": "a e n r s t an ar as at en er es et or na ade are ast ens ets ande arna erna orna",
    "tr": "a e ı i u ü da de ta te ın in un ün dı di du dü dan den tan ten lar ler mak mek",
}
_ENGLISH_ENDING = re.compile(r"(.*[aeiouy].*?)(ing|(?<!e)ed|est|er)")
_SHORT_SYLLABLE = re.compile(r"(qu|[^aeiou])*[aeiouy][^aeiouwxy]")  # doubles its last letter: RAT, RATTED


def stem(word: str, lexicon: Lexicon) -> str:
    """RATE for RATES, RATED, RATING and RATERS. Irregular forms, such as RAN, are their own stems."""
    if (language := lexicon.language) != "en":
        return min(_without_endings(word, language), key=len, default=word)
    base = next((form for form in base_forms(word, language) if form in lexicon), None)
    return word if base is None else stem(base, lexicon)


def base_forms(word: str, language: str) -> list[str]:
    """What the word may be a form of, likeliest first. Most are no words."""
    if language == "en":
        forms = [form for form in _english_bases(word) if len(form) >= _SHORTEST_STEM]
    else:
        stems = _without_endings(word, language)
        forms = stems + [each + ending for each in stems for ending in _ENDINGS[language].split()]
    return [form for form in dict.fromkeys(forms) if form != word]


def _without_endings(word: str, language: str) -> list[str]:
    stems = (word.removesuffix(ending) for ending in _ENDINGS.get(language, "").split())
    return [each for each in stems if _SHORTEST_STEM <= len(each) < len(word)]


def _english_bases(word: str) -> Iterator[str]:
    if word in FUNCTION_WORDS:
        return
    if word.endswith("s"):
        if word.endswith("ies"):
            yield word[:-3] + "y"
        if word.endswith(("sses", "xes", "zzes", "ches", "shes")):
            yield word[:-2]
        if not word.endswith("ss"):
            yield word[:-1]
        if word.endswith(("ses", "oes", "zes")):
            yield word[:-2]
    elif match := _ENGLISH_ENDING.fullmatch(word):
        rest = match[1]
        if rest.endswith("i"):
            yield rest[:-1] + "y"
        if _SHORT_SYLLABLE.fullmatch(rest):
            yield rest + "e"
            return
        undoubled = [rest[:-1]] if rest[-2:] == rest[-1] * 2 else []
        whole = [rest + "e", rest] if rest[-1] in "cuvz" or re.search("[^s]s$", rest) else [rest, rest + "e"]
        yield from whole + undoubled if rest[-1] in "flsz" else undoubled + whole
