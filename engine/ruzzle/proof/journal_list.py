"""What a journal's header tells of its word list: enough to know the list when it is met."""

from dataclasses import dataclass
from pathlib import Path

from engine.errors import PuzzleError
from engine.ruzzle.proof.journal_format import read_header
from engine.ruzzle.words.lexicon import Lexicon

_LONGEST_HEADER = 1 << 20


@dataclass(frozen=True)
class WantedList:
    fingerprint: str
    letters: set[str]
    locked: str  # a large alphabet is narrowed around these tiles

    def fits(self, lexicon: Lexicon) -> bool:
        return lexicon.narrowed(self.locked).fingerprint == self.fingerprint


def wanted_list(journal: Path) -> WantedList | None:
    """What is wrong with the file is for the journal's reader to say."""
    try:
        if not journal.is_file():  # a pipe can be read only once
            return None
        with journal.open("rb") as file:
            header = read_header(journal, file.readline(_LONGEST_HEADER).partition(b"\r")[0].rstrip())
        question = header["question"]
        groups = [question["set of excluded letters"], *header["buckets"]]
        locked = "".join(tile for _, tile in question["set of locked tiles"])
        return WantedList(question["word list"], set("".join(map("".join, groups))), locked)
    except (OSError, PuzzleError, KeyError, TypeError, ValueError):
        return None
