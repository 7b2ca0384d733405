"""The commands that turn and mirror, which are the same for the view, a drawing and a block."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.sokoban.play.symmetry import CLOCKWISE, IDENTITY, MIRRORED, UPSIDE_DOWN, Symmetry
from tui.commands import Command

_HALF_TURN = CLOCKWISE.then(CLOCKWISE)
_TURNS = {CLOCKWISE: "turned right", _HALF_TURN: "turned round", CLOCKWISE.inverse: "turned left"}
_WORDS = {
    **{turn.then(MIRRORED): f"{words}, mirrored" for turn, words in _TURNS.items()},
    **_TURNS,
    IDENTITY: "",
    MIRRORED: "mirrored",
    UPSIDE_DOWN: "flipped",
}


def turn_commands(what: str, run: Callable[[Symmetry], object], *, footer: int = 0) -> Iterator[Command]:
    """`footer` is for the first of them."""
    yield Command("Turn", ")", f"Turn the {what} right", partial(run, CLOCKWISE), footer=footer)
    yield Command("Turn left", "(", f"Turn the {what} left", partial(run, CLOCKWISE.inverse))
    yield Command("Mirror", "|", f"Mirror the {what}, left to right", partial(run, MIRRORED))
    yield Command("Flip", "_", f"Flip the {what}, top to bottom", partial(run, UPSIDE_DOWN))


def turn_text(symmetry: Symmetry) -> str:
    return _WORDS[symmetry]
