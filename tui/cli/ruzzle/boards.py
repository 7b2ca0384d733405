"""Reads the boards that arguments give: one board, or the size, locks and letters of those to search."""

import shlex
from dataclasses import replace

import click

from engine.ruzzle import (
    Board,
    BoardError,
    Constraints,
    Game,
    Rules,
    family_notice,
    parse_board,
    parse_locks,
    parse_size,
    write_board,
)
from engine.ruzzle.board import Size
from engine.ruzzle.languages import capitals
from engine.ruzzle.sharing.share_text import SharedBoard, has_share_text, read_share_text
from engine.ruzzle.words.catalog import shared_list
from engine.ruzzle.words.choice import ListChoice
from tui.cli.output import complain
from tui.cli.ruzzle.display import list_arguments, rules_arguments, tell_folded
from tui.cli.ruzzle.options import Command


def read_board(text: str, rules: Rules, size: Size = (4, 4)) -> Board:
    """A shared board has rules of its own, so it is refused with the arguments that would give them."""
    if has_share_text(text):
        raise BoardError(
            f"that is a shared board: `puzzletui TEXT` plays it. {_advice(read_share_text(text))}"
        )
    board = parse_board(text, rules=rules, size=size)
    tell_folded(text, rules)
    if board.bonus and rules.game is Game.BOGGLE:
        complain("Boggle has no bonus tiles, so the board's digits are passed over")
        return replace(board, bonus={})
    return board


def _advice(shared: SharedBoard) -> str:
    """How to get the words and points that practice gives."""
    from tui.cli.ruzzle.stored import app_store  # the store is slow to import

    rules = shared.rules
    with app_store() as store:
        found = shared_list(shared.word_list, store)
    arguments = [write_board(shared.board, shared.bonus), *rules_arguments(rules)]
    arguments += list_arguments(ListChoice(found.name if found else shared.word_list, rules.language))
    if not family_notice(rules.language):
        arguments.append("--family" if shared.family else "--no-family")
    needs = "" if found else f"Its list, {shared.word_list}, is not installed, so --dict needs its path. "
    if rules.values:
        lines = ", ".join(f"{capitals(tile, rules.language)} {value}" for tile, value in rules.values.items())
        needs += f"Its tile values go in a file, one a line: {lines}. "
        arguments += ["--values", "FILE"]
    return f"{needs}Here, give {shlex.join(arguments)}"


def space_options(command: Command) -> Command:
    options = [
        click.option("--size", metavar="RxC", help="Rows x columns.  [default: 4x4]"),
        click.option(
            "--lock", metavar="BOARD", help="Fixed tiles, with a dot for each free one: s../.e./..."
        ),
        click.option("--exclude", default="", metavar="LETTERS", help="Letters that no free tile may have."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def read_space(
    size: str | None, lock: str | None, exclude: str, rules: Rules, *, start: Board | None = None
) -> tuple[tuple[int, int], Constraints]:
    lock_size, locked = (None, {}) if lock is None else parse_locks(lock, rules=rules)
    tell_folded(lock or "", rules)
    given = {
        "--start": start.size if start else None,
        "--lock": lock_size,
        "--size": None if size is None else parse_size(size),
    }
    sizes = {flag: shape for flag, shape in given.items() if shape}
    if len(set(sizes.values())) > 1:
        raise click.UsageError(
            ", but ".join(f"{flag} is {rows}x{columns}" for flag, (rows, columns) in sizes.items())
        )
    return next(iter(sizes.values()), (4, 4)), Constraints(locked=locked, excluded=exclude)
