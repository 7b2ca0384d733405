"""The arguments that the Sokoban commands share."""

import os
import re
from collections.abc import Callable
from pathlib import Path

import click

from engine.sokoban import DEFAULT_MEMORY_MB, Metric, MovesError
from engine.sokoban.formats.sources import SourceFiles
from engine.storage.files import MEGABYTE, read_file, read_standard_input
from engine.text import decode
from tui.cli.completion import complete_source
from tui.cli.output import Command
from tui.cli.sokoban.sources import ChosenLevel, choose_one, read_sources

source_argument = click.argument("source", shell_complete=complete_source)
sources_argument = click.argument(
    "sources", nargs=-1, required=True, metavar="SOURCE ...", shell_complete=complete_source
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of level files that are not Unicode, such as gbk.  [default: guessed]"
)
selection_option = click.option(
    "--level",
    "selection",
    metavar="SEL",
    help="Levels, from 1 in each file: 7, 1-20, 154- or 1,4,9.  [default: all]",
)
memory_option = click.option(
    "--memory",
    type=click.IntRange(1, 1 << 30),
    default=DEFAULT_MEMORY_MB,
    metavar="MB",
    help=f"Memory for all searches together.  [default: {DEFAULT_MEMORY_MB}]",
)

METRICS = click.Choice(list(map(str, Metric)))

_MAX_MOVES_BYTES = 16 * MEGABYTE
_PLAIN_MOVES = re.compile(r"[lurdLURD\s]*")


def output_option(
    sentence: str, *, metavar: str = "FILE.sok", required: bool = False
) -> Callable[[Command], Command]:
    kind = click.Path(dir_okay=False, readable=False, path_type=Path)
    return click.option("--output", type=kind, metavar=metavar, required=required, help=sentence)


def level_and_moves(
    source: str, selection: str | None, moves: str, encoding: str | None
) -> tuple[SourceFiles, ChosenLevel, str]:
    """MOVES is LURD text, a file that holds it, or `-`. Plain letters win over a file of that name."""
    if source == moves == "-":
        raise MovesError("the level and the moves cannot both come from standard input")
    read = read_sources([source], encoding)
    chosen = choose_one(read, source, selection)
    if moves == "-":
        moves = decode(read_standard_input(_MAX_MOVES_BYTES), "stdin")
    elif not _PLAIN_MOVES.fullmatch(moves) and (os.path.lexists(moves) or {".", os.sep} & set(moves)):
        moves = decode(read_file(Path(moves), _MAX_MOVES_BYTES), moves)
    return read, chosen, moves
