"""`puzzletui sokoban picture`"""

from contextlib import closing
from pathlib import Path

import click

from engine.errors import FileError
from engine.sokoban import LevelError, MovesError, Replay, verify
from engine.sokoban.lurd import read_moves
from engine.storage.outputs import write_output
from engine.text import printable
from tui.cli.completion import complete_file
from tui.cli.output import Exit, json_option, overwrite_option, print_json
from tui.cli.sokoban.options import encoding_option, level_and_moves, output_option, source_argument
from tui.cli.sokoban.sources import ChosenLevel, exit_status, refuse_source_as_output
from tui.wording.sokoban import size_text


@click.command()
@source_argument
@click.option("--level", "selection", metavar="N", help="The level, from 1, if the source has several.")
@click.argument("moves", required=False, shell_complete=complete_file)
@output_option("Its suffix names the format: .png or .gif.", metavar="FILE", required=True)
@click.option("--marks", is_flag=True, help="Mark dead squares, and frozen and stuck boxes.")
@click.option("--assignment", is_flag=True, help="Give each box the letter of its goal.")
@click.option("--light", is_flag=True, help="Use the light theme, which suits paper.")
@overwrite_option
@encoding_option
@json_option
def picture(
    source: str,
    selection: str | None,
    moves: str | None,
    output: Path,
    marks: bool,
    assignment: bool,
    light: bool,
    overwrite: bool,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Write a PNG of the position after MOVES, or a GIF that plays them.

    MOVES is LURD text, a file that holds it, or - for standard input. Without it, the PNG shows the start,
    and the GIF the known solution with the fewest moves. A GIF plays at most 10,000 moves.
    """
    from tui.sokoban.pictures.files import gif, png  # listing the commands needs no Pillow
    from tui.sokoban.pictures.scenes import Style

    if output.suffix.lower() not in (".png", ".gif"):
        raise FileError(f"--output: {output} must end in .png or .gif")
    refuse_source_as_output([source], output)
    read, chosen, text = level_and_moves(source, selection, moves or "", encoding)
    level, animated = chosen.level, output.suffix.lower() == ".gif"
    if level.problems:
        raise LevelError(chosen.complaint)
    replay = _legal(chosen, _best_known(chosen) if animated and moves is None else text)
    style, played = Style(not light, marks, assignment), replay.solution
    if animated and moves is not None and not played:
        raise MovesError("MOVES is empty, so a GIF has nothing to play")
    data = gif(level, played, style) if animated else png(level, replay.position, style, played[-1:])
    write_output(output, data, overwrite=overwrite)
    if as_json:
        counts = {"pushes": replay.pushes, "moves": replay.moves, "solved": replay.valid}
        print_json({**chosen.keys, "output": str(output), "bytes": len(data), **counts})
    else:
        size = size_text(replay.pushes, replay.moves)
        shown = "the start" if not played else size if animated else f"the position after {size}"
        print(printable(f"Wrote {output}: {shown}."))
    return exit_status(read, Exit.DONE)


def _legal(chosen: ChosenLevel, moves: str) -> Replay:
    """They need not solve the level."""
    letters = read_moves(moves)
    replay = verify(chosen.level, letters)
    if replay.moves < len(letters):
        raise MovesError(f"{chosen.place}: {replay.problem}")
    return replay


def _best_known(chosen: ChosenLevel) -> str:
    from engine.sokoban.library.records.sharing import shortest_solutions  # given moves need no store
    from engine.store import Store

    with closing(Store()) as store:
        solutions = shortest_solutions(store, chosen.level)
    if not solutions:
        raise LevelError(
            f"{chosen.place} has no known solution; give the MOVES, or use a file from solve --output"
        )
    return solutions[0].checked.moves
