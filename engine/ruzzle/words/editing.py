"""Derives a word list from another, with words added or taken out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from engine.ruzzle.errors import WordListError
from engine.ruzzle.rules import MAX_WORD_LENGTH
from engine.ruzzle.words.languages import PROFILES
from engine.ruzzle.words.letters import fold
from engine.ruzzle.words.lexicon import END_OF_WORD, UNRATED, Lexicon, build_tables, letter_codes

_REMEMBERED = 2  # the tab's list and practice's; each holds a whole trie and its original


def edit(lexicon: Lexicon, allowed: Iterable[str], blocked: Iterable[str]) -> Lexicon:
    if isinstance(allowed, str) or isinstance(blocked, str):
        raise WordListError("give the allowed and the blocked words as lists, not as one string")
    unwanted = {fold(word.strip(), lexicon.language) for word in blocked}
    wanted = {playable_tiles(word, lexicon) for word in allowed} - unwanted
    added = frozenset(word for word in wanted if word not in lexicon)
    removed = frozenset(word for word in unwanted if word in lexicon)
    return _rebuilt(lexicon, added, removed) if added or removed else lexicon


def playable_tiles(word: str, lexicon: Lexicon) -> str:
    """The word's tiles, or WordListError if the list could not hold it."""
    tiles, known = fold(word.strip(), lexicon.language), PROFILES[lexicon.language].tiles
    if not tiles.isalpha() or len(tiles) > MAX_WORD_LENGTH or (known and set(tiles) - set(known)):
        reason = f"a word is 1 to {MAX_WORD_LENGTH} letters that its language has tiles for"
        raise WordListError(f"cannot add {word[:MAX_WORD_LENGTH]!r} to {lexicon.name}: {reason}")
    return tiles


def word_lines(lexicon: Lexicon) -> str:
    """Every word's tiles, in order, each between two line breaks. For up to 32 letters."""
    letters = lexicon.alphabet.ljust(256, "\n")
    return "\n" + lexicon._coded_words(lexicon.alphabet, lexicon._sizes).decode("latin-1").translate(letters)


@lru_cache(_REMEMBERED)
def _rebuilt(lexicon: Lexicon, added: frozenset[str], removed: frozenset[str]) -> Lexicon:
    """The trie is built afresh, so that its fingerprint is that of any other list of these words."""
    counts = Counter(dict(zip(lexicon.alphabet, lexicon.letter_counts, strict=True)))
    counts.update("".join(added))
    counts.subtract("".join(removed))
    word_count = lexicon.word_count + len(added) - len(removed)
    if not word_count:
        raise WordListError(f"{lexicon.name}: no word would be left")
    sizes = bytearray(lexicon._sizes)
    for word in removed:
        sizes[lexicon._follow(0, word) or 0] = 0
    alphabet = "".join(sorted(+counts))
    codes = letter_codes(alphabet)
    more = "".join(word.translate(codes) + chr(END_OF_WORD + UNRATED) for word in added)
    tables = build_tables(lexicon.name, lexicon._coded_words(alphabet, bytes(sizes)) + more.encode("latin-1"))
    return replace(
        lexicon,
        word_count=word_count,
        alphabet=alphabet,
        letter_counts=tuple(counts[letter] for letter in alphabet),
        _links=tables[0],
        _sizes=tables[1],
    )
