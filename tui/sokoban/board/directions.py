"""The commands that step, turn and mirror, which are the same on every grid."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.sokoban.play.symmetry import CLOCKWISE, IDENTITY, MIRRORED, UPSIDE_DOWN, Symmetry
from tui.commands import Command

STEPS = {"l": (0, -1), "d": (1, 0), "u": (-1, 0), "r": (0, 1)}
_KEYS = {"l": ("left", "h"), "d": ("down", "j"), "u": ("up", "k"), "r": ("right", "l")}
_HALF_TURN = CLOCKWISE.then(CLOCKWISE)
_TURNS = {CLOCKWISE: "turned right", _HALF_TURN: "turned round", CLOCKWISE.inverse: "turned left"}
_WORDS = {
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
    for way, (arrow, letter) in _KEYS.items():
        keys = f"shift+{arrow} {letter.upper()}" if shifted else f"{arrow} {letter}"
        label = "shift+←↓↑→" if shifted else "←↓↑→ hjkl"
        yield Command(name, keys, sentence, partial(run, way), key_label=label)


def turn_commands(what: str, run: Callable[[Symmetry], object], *, footer: int = 0) -> Iterator[Command]:
    """`footer` is for the first of them."""
    yield Command("Turn", ")", f"Turn the {what} right", partial(run, CLOCKWISE), footer=footer)
    yield Command("Turn left", "(", f"Turn the {what} left", partial(run, CLOCKWISE.inverse))
    yield Command("Mirror", "|", f"Mirror the {what}, left to right", partial(run, MIRRORED))
    yield Command("Flip", "_", f"Flip the {what}, top to bottom", partial(run, UPSIDE_DOWN))


def turn_text(symmetry: Symmetry) -> str:
    return _WORDS[symmetry]
