"""What is being played: the word list, the rules and the size."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from engine.ruzzle import LANGUAGES, Board, Game, Lexicon, Rules, family_friendly
from engine.ruzzle.languages import capitals
from engine.ruzzle.words.player import Ruling, read_rulings, with_rulings
from engine.store import Store


@dataclass(frozen=True)
class Setup:
    source: str  # a bundled list's name, or a file's path
    lexicon: Lexicon
    rules: Rules
    size: tuple[int, int]
    family: bool = True  # whether practice leaves out slurs and obscenities
    dice: str | None = None  # a name in DICE; without one, letters are dealt by their frequency
    rulings: Mapping[str, Ruling] = field(default_factory=dict, hash=False)  # `lexicon` follows them
    original: Lexicon | None = None  # the list before the rulings

    def ruled(self, store: Store) -> Self:
        """With the words that the player has allowed and blocked by now."""
        original, rulings = self.original or self.lexicon, read_rulings(store, self.source)
        return replace(self, lexicon=with_rulings(original, rulings), rulings=rulings, original=original)

    @cached_property
    def practice_lexicon(self) -> Lexicon:
        """The list for timed rounds. The first use takes a moment, so make it in the background."""
        if not self.family:
            return self.lexicon
        return with_rulings(family_friendly(self.original or self.lexicon), self.rulings)

    @property
    def has_points(self) -> bool:
        """True too where only some tiles lack a value, as Ñ does in Spanish."""
        return self.rules.game is Game.BOGGLE or any(map(self.rules.tile_value, self.lexicon.alphabet))

    @property
    def dice_caveat(self) -> str:
        """Why a best board may not be one that the dice can roll, if there are dice."""
        return "Searches and proofs ignore the dice: any tile may take any one letter." if self.dice else ""

    def caveat(self, board: Board) -> str:
        """What is not known about this board's points, if anything."""
        if not self.has_points:
            return f"{LANGUAGES[self.rules.language]} tile values are unknown: no points."
        if unknown := self.rules.unvalued(board.letters):
            return f"Unknown tile value, counted as 0: {' '.join(capitals(unknown, self.rules.language))}"
        return ""
