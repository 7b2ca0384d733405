"""A word list as a trie.

A node has room for 32 children. In a larger alphabet each letter is a number of several digits in base 32,
and takes a step for each. The finder walks any trie; the scorer and the searches need a `narrowed` one.
"""

import hashlib
import sys
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from itertools import islice, product

from engine.errors import LimitError
from engine.ruzzle.errors import BoardError, RulesError, WordListError
from engine.ruzzle.languages import PROFILES, check_language, fold
from engine.ruzzle.rules import MAX_WORD_LENGTH
from engine.text import plural

MAX_LETTERS = 32  # that the scorer and the searches take
MAX_PREFIXES = 50_000_000  # the nodes of the trie, whatever its alphabet
UNRATED = 1  # the size class of a word whose list gives none
COMMON = 35  # the last size class of common words: SCOWL's, for a small dictionary
NOT_RATED = "does not say which words are common; name a frequency file with F9 or `ruzzle frequencies`"
END_OF_WORD = 128
_BUCKETS = 4096
_BATCH = 1000  # words handled in one step that holds the GIL


@dataclass(frozen=True, eq=False, kw_only=True)
class Lexicon:
    """Made by `load_lexicon`, and safe to share between threads."""

    name: str
    language: str  # a key of LANGUAGES
    notices: tuple[str, ...]  # sentences for the user about how the list was read
    rates_commonness: bool  # whether `Word.common` means anything
    word_count: int
    skipped: int  # entries that cannot be played: names, or with an apostrophe, a hyphen or a digit
    alphabet: str
    letter_counts: tuple[int, ...]  # how often each letter of the alphabet occurs
    # Nodes in breadth-first order, each two 32-bit numbers: its children's letters, its first child.
    links: bytes = field(repr=False)
    # For each node, the size class of the word that ends there, or 0.
    sizes: bytes = field(repr=False)
    # Lines of tiles and their spelling, in hash buckets parted by zeros: no table to build on loading.
    spellings: bytes = field(repr=False)
    # The letters of the list that this one was narrowed from, and that it lacks.
    left_out: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        """The kernels trust these tables, which may come from a file."""
        from engine.ruzzle.kernels.words.trie import is_trie

        check_language(self.language)
        counts, codes = self.letter_counts, min(len(self.alphabet), MAX_LETTERS)
        if not (
            is_trie(self.links, len(self.sizes), codes, MAX_WORD_LENGTH * _width(self.alphabet))
            and self.alphabet.isalpha()
            and len(set(self.alphabet)) == len(self.alphabet) == len(counts)
            and all(isinstance(count, int) and count > 0 for count in counts)
            and isinstance(self.word_count, int)
            and self.word_count >= (0 if self.left_out else 1)
            and sum(counts) < 2**31
            and all(isinstance(notice, str) for notice in self.notices)
            and (not self.spellings or self.spellings.count(0) == _BUCKETS - 1)
        ):
            raise WordListError(f"{self.name}: the word list's tables are damaged")

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached, which cannot all be pickled."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __len__(self) -> int:
        return self.word_count

    def __contains__(self, word: str) -> bool:
        node = self.follow(0, fold(word, self.language))
        return node is not None and self.sizes[node] != 0

    @cached_property
    def fingerprint(self) -> str:
        """The same for any two lists with the same playable words, on any machine."""
        return _fingerprint(self.alphabet, self.links, self.sizes)

    def spelling(self, tiles: str) -> str:
        """How the list writes the word that these tiles make."""
        if not self.spellings:
            return tiles
        rest = self._buckets[_bucket(tiles)].partition(f"\n{tiles} ".encode())[2]
        return rest.partition(b"\n")[0].decode(errors="replace") or tiles

    def edited(self, allowed: Iterable[str] = (), blocked: Iterable[str] = ()) -> "Lexicon":
        """This list with words added and taken out. A word that is both allowed and blocked is out."""
        if isinstance(allowed, str) or isinstance(blocked, str):
            raise WordListError("give the allowed and the blocked words as lists, not as one string")
        unwanted = {fold(word.strip(), self.language) for word in blocked}
        wanted = {playable_tiles(word, self) for word in allowed} - unwanted
        added = frozenset(word for word in wanted if word not in self)
        removed = frozenset(word for word in unwanted if word in self)
        return _rebuilt(self, added, removed) if added or removed else self

    def narrowed(self, needed: Iterable[str] = ()) -> "Lexicon":
        """The words of 32 letters at most: the `needed` ones, and then the commonest.

        Stored journals and leaderboards are keyed by its fingerprint, so the choice must stay as it is.
        """
        if len(self.alphabet) <= MAX_LETTERS:
            return self
        counts = dict(zip(self.alphabet, self.letter_counts, strict=True))
        if len(first := counts.keys() & needed) > MAX_LETTERS:
            raise BoardError(
                f"the locks and required words have {len(first)} different letters; "
                f"a search takes {MAX_LETTERS}"
            )
        ranked = sorted(counts, key=lambda letter: (letter not in first, -counts[letter], letter))
        return _with_letters(self, "".join(sorted(ranked[:MAX_LETTERS])))

    def word_lines(self) -> str:
        """Every word's tiles, in order, each between two line breaks. For up to 32 letters."""
        coded = _coded_words(self, self.alphabet, self.sizes)
        return "\n" + coded.decode("latin-1").translate(self.alphabet.ljust(256, "\n"))

    @cached_property
    def common_trie(self) -> tuple[bytes, bytes]:
        """`links` and `sizes` of the common words alone, with this alphabet. RulesError if it has none."""
        sizes = self.sizes.translate(bytes(size * (UNRATED < size <= COMMON) for size in range(256)))
        if sizes.count(0) == len(sizes):
            fault = "rates no word as common" if self.rates_commonness else NOT_RATED
            raise RulesError(f"cannot count common words: {self.name} {fault}")
        return _build_tables(self.name, _coded_words(self, self.alphabet, sizes))

    @cached_property
    def common_fingerprint(self) -> str:
        return _fingerprint(self.alphabet, *self.common_trie)

    @cached_property
    def _buckets(self) -> list[bytes]:
        return self.spellings.split(b"\0")

    @cached_property
    def _codes(self) -> dict[int, str]:
        return defaultdict(lambda: chr(MAX_LETTERS), _letter_codes(self.alphabet))

    @cached_property
    def _numbers(self) -> memoryview:
        return memoryview(self.links).cast("I")

    def follow(self, node: int, letters: str) -> int | None:
        for code in self.encode(letters):
            children, wanted = self._numbers[2 * node], 1 << code
            if not children & wanted:
                return None
            node = self._numbers[2 * node + 1] + (children & (wanted - 1)).bit_count()
        return node

    def children(self, node: int) -> list[tuple[str, int]]:
        """For up to 32 letters."""
        letters = [letter for code, letter in enumerate(self.alphabet) if self._numbers[2 * node] >> code & 1]
        return [(letter, self._numbers[2 * node + 1] + rank) for rank, letter in enumerate(letters)]

    def encode(self, letters: str) -> bytes:
        """A letter outside the alphabet gets a code that no word has."""
        return letters.translate(self._codes).encode("ascii")


