"""`puzzletui sokoban verify`"""

from pathlib import Path

import click

from engine import sokoban
from engine.sokoban import LevelError, MovesError, Replay, Snapshot
from engine.text import plural, printable
from tui.cli.completion import complete_file
from tui.cli.output import Exit, json_option, print_json
from tui.cli.sokoban.certificates import verify_certificate
from tui.cli.sokoban.options import encoding_option, level_and_moves, selection_option, source_argument
from tui.cli.sokoban.sources import ChosenLevel, choose, choose_one, exit_status, read_sources
from tui.wording.sokoban import size_text


@click.command()
@source_argument
@selection_option
@click.argument("moves", required=False, shell_complete=complete_file)
@click.option(
    "--certificate",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.json",
    help="Check this proof of the fewest pushes.",
)
@encoding_option
@json_option
def verify(
    source: str,
    selection: str | None,
    moves: str | None,
    certificate: Path | None,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Check a solution, or every solution in the source.

    MOVES is LURD text, a file that holds it, or - for standard input.
    """
    if certificate and moves is not None:
        raise click.UsageError("a certificate holds its own solution; leave out the MOVES")
    if certificate:
        chosen = choose_one(read_sources([source], encoding), source, selection)
        return verify_certificate(certificate, chosen, as_json)
    if moves is None:
        return _verify_all(source, selection, encoding, as_json)
    _, chosen, moves = level_and_moves(source, selection, moves, encoding)
    replay = sokoban.verify(chosen.level, moves)
    if as_json:
        print_json(_record(replay))
    else:
        print(_verdict(replay))
    return Exit.DONE if replay.valid else Exit.NO


def _verify_all(source: str, selection: str | None, encoding: str | None, as_json: bool) -> Exit:
    read = read_sources([source], encoding)
    levels = choose(read, selection)
    checked = valid = bare = 0
    for chosen in levels:
        solutions = list(filter(chosen.level.is_solution, chosen.level.snapshots))
        bare += not solutions
        for number, solution in enumerate(solutions, 1):
            replay = _replay(chosen, solution)
            checked += 1
            valid += replay.valid
            if as_json:
                names = {"solution_number": number, "solution_title": solution.title}
                print_json({**chosen.keys, **names, **_record(replay)})
            else:
                title = f" ({solution.title})" if solution.title not in ("", "Solution") else ""
                print(printable(f"{chosen.heading(read)}, solution {number}{title}: {_verdict(replay)}"))
    if not checked:
        where = "" if selection is None else f" for level {selection}"
        raise LevelError(f"{source} holds no solution{where}; give the MOVES to check")
    if not as_json:
        without = f"; {plural(bare, 'level')} with none" if bare else ""
        print(f"\n{valid:,} of {plural(checked, 'solution')} valid{without}.")
    return exit_status(read, Exit.DONE if valid == checked else Exit.NO)


def _replay(chosen: ChosenLevel, solution: Snapshot) -> Replay:
    try:
        return sokoban.verify(chosen.level, solution.moves)
    except (LevelError, MovesError) as error:
        return Replay("", chosen.level.start, str(error))


def _record(replay: Replay) -> dict[str, object]:
    return {"valid": replay.valid, "pushes": replay.pushes, "moves": replay.moves, "problem": replay.problem}


def _verdict(replay: Replay) -> str:
    if replay.valid:
        return f"Valid: {size_text(replay.pushes, replay.moves)}."
    return f"Not a solution: {replay.problem}."
