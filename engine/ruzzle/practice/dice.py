"""The dice of Boggle's English editions. docs/ruzzle.md#rules says where the faces come from."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import ascii_lowercase
from types import MappingProxyType

from engine.ruzzle.board import Board, Size, from_written
from engine.ruzzle.languages import capitals
from engine.ruzzle.rules import DEFAULT_RULES, Game, Rules, check_choice
from engine.ruzzle.words.lexicon import Lexicon


@dataclass(frozen=True, kw_only=True)
class Dice:
    """A set of Boggle dice. Each of `faces` is one die's six tiles, as in `Board.rows`; q is Qu."""

    title: str
    size: Size
    min_length: int | None  # None is Boggle's own
    faces: tuple[str, ...]

    def rules(self, rules: Rules = DEFAULT_RULES) -> Rules:
        """These rules as Boggle, with the set's shortest word unless they have a `min_length`."""
        boggle = replace(rules, game=Game.BOGGLE, min_length=rules.min_length or self.min_length)
        return boggle.for_size(self.size)

    def roll(self, seed: int | None = None) -> Board:
        """Each die lands on a cell of its own, with any face up."""
        chance = random.Random(seed)
        tiles = map(chance.choice, chance.sample(self.faces, len(self.faces)))
        return Board.from_letters("".join(tiles), columns=self.size[1])


def _set(title: str, side: int, min_length: int | None, faces: str) -> Dice:
    dice = tuple(from_written(faces).split())
    return Dice(title=title, size=(side, side), min_length=min_length, faces=dice)


_CLASSIC = """
    aaciot abilty abjmoq acdemp acelrs adenvz ahmors biforx
    denosw dknotu eefhiy egintv egkluy ehinps elpstu gilruw
"""
_NEW = """
    aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy
    distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz
"""
_BIG = """
    aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjkqxz ccenst ceiilt ceilpt ceipst
    ddhnot dhhlor dhhlor dhlnor eiiitt emottt ensssu fiprsy gorrvw iprrry nootuw ooottu
"""
_SUPER_BIG = """
    aaafrs aaeeee aaeeoo aafirs abdeio adennn aeeeem aeegmu aegmnn aeilmn aeinou afirsy
    bbjkxz ccenst cddlnn ceiitt ceipst cfgnuy ddhnot dhhlor dhhnow dhlnor ehilrs eiilst
    eilpst emottt ensssu gorrvw hirstv hoprst iprsyy jkqwxz nootuw ooottu
    eio... q(an)(er)(he)(in)(th)
"""

DICE: Mapping[str, Dice] = MappingProxyType(
    {
        "classic": _set("Classic Boggle", 4, None, _CLASSIC),
        "new": _set("New Boggle", 4, None, _NEW),
        "big": _set("Big Boggle", 5, 4, _BIG),
        "super-big": _set("Super Big Boggle", 6, 4, _SUPER_BIG),
    }
)


def dice_notice(lexicon: Lexicon) -> str:
    """A sentence on the list's letters that no die has, or nothing."""
    if not (lacking := sorted(set(lexicon.alphabet) - set(ascii_lowercase))):
        return ""
    return f"The dice are the English edition's, and have no {capitals(' '.join(lacking), lexicon.language)}."


def dice_named(name: str) -> Dice:
    check_choice("set of dice", name, DICE)
    return DICE[name]