def build_lexicon(
    name: str,
    words: Mapping[str, int],
    *,
    language: str = "en",
    spellings: Mapping[str, str] | None = None,
    skipped: Mapping[str, int] | None = None,
    notices: Sequence[str] = (),
) -> Lexicon:
    """`words` maps each folded word to its size class."""
    counts: Counter[str] = Counter()
    for batch in _batches(words):
        counts.update("".join(batch))
    alphabet = "".join(sorted(counts))
    reasons = Counter(skipped)
    if total := reasons.total():
        why = "; ".join(f"{count:,} {reason}" for reason, count in reasons.most_common() if count)
        notices = (*notices, f"Skipped {plural(total, 'entry', 'entries')}: {why}.")
    if not words:
        advice = notices[-1] if total else "A word list has one word a line."
        raise WordListError(f"{name}: no playable words. {advice}")
    links, sizes = _build_tables(name, _encoded(words, alphabet))
    return Lexicon(
        name=name,
        language=language,
        notices=tuple(notices),
        rates_commonness=any(size != UNRATED for size in words.values()),
        word_count=len(words),
        skipped=total,
        alphabet=alphabet,
        letter_counts=tuple(counts[letter] for letter in alphabet),
        links=links,
        sizes=sizes,
        spellings=_pack(spellings) if spellings else b"",
    )


def _letter_codes(alphabet: str) -> dict[int, str]:
    """A table for `str.translate`."""
    numbers = product(map(chr, range(MAX_LETTERS)), repeat=_width(alphabet))
    return dict(zip(map(ord, alphabet), map("".join, numbers), strict=False))


def _encoded(words: Mapping[str, int], alphabet: str) -> bytes:
    """As `_build_tables` takes them."""
    codes = _letter_codes(alphabet)
    coded = (
        [word.translate(codes) + chr(END_OF_WORD + words[word]) for word in batch]
        for batch in _batches(words)
    )
    return b"".join("".join(batch).encode("latin-1") for batch in coded)


