"""A line of moves kept with a level, and which such lines are its solutions."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import Self

from engine.sokoban.kernels.core.replay import replay
from engine.sokoban.lurd import MAX_MOVES, RunLengthError, expand

SHORTEST_BARE_SOLUTION = 8  # fewer untitled letters may be a word, such as "dull"
_SOLUTION = re.compile(r"(?:best |optimi[sz]ed |solver )?solutions?\b", re.I)
_PLAIN = re.compile(r"[lurdLURD]*+")
_SAVED_GAME = re.compile(r"save ?d? ?game", re.I)
_WALLS_AND_BOXES = bytes.maketrans(b"*.@+", b"$   ")
_WALLS_AND_GOALS_AS_BOXES = bytes.maketrans(b"*.+$@", b"$$$  ")


@dataclass(frozen=True)
class Snapshot:
    """Plain LURD; a reverse snapshot starts with its jumps in brackets. `*` stood before `moves[current]`."""

    moves: str
    _: KW_ONLY
    title: str = ""
    notes: str = ""
    current: int | None = None
    _spelling: str = field(default="", init=False, compare=False, repr=False)

    @classmethod
    def from_text(cls, text: str, *, title: str = "", notes: str = "") -> Self:
        """From moves as a file spells them. Run lengths that cannot be read stay as they are."""
        if text.isascii() and text.encode().isalpha():  # as most are; bytes are tested fastest
            return cls(text, title=title, notes=notes)
        text = "".join(text.split())
        try:
            marked = expand(text, MAX_MOVES)[0]
        except (RunLengthError, UnicodeError):
            marked = text
        current = marked.find("*")
        snapshot = cls(
            marked.replace("*", ""), title=title, notes=notes, current=None if current < 0 else current
        )
        if marked != text:
            object.__setattr__(snapshot, "_spelling", text)
        return snapshot

    @property
    def reverse(self) -> bool:
        return self.moves.startswith("[")

    @property
    def text(self) -> str:
        """The moves for a file: with `*`, and with the run lengths that they were read with."""
        if self._spelling or self.current is None:
            return self._spelling or self.moves
        return f"{self.moves[: self.current]}*{self.moves[self.current :]}"

    @property
    def spelling(self) -> str:
        """The moves as `Level.solutions` gives them."""
        return self.moves if "*" in self._spelling else self._spelling or self.moves


def is_solution(rows: Sequence[str], snapshot: Snapshot) -> bool:
    moves = snapshot.moves
    if snapshot.reverse:
        return False
    if _SOLUTION.match(snapshot.title):
        return True
    if not moves or (snapshot.current not in (None, len(moves)) and _SAVED_GAME.match(snapshot.title)):
        return False
    legal, wins = try_moves(rows, moves)
    if legal:
        return wins
    # No program saves an illegal move, so this is a solution that was pasted wrong.
    bare = not snapshot.title and snapshot.current is None and len(moves) >= SHORTEST_BARE_SOLUTION
    return bare or bool(_SOLUTION.search(snapshot.title))


def try_moves(rows: Sequence[str], moves: str) -> tuple[bool, bool]:
    """Whether every move is legal, and whether they end with every box on a goal. Any board will do."""
    start, solved, width, player = _cells(tuple(rows))
    if player < 0 or not _PLAIN.fullmatch(moves):
        return False, False
    board = bytearray(start)
    played, _ = replay(board, width, player, moves)
    return len(played) == len(moves), board == solved


@lru_cache(maxsize=1)  # a level's snapshots come one after another
def _cells(rows: tuple[str, ...]) -> tuple[bytes, bytes, int, int]:
    """The walled board at the start and once solved, its width, and the player's cell."""
    width = max(map(len, rows), default=0) + 1
    board = "".join(["#" * width, *(row.ljust(width - 1) + "#" for row in rows), "#" * width]).encode()
    player = max(board.find(b"@"), board.find(b"+"))
    return board.translate(_WALLS_AND_BOXES), board.translate(_WALLS_AND_GOALS_AS_BOXES), width, player
