"""`puzzletui ruzzle score`"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from engine.jobs import Limits, ThreadPool
from engine.ruzzle import (
    Board,
    BoardError,
    Game,
    Lexicon,
    Objective,
    Rules,
    RulesError,
    parse_board,
    score_boards,
    write_board,
)
from engine.ruzzle.notation.board_file import Line, board_texts, lines_of
from engine.ruzzle.notation.bonus_layout import split_layout
from engine.ruzzle.notation.plain_lines import Block, PlainLines
from engine.storage.files import MEGABYTE, read_file, read_standard_input
from engine.text import decode
from tui.cli.completion import complete_file
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.running import jobs_option
from tui.cli.ruzzle.display import tell_folded
from tui.cli.ruzzle.options import objective_option, require_values, rules_options

_MAX_BYTES = 128 * MEGABYTE
_BATCH = 20_000  # lines between outputs, so that Ctrl-C keeps what was scored


@click.command()
@click.argument("file", shell_complete=complete_file)
@rules_options
@objective_option
@jobs_option
@json_option
def score(
    file: str, lexicon: Lexicon, rules: Rules, objective: Objective, jobs: int | None, as_json: bool
) -> int:
    """Print the value of each board in a file.

    FILE has one board a line, or grids with blank lines between; - is standard input.
    """
    if objective is Objective.POINTS and rules.unvalued(lexicon.alphabet) == lexicon.alphabet:
        require_values(rules, lexicon.alphabet)
    name = "standard input" if file == "-" else file
    read = read_standard_input if file == "-" else partial(read_file, Path(file))
    plain = PlainLines(decode(read(_MAX_BYTES), name), lexicon, rules, objective)
    entries = list(board_texts(plain, rules))
    tell_folded(" ".join(line for _, line in lines_of(entries) if not line.isascii()), rules)
    status, threads = Exit.DONE, Limits(threads=jobs).thread_count
    values_of = partial(score_boards, lexicon=lexicon, rules=rules, objective=objective, threads=jobs)
    with ThreadPool(threads) as pool:
        share_out = pool.map if threads > 1 else map
        for batch in _batches(entries, _BATCH):
            lines = lines_of(batch)
            boards = dict(_boards(lines, name, rules, objective))
            if len(boards) < len(lines):
                status = Exit.BAD_INPUT
            # Scoring no boards would still copy the trie.
            scored = dict(zip(boards, values_of(boards.values()), strict=True)) if boards else {}
            blocks = [entry for entry in batch if isinstance(entry, Block)]
            reports = share_out(partial(plain.report, as_json=as_json), blocks)
            for entry in batch:
                if isinstance(entry, Block):
                    print(next(reports), end="", flush=as_json)
                elif entry in scored:
                    _print_board(entry[1], boards[entry], scored[entry], as_json=as_json)
    return status


def _batches(entries: list[Line | Block], lines: int) -> Iterator[list[Line | Block]]:
    start = count = 0
    for end, entry in enumerate(entries, 1):
        count += entry.lines if isinstance(entry, Block) else 1
        if count >= lines or end == len(entries):
            yield entries[start:end]
            start, count = end, 0


def _boards(lines: list[Line], name: str, rules: Rules, objective: Objective) -> Iterator[tuple[Line, Board]]:
    """Complains of each line that it leaves out."""
    bonuses_count = objective is Objective.POINTS and rules.game is Game.RUZZLE
    for number, line in lines:
        try:
            board = parse_board(
                line if bonuses_count or "\n" not in line else split_layout(line)[0], rules=rules
            )
            if objective is Objective.POINTS:
                require_values(rules, board.letters)
            yield (number, line), board
        except (BoardError, RulesError) as error:
            complain(f"{name}, line {number}: {error}")


def _print_board(line: str, board: Board, value: int, *, as_json: bool) -> None:
    if as_json:
        print_json({"board": str(board), "value": value})
    else:
        print(line if line.isalpha() else write_board(board), value)  # one field, with no spaces
