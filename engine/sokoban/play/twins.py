"""Twins: levels that are the same but for a turn, a mirroring, decoration or the player's place in reach."""

from hashlib import sha256

from engine.sokoban.grid import Square
from engine.sokoban.kernels.library.twins import BareBoard
from engine.sokoban.level import Level
from engine.sokoban.lurd import MovesError
from engine.sokoban.play.moves import with_new_start
from engine.sokoban.play.symmetry import SYMMETRIES, Symmetry, cropped
from engine.sokoban.rules import require_solution, verify

KEY_VERSION = 1  # keys are stored: raise it if any level's key changes
_KEY_DIGITS = 32
_WITHOUT_PLAYER = str.maketrans("@+", " .")


def twin_key(level: Level) -> str:
    """A short text that is equal for twins, and for no other levels.

    In a level that cannot be played nothing counts as decoration, so its twins are its own drawing, turned,
    mirrored or padded.
    """
    if level.problems:
        drawing = min(symmetry.rows(cropped(level.rows)) for symmetry in SYMMETRIES)
        text = "\n".join(["unplayable", *level.faults, *drawing]).encode(errors="replace")
    else:
        text = _least_text(level)
    return f"{KEY_VERSION}:{sha256(text).hexdigest()[:_KEY_DIGITS]}"


def plain_twin(level: Level) -> Level:
    """The one drawing that stands for a playable level and all its twins."""
    text = _least_text(level).decode()
    start = min(at for at in map(text.find, "@+") if at >= 0) + 1
    rows = (text[:start] + text[start:].translate(_WITHOUT_PLAYER)).splitlines()
    wall = "#" * (len(rows[0]) + 2)
    return Level((wall, *(f"#{row}#" for row in rows), wall))


def carry_over(moves: str, level: Level, twin: Level) -> str | None:
    """A solution of `level` as one of `twin`, replayed there. None if it is no solution, or they differ.

    The walk to the first push is made anew if the player starts elsewhere.
    """
    if level.problems or twin.problems:
        return None
    try:
        replay = require_solution(level, moves)
    except MovesError:
        return None
    starts = _matching_starts(level, twin)
    if same_start := [symmetry for symmetry, start in starts.items() if start == twin.start.player]:
        carried = same_start[0].moves(replay.solution)
    elif starts:  # a symmetric level matches in several ways
        ways = (
            with_new_start(twin, symmetry.moves(replay.solution), start, twin.start)
            for symmetry, start in starts.items()
        )
        carried = min(ways, key=len)
    else:
        return None
    return carried if verify(twin, carried).valid else None


def starts_alike(level: Level, twin: Level) -> bool:
    """Whether a solution of one takes just as many moves on the other."""
    return (
        not (level.problems or twin.problems) and twin.start.player in _matching_starts(level, twin).values()
    )


def _matching_starts(level: Level, twin: Level) -> dict[Symmetry, Square]:
    """Each symmetry that makes the level into the twin, with the square to which it takes the player."""
    source, target = _bare_board(level), _bare_board(twin)
    assert level.start.player is not None
    player = level.start.player[0] - source.top, level.start.player[1] - source.left
    wanted, starts = target.text(*Symmetry()), {}
    for symmetry in SYMMETRIES:
        if source.text(*symmetry) == wanted:
            row, column = symmetry.square(player, source.height, source.width)
            starts[symmetry] = row + target.top, column + target.left
    return starts


def _least_text(level: Level) -> bytes:
    board = _bare_board(level)
    return bytes(min([board.text(*symmetry) for symmetry in SYMMETRIES]))


def _bare_board(level: Level) -> BareBoard:
    width = level.width
    return BareBoard("".join([row.ljust(width) for row in level.rows]).encode(), level.height, width)
