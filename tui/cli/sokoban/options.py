"""The arguments that the Sokoban commands share."""

import os
import re
from pathlib import Path

import click

from engine.files import MEGABYTE, read_file, read_standard_input
from engine.sokoban import DEFAULT_MEMORY_MB, Collection, Level, LevelError, MovesError, load_collection
from engine.text import decode
from tui.cli.completion import complete_file, complete_source

source_argument = click.argument("source", shell_complete=complete_source)
selection_option = click.option(
    "--level", "selection", metavar="SEL", help="Levels, counted from 1: 7, 1-20 or 1,4,9.  [default: all]"
)
level_option = click.option(
    "--level", "number", type=int, metavar="N", help="The level, counted from 1. Needed if there are several."
)
moves_argument = click.argument("moves", shell_complete=complete_file)
memory_option = click.option(
    "--memory",
    type=click.IntRange(1, 1 << 30),
    default=DEFAULT_MEMORY_MB,
    metavar="MB",
    help=f"Memory for all searches together.  [default: {DEFAULT_MEMORY_MB}]",
)

_MAX_MOVES_BYTES = 16 * MEGABYTE
_PLAIN_MOVES = re.compile(r"[lurdLURD\s]*")
_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?")


def select(collection: Collection, selection: str | None) -> dict[int, Level]:
    """The chosen levels by number, in the order given."""
    if selection is None:
        return dict(enumerate(collection.levels, 1))
    chosen: dict[int, Level] = {}
    for part in selection.split(","):
        match = _RANGE.fullmatch(part)
        if not match:
            raise LevelError(f"--level: {part!r} is not a level; write 7, 1-20 or 1,4,9")
        first, last = int(match[1]), int(match[2] or match[1])
        if last < first:
            raise LevelError(f"--level: the range {first}-{last} runs backwards")
        chosen |= {number: collection.level(number) for number in range(first, last + 1)}
    return chosen


def level_and_moves(source: str, number: int | None, moves: str) -> tuple[int, Level, str]:
    """MOVES is LURD text, a file that holds it, or `-`. Plain letters win over a file of that name."""
    if source == moves == "-":
        raise MovesError("the level and the moves cannot both come from standard input")
    collection = load_collection(source)
    if number is None and len(collection.levels) > 1:
        raise LevelError(f"{source} has {len(collection.levels)} levels: choose one with --level")
    number = 1 if number is None else number
    level = collection.level(number)
    if moves == "-":
        moves = decode(read_standard_input(_MAX_MOVES_BYTES))
    elif not _PLAIN_MOVES.fullmatch(moves) and (os.path.lexists(moves) or {".", os.sep} & set(moves)):
        moves = decode(read_file(Path(moves), _MAX_MOVES_BYTES))
    return number, level, moves
