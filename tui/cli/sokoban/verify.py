"""`puzzletui sokoban verify`"""

import click

from engine import sokoban
from tui.cli.output import Exit, json_option, print_json
from tui.cli.sokoban.options import level_and_moves, level_option, moves_argument, source_argument
from tui.sokoban_wording import size_text


@click.command()
@source_argument
@level_option
@moves_argument
@json_option
def verify(source: str, number: int | None, moves: str, as_json: bool) -> Exit:
    """Check a solution. MOVES is LURD text, a file that holds it, or - for standard input."""
    _, level, moves = level_and_moves(source, number, moves)
    replay = sokoban.verify(level, moves)
    if as_json:
        print_json(
            {"valid": replay.valid, "pushes": replay.pushes, "moves": replay.moves, "problem": replay.problem}
        )
    elif replay.valid:
        print(f"Valid: {size_text(replay.pushes, replay.moves)}.")
    else:
        print(f"Not a solution: {replay.problem}.")
    return Exit.DONE if replay.valid else Exit.NO
