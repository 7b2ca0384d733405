"""The arguments that the Sokoban commands share."""

import re

import click

from engine.sokoban import Collection, Level, LevelError

source_argument = click.argument("source", type=click.Path(allow_dash=True, readable=False))
selection_option = click.option(
    "--level", "selection", metavar="SEL", help="Levels, counted from 1: 7, 1-20 or 1,4,9.  [default: all]"
)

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
