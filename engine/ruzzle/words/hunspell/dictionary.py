"""A dictionary, read in two steps: its stems tell the language, which decides what can be played."""

from engine.ruzzle.words.hunspell.affix_file import read_affix_file
from engine.ruzzle.words.hunspell.compounds import makes_compounds
from engine.ruzzle.words.hunspell.expansion import Expansion
from engine.ruzzle.words.hunspell.pair import MAX_AFFIX_BYTES
from engine.ruzzle.words.hunspell.stems import read_stems
from engine.ruzzle.words.listfile import ListFile, unpacked
from engine.ruzzle.words.progress import Report, unreported
from engine.storage.files import check_bytes


class Dictionary:
    def __init__(self, name: str, data: bytes, affix_name: str, affix_data: bytes) -> None:
        affix_data = unpacked(affix_data, affix_name)
        check_bytes(len(affix_data), affix_name, MAX_AFFIX_BYTES)
        self._affixes = read_affix_file(affix_data, affix_name)
        self.stems = read_stems(unpacked(data, name), name, self._affixes)
        self.makes_compounds = makes_compounds(self._affixes)

    def estimated_words(self, language: str) -> int:
        return Expansion(self.stems, self._affixes, language, unreported).estimate()

    def expand(self, language: str, report: Report) -> ListFile:
        return Expansion(self.stems, self._affixes, language, report).run()
