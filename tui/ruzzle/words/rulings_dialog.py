"""The dialog that allows or blocks a typed word, and lists the rulings so far to take one back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.ruzzle import Lexicon, WordListError
from engine.ruzzle.languages import capitals
from engine.ruzzle.words.lexicon import playable_tiles
from engine.ruzzle.words.player import Ruling
from engine.text import printable
from tui.widgets.picker import Choice, Picker


class Change(NamedTuple):
    word: str
    ruling: Ruling | None  # None leaves the word to the list again

    def describe(self, language: str) -> str:
        word = printable(capitals(self.word, language))
        return f"{word} is {self.ruling}." if self.ruling else f"{word} is left to the list again."


class RulingsDialog(Picker[Change]):
    HELP = """My words

    Type a word to allow it, or to block it if it counts now. Enter on a word that you have allowed or
    blocked takes that back. Each word list has its own."""

    def __init__(self, lexicon: Lexicon, rulings: Mapping[str, Ruling], refused: Sequence[str] = ()) -> None:
        """`lexicon` is the list as it is played. `refused` are words to offer first."""
        self._lexicon, self._rulings = lexicon, rulings
        offers = [self._offer(word, Ruling.ALLOWED, "refused") for word in refused if word not in rulings]
        made = [
            Choice(Change(word, None), capitals(word, lexicon.language), f"{ruling} · enter takes it back")
            for word, ruling in reversed(list(rulings.items()))
        ]
        super().__init__(f"My words in {lexicon.name}", offers + made, placeholder="A word to allow or block")
        self._list.empty_text = "Type a word, in letters alone."

    def matching(self, typed: str) -> Sequence[Choice[Change]]:
        try:
            word = playable_tiles(typed, self._lexicon)
        except WordListError:
            return super().matching(typed)
        holding = [choice for choice in self._choices if word in choice.value.word]
        if any(choice.value.word == word for choice in holding):
            return sorted(holding, key=lambda choice: choice.value.word != word)
        if word in self._lexicon:
            return [self._offer(word, Ruling.BLOCKED, "it counts now"), *holding]
        return [self._offer(word, Ruling.ALLOWED, "it does not count now"), *holding]

    def _offer(self, word: str, ruling: Ruling, detail: str) -> Choice[Change]:
        verb = "Allow" if ruling is Ruling.ALLOWED else "Block"
        return Choice(Change(word, ruling), f"{verb} {capitals(word, self._lexicon.language)}", detail)
