"""The commands that step, turn and mirror, which are the same on every grid."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.sokoban import Level, Square
from engine.sokoban.play.symmetry import CLOCKWISE, IDENTITY, MIRRORED, UPSIDE_DOWN, Symmetry
from engine.sokoban.rules import neighbour
from tui.commands import Command, Topic

_LEAP = 5
STEPS = {"l": (0, -1), "d": (1, 0), "u": (-1, 0), "r": (0, 1)}
_KEYS = {"l": ("left", "h"), "d": ("down", "j"), "u": ("up", "k"), "r": ("right", "l")}
_HALF_TURN = CLOCKWISE.then(CLOCKWISE)
_TURNS = {CLOCKWISE: "turned right", _HALF_TURN: "turned round", CLOCKWISE.inverse: "turned left"}
TURN_WORDS = {
    **{turn.then(MIRRORED): f"{words}, mirrored" for turn, words in _TURNS.items()},
    **_TURNS,
    IDENTITY: "",
    MIRRORED: "mirrored",
    UPSIDE_DOWN: "flipped",
}


def direction_commands(
    name: str, sentence: str, run: Callable[[str], object], *, shifted: bool = False
) -> Iterator[Command]:
    """On the arrows and hjkl. `run` gets a LURD letter."""
    topic = Topic.MORE if shifted else Topic.ACTIONS
    for way, (arrow, letter) in _KEYS.items():
        keys = f"shift+{arrow} {letter.upper()}" if shifted else f"{arrow} {letter}"
        label = "shift+←↓↑→" if shifted else "←↓↑→ hjkl"
        yield Command(name, keys, sentence, partial(run, way), key_label=label, topic=topic)


def cursor_commands(move: Callable[[str, int], object]) -> Iterator[Command]:
    """`move` gets a LURD letter and a distance."""
    yield from direction_commands("Cursor", "Move the cursor", lambda way: move(way, 1))
    leap = f"Move the cursor by {_LEAP} squares"
    yield from direction_commands("Leap", leap, lambda way: move(way, _LEAP), shifted=True)


def cursor_after(level: Level, cursor: Square, way: str, distance: int) -> Square:
    """It stops at the level's edge."""
    row, column = neighbour(cursor, way, distance)
    return min(max(row, 0), level.height - 1), min(max(column, 0), level.width - 1)


def turn_commands(what: str, run: Callable[[Symmetry], object], *, footer: int = 0) -> Iterator[Command]:
    """`footer` is for the first of them."""
    turn = f"Turn or mirror the {what}"
    yield Command(
        "Rotate", ")", f"Turn the {what} right", partial(run, CLOCKWISE), footer=footer, family=turn
    )
    yield Command("Turn left", "(", f"Turn the {what} left", partial(run, CLOCKWISE.inverse), family=turn)
    yield Command("Mirror", "|", f"Mirror the {what}, left to right", partial(run, MIRRORED), family=turn)
    yield Command("Flip", "_", f"Flip the {what}, top to bottom", partial(run, UPSIDE_DOWN), family=turn)
