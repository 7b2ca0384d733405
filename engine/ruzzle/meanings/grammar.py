"""The stem of a word, and the function words of English, whose endings are no inflections.

English has spelling rules, and the list says which of their results is a word. Other languages have only a
table of endings, so their stems need not be words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from engine.ruzzle.words.lexicon import Lexicon

# WordNet leaves these out. By part of speech, words and what they mean. The glosses are model-written.
_GLOSSES = {
    "article": "a an: one, or any | the: marks what is already known, or the only one",
    "pronoun": """
        i me: the speaker | we us: the speaker and others | you: whoever is spoken to
        | thou thee ye: you (old) | he him: that man or boy | she her: that woman or girl
        | it: that thing, animal or matter | they them: those people or things; that person
        | mine: what belongs to me | ours: what belongs to us | yours: what belongs to you
        | thine: yours (old) | hers: what belongs to her | theirs: what belongs to them
        | myself ourselves yourself yourselves thyself himself herself itself oneself themselves:
            the same as the subject; in person
        | who whom: which person; the person that | whoever whomever: any person who
        | what: which thing; the thing that | which: what one of several; the one that
        | this: the one here | these: the ones here | that: the one there; which | those: the ones there
        | something: some thing, not named | anything: any thing at all | everything: all things
        | anyone anybody: any person | everyone everybody: every person | others: the other ones
    """,
    "determiner": """
        my: belonging to me | our: belonging to us | your: belonging to you | thy: your (old)
        | his: belonging to him | her: belonging to her | its: belonging to it | their: belonging to them
        | whose: belonging to whom or which
    """,
    "preposition": """
        about: on the subject of | above over: higher than; more than | across: from side to side of
        | after: later than | against: opposed to; touching | along: following the length of
        | amid amidst among amongst: in the middle of | around: on every side of | as: in the role of
        | at: in the place or time of | before: earlier than; in front of | behind: at the back of
        | below beneath under: lower than; less than | beside: next to | between: in the space that parts
        | beyond: on the far side of | by: near; through the means of | despite: in spite of
        | during: in the time of | except: other than | for: meant to reach or serve; because of
        | from: starting at | in within: inside | into: to the inside of | like: similar to
        | of: belonging to; made from | off: away from | on upon: resting against the top or side of
        | onto: to a place on | per: for each | since: from the time of | through: from end to end of
        | to unto toward towards: in the direction of | until till: up to the time of | versus: against
        | via: by way of | with: accompanied by; using | without: not having
    """,
    "conjunction": """
        and: also; together with | or: joins alternatives | nor: and not | but: on the other hand; except
        | as: in the way, or at the time, that | because since: for the reason that | so: therefore
        | if: on condition that | unless: except if | whether: if it is or is not so | lest: for fear that
        | although though albeit: in spite of the fact that | whereas: while on the contrary
        | while whilst: during the time that | than: brings in the second part of a comparison
    """,
    "adverb": """
        how: in what way | when: at what time; at the time that | whenever: at any time that
        | where: in what place; in the place that | why: for what reason | whereby: by which
        | else: besides; otherwise | thus: in this way
    """,
    "verb": """
        am is are was were: a form of "be" | has: a form of "have" | does: a form of "do"
        | can: is able or allowed to | could: was, or would be, able to | cannot: can not
        | may might: is allowed to; perhaps will | must: has to | will shall: marks the future
        | would: marks what is imagined, or was to come | should ought: has a duty, or is likely, to
    """,
    "interjection": "oh ah: a cry of surprise or feeling | ha: a cry of triumph or laughter",
}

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


def _by_word() -> dict[str, list[tuple[str, str]]]:
    words = defaultdict(list)
    for part, text in _GLOSSES.items():
        for entry in text.split("|"):
            heads, _, gloss = entry.partition(":")
            for word in heads.split():
                words[word].append((part, gloss.strip()))
    return dict(words)


FUNCTION_WORDS = _by_word()  # each one's parts of speech, with a gloss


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
