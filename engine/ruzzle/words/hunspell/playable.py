"""Tells early which stems, affixes and forms cannot be played, since in some languages most cannot."""

import re
import unicodedata

from engine.ruzzle.languages import PROFILES, fold
from engine.ruzzle.words.hunspell.affix_file import AffixFile, Rule


class Playable:
    """It passes what is in doubt: the loader decides in the end."""

    def __init__(self, stems: list[str], affixes: AffixFile, language: str) -> None:
        rules = affixes.prefixes + affixes.suffixes
        signs = {sign for text in (*stems, *(rule.add for rule in rules)) for sign in text}
        self.capitals_mark_names = any(stem == stem.lower() for stem in stems)
        capitals = {sign for sign in signs if sign != sign.lower() and self.capitals_mark_names}
        foreign = {sign for sign in signs if not _has_tiles(sign, language)}
        for held, written in affixes.output_conversion.table.items():
            if all(_has_tiles(sign, language) for sign in written):
                foreign -= set(held)
        if language == "de":  # nouns start with a capital
            self.fault = re.compile(f"{_any_of(foreign)}|(?<=.){_any_of(capitals)}").search
        else:
            foreign |= capitals
            self.fault = re.compile(_any_of(foreign)).search
        # A later affix may strip a sign again, as when a prefix makes an adjective of a name.
        self._always_lasting = foreign - {sign for rule in rules for sign in rule.strip}
        self._foreign, self._suffixes = foreign, set(affixes.suffixes)

    def stem(self, stem: str) -> bool:
        """Whether any of its forms might be played."""
        return self._always_lasting.isdisjoint(stem)

    def rule(self, rule: Rule) -> bool:
        """Whether any form that it makes might be played."""
        may_be_stripped = rule.continuation and rule in self._suffixes
        return (self._always_lasting if may_be_stripped else self._foreign).isdisjoint(rule.add)


def _has_tiles(sign: str, language: str) -> bool:
    # Between two L's, for the sake of Catalan's l·l.
    letters, tiles = fold(f"l{sign}l", language)[1:-1], PROFILES[language].tiles
    return all(each in tiles if tiles else each.isalpha() or unicodedata.combining(each) for each in letters)


def _any_of(signs: set[str]) -> str:
    return f"[{re.escape(''.join(sorted(signs)))}]" if signs else "(?!)"
