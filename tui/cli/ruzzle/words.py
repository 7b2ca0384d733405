"""`puzzletui ruzzle words`"""

import re
import shutil
import textwrap
from collections.abc import Callable
from itertools import groupby

import click

from engine.ruzzle import Lexicon, Rules, Word, find_words, fold, parse_bonus
from engine.ruzzle.board import letters_on
from engine.ruzzle.languages import capitals
from engine.text import plural
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.ruzzle.boards import read_board
from tui.cli.ruzzle.display import describe_setting, print_board
from tui.cli.ruzzle.options import require_commonness, require_values, rules_options

_ORDERS: dict[str, Callable[[Word], int | str]] = {
    "length": lambda word: -len(word.text),
    "points": lambda word: -word.points,
    "alphabet": lambda word: word.text,
}


class _BoardCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A board whose top border is dashes would be taken for an option."""
        return super().parse_args(ctx, [f" {arg}" if re.match(r"-[-+ \r]*\n", arg) else arg for arg in args])


@click.command(cls=_BoardCommand)
@click.argument("rows", nargs=-1, required=True, metavar="BOARD")
@rules_options
@click.option("--bonus", metavar="LAYOUT", help='Bonus tiles, as in "TL - - DL/DW TW - -/- - - -/- - - -".')
@click.option(
    "--order", type=click.Choice(list(_ORDERS), case_sensitive=False), default="length", show_default=True
)
@click.option("--containing", default="", metavar="TEXT", help="Only the words with these letters in a row.")
@click.option("--common", is_flag=True, help="Only common words.")
@json_option
def words(
    rows: tuple[str, ...],
    lexicon: Lexicon,
    rules: Rules,
    bonus: str | None,
    order: str,
    containing: str,
    common: bool,
    as_json: bool,
) -> int:
    """List the words on a board, with their points.

    BOARD is 16, 25, 36, 49 or 64 letters, or rows joined by / or spaces. A digit after a letter is a bonus:
    1 DL, 2 TL, 3 DW, 4 TW. (th) is a two-letter tile, and a full stop is a blocked cell.
    """
    board = read_board(" ".join(rows), rules)
    layout = parse_bonus(bonus, board) if bonus else None
    if board.bonus and layout not in (None, board.bonus):
        raise click.UsageError("the board's digits and --bonus give different bonus tiles; use one of them")
    if common:
        require_commonness(lexicon)
    if order == "points":
        require_values(rules, board.letters, instead="another --order")
    if strays := sorted(set(letters_on(board.letters)) - set(lexicon.alphabet)):
        complain(f"no word in {lexicon.name} has {capitals(', '.join(strays), rules.language)}")
    if unknown := rules.values_notice(board.letters):
        complain(f"{unknown} For the missing points, give --values FILE.")
    wanted = fold(containing, rules.language)
    found = find_words(board, lexicon, rules=rules, bonus=layout)
    found = [word for word in found if wanted in word.text and (word.common or not common)]
    found.sort(key=_ORDERS[order])
    points = {word.text: word.points for word in found if not (unknown and rules.unvalued(word.text))}
    total = sum(points.values()) if len(points) == len(found) else None
    if as_json:
        listed = [
            {"word": word.spelling, "tiles": word.text, "points": points.get(word.text), "path": word.path}
            for word in found
        ]
        print_json({"board": str(board), "count": len(found), "points": total, "words": listed})
        return Exit.DONE
    print_board(board, rules)
    if order == "length":
        for length, alike in groupby(found, lambda word: len(word.text)):
            group = list(alike)
            print(f"{plural(length, 'letter')} ({len(group):,})")
            _print_words(group, points)
    else:
        _print_words(found, points)
    worth = "points unknown" if total is None else plural(total, "point")
    print(f"{plural(len(found), 'word')}, {worth}; {describe_setting(lexicon, rules)}")
    return Exit.DONE


def _print_words(found: list[Word], points: dict[str, int]) -> None:
    width = max(shutil.get_terminal_size().columns - 1, 20)
    # No spaces within an entry, so that none is split.
    entries = [
        f"{word.spelling}:{points.get(word.text, '?'):_<3}" if points else word.spelling for word in found
    ]
    lines = textwrap.fill("  ".join(entries), width, initial_indent="  ", subsequent_indent="  ")
    for line in lines.replace(":", " ").replace("_", " ").splitlines():
        print(line.rstrip())
    print()
