"""The options that say which boards to search: their size, locked tiles and excluded letters."""

import click

from engine.ruzzle import Board, Constraints, Rules, parse_locks, parse_size
from tui.cli.output import Command
from tui.cli.ruzzle.display import tell_folded


def space_options(command: Command) -> Command:
    options = [
        click.option("--size", metavar="RxC", help="Rows x columns.  [default: 4x4]"),
        click.option(
            "--lock",
            metavar="BOARD",
            help="Fixed tiles, with . for a free one and # for a blocked cell: s../.e./..#",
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