def _build_tables(name: str, words: bytes) -> tuple[bytes, bytes]:
    """`links` and `sizes`. A word is its letters' codes, then END_OF_WORD + its size class."""
    from engine.ruzzle.kernels.words.trie import build_trie

    tables: tuple[bytes, bytes] | None = build_trie(words, MAX_PREFIXES + 1)
    if not tables:
        raise LimitError(f"{name}: its words have more than the limit of {MAX_PREFIXES:,} different prefixes")
    return tables


def _coded_words(lexicon: Lexicon, alphabet: str, sizes: bytes) -> bytes:
    """The words that have a size and only these letters, as `_build_tables` takes them."""
    from engine.ruzzle.kernels.words.trie import spell_words

    codes = _letter_codes(alphabet)
    written = [codes.get(ord(letter), "").encode() for letter in lexicon.alphabet]
    return bytes(spell_words(lexicon.links, sizes, _width(lexicon.alphabet), written))


def _width(alphabet: str) -> int:
    """The codes that each letter takes."""
    return next(width for width in range(1, 5) if len(alphabet) <= MAX_LETTERS**width)


@lru_cache(2)  # the commonest letters, and those of one goal or drill
def _with_letters(lexicon: Lexicon, alphabet: str) -> Lexicon:
    left_out = "".join(letter for letter in lexicon.alphabet if letter not in alphabet)
    counts = {letter: lexicon.letter_counts[lexicon.alphabet.index(letter)] for letter in alphabet}
    return _with_words(lexicon, _coded_words(lexicon, alphabet, lexicon.sizes), counts, left_out)


def _with_words(lexicon: Lexicon, words: bytes, counts: Mapping[str, int], left_out: str) -> Lexicon:
    """`counts` has the new alphabet, in order."""
    links, sizes = _build_tables(lexicon.name, words)
    return replace(
        lexicon,
        word_count=len(sizes) - sizes.count(0),
        alphabet="".join(counts),
        letter_counts=tuple(counts.values()),
        links=links,
        sizes=sizes,
        left_out=left_out,
    )


def _fingerprint(alphabet: str, links: bytes, sizes: bytes) -> str:
    digest = hashlib.sha256(alphabet.encode() + b"\0")
    children = array("I", links)[::2]
    if sys.byteorder == "big":
        children.byteswap()
    digest.update(children)
    digest.update(sizes.translate(b"\0" + b"\1" * 255))
    return digest.hexdigest()[:16]


def _bucket(tiles: str) -> int:
    return zlib.crc32(tiles.encode()) % _BUCKETS


def _pack(spellings: Mapping[str, str]) -> bytes:
    buckets = [bytearray() for _ in range(_BUCKETS)]
    for tiles, spelling in spellings.items():
        buckets[_bucket(tiles)] += f"\n{tiles} {spelling}".encode()
    return b"\0".join(buckets)


def _batches(words: Mapping[str, int]) -> Iterator[list[str]]:
    remaining = iter(words)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def playable_tiles(word: str, lexicon: Lexicon) -> str:
    """The word's tiles, or WordListError if the list could not hold it."""
    tiles, known = fold(word.strip(), lexicon.language), PROFILES[lexicon.language].tiles
    if not tiles.isalpha() or len(tiles) > MAX_WORD_LENGTH or (known and set(tiles) - set(known)):
        reason = f"a word is 1 to {MAX_WORD_LENGTH} letters that its language has tiles for"
        raise WordListError(f"cannot add {word[:MAX_WORD_LENGTH]!r} to {lexicon.name}: {reason}")
    return tiles


@lru_cache(2)  # the tab's list and practice's; each holds a whole trie and its original
def _rebuilt(lexicon: Lexicon, added: frozenset[str], removed: frozenset[str]) -> Lexicon:
    """The trie is built afresh, so that its fingerprint is that of any other list of these words."""
    counts = Counter(dict(zip(lexicon.alphabet, lexicon.letter_counts, strict=True)))
    counts.update("".join(added))
    counts.subtract("".join(removed))
    if len(lexicon) + len(added) == len(removed):
        raise WordListError(f"{lexicon.name}: no word would be left")
    sizes = bytearray(lexicon.sizes)
    for word in removed:
        sizes[lexicon.follow(0, word) or 0] = 0
    alphabet = "".join(sorted(+counts))
    words = _coded_words(lexicon, alphabet, bytes(sizes)) + _encoded(dict.fromkeys(added, UNRATED), alphabet)
    return _with_words(lexicon, words, {letter: counts[letter] for letter in alphabet}, lexicon.left_out)
