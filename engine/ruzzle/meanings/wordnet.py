"""Reads the database files of Princeton's WordNet, as wndb(5) and morphy(7) describe them."""

from collections.abc import Callable, Container, Iterator
from operator import itemgetter
from pathlib import Path

from engine.ruzzle.meanings.definition import Definition
from engine.ruzzle.meanings.grammar import FUNCTION_WORDS

Synset = tuple[list[str], str]  # its fields and its gloss
Rank = tuple[bool, bool, int, bool]

# For each part of speech: its name, and morphy's endings, each with what replaces it.
_PARTS = {
    "noun": ("noun", "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y"),
    "verb": ("verb", "s: ies:y es:e es: ed:e ed: ing:e ing:"),
    "adj": ("adjective", "er: est: er:e est:e"),
    "adv": ("adverb", ""),
}
_SENSE_KINDS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # in a sense key
_USAGE_POINTER, _INSTANCE_POINTER = ";u", "@i"
_LONGEST_ABBREVIATION = 4  # of those with small letters, such as Sept
_OFFENSIVE_USAGES = {"ethnic_slur", "obscenity", "disparagement"}
_HIDDEN = "(hidden by the family filter)"


class WordNet:
    name = "WordNet"

    def __init__(self, folder: Path, *, family: bool = False) -> None:
        """`family` leaves out the senses that WordNet marks as offensive."""
        self.path, self._family = folder, family

    def define(self, word: str) -> list[Definition]:
        """The entries of the word and of those that it is a form of, the most used first.

        The games have no names or abbreviations, so WAS is not the plural of WA. A longer word that WordNet
        only has with a capital, such as Braille, gets that entry.
        """
        entries = list(self._entries(word, str.lower))
        if not entries and len(word) > _LONGEST_ABBREVIATION and word not in FUNCTION_WORDS:
            entries = list(self._entries(word, str.title))
        return [definition for _, definition in sorted(entries, key=itemgetter(0))]

    def _entries(self, word: str, written: Callable[[str], str]) -> Iterator[tuple[Rank, Definition]]:
        for part, (name, _) in _PARTS.items():
            index = (self.path / f"index.{part}").read_bytes()
            irregular = [base for fields in self._lines(f"{part}.exc", word) for base in fields[1:]]
            # A word that is its own exception, as OFFER is, only looks like a form.
            bases = [] if word in irregular else irregular or _regular_bases(word, part, index)
            for lemma in dict.fromkeys([word, *bases]):
                if senses := self._senses(written(lemma), part, index):
                    uses = self._uses(lemma, part, senses)
                    rank = not uses, lemma != word and not irregular, -uses, lemma != word
                    shown = tuple(gloss for fields, gloss in senses.values() if not self._hidden(fields))
                    yield rank, Definition(lemma, self.name, shown or (_HIDDEN,), name)

    def _senses(self, lemma: str, part: str, index: bytes) -> dict[int, Synset]:
        """By their numbers, those in which the lemma is written so, and is no one person or place."""
        offsets = [at for fields in _lines_of(index, lemma.lower()) for at in fields[-int(fields[2]) :]]
        return {
            number: (fields, gloss)
            for number, (fields, gloss) in enumerate((self._synset(part, at) for at in offsets), 1)
            if lemma in _words(fields) and (lemma.islower() or _INSTANCE_POINTER not in fields)
        }

    def _uses(self, lemma: str, part: str, senses: Container[int]) -> int:
        """How often these senses occur in WordNet's tagged texts; see cntlist(5)."""
        keys = (f"{lemma}%{kind}" for kind in _SENSE_KINDS[part])
        lines = (fields for key in keys for fields in self._lines("cntlist.rev", key, ":"))
        return sum(int(count) for *_, number, count in lines if int(number) in senses)

    def _lines(self, name: str, first: str, separator: str = " ") -> Iterator[list[str]]:
        """Of a file that may be absent."""
        path = self.path / name
        return _lines_of(path.read_bytes() if path.exists() else b"", first, separator)

    def _hidden(self, fields: list[str]) -> bool:
        usages = (fields[at + 1] for at, field in enumerate(fields) if field == _USAGE_POINTER)
        return self._family and any(
            _OFFENSIVE_USAGES.intersection(self._synset("noun", at)[0]) for at in usages
        )

    def _synset(self, part: str, offset: str) -> Synset:
        path = self.path / f"data.{part}"
        with path.open("rb") as file:
            file.seek(int(offset))
            fields = file.readline().decode(errors="replace").split()
        if fields[:1] != [offset]:  # the offsets are out if the line ends were converted
            fields = next(_lines_of(path.read_bytes(), offset), [])
        if "|" not in fields:
            raise ValueError(f"{path.name} has no entry {offset}")
        bar = fields.index("|")
        return fields[:bar], " ".join(fields[bar + 1 :])


def _regular_bases(word: str, part: str, index: bytes) -> list[str]:
    """A single letter has no forms: LEST is not the most L."""
    if word in FUNCTION_WORDS or (part == "noun" and word.endswith("ss")):
        return []
    rules = (rule.split(":") for rule in _PARTS[part][1].split())
    bases = (word.removesuffix(ending) + rest for ending, rest in rules if word.endswith(ending))
    return next(([base] for base in bases if len(base) > 1 and any(_lines_of(index, base))), [])


def _words(fields: list[str]) -> list[str]:
    """An adjective may have its position after it, as in "galore(ip)"."""
    return [word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]


def _lines_of(data: bytes, first: str, separator: str = " ") -> Iterator[list[str]]:
    """The fields of each line that begins with this one."""
    if first:
        for rest in (b"\n" + data.removeprefix(b"\xef\xbb\xbf")).split(f"\n{first}{separator}".encode())[1:]:
            yield [first, *rest.partition(b"\n")[0].decode(errors="replace").split()]
