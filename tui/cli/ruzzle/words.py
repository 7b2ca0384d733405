"""`puzzletui ruzzle words`"""

import shutil
import textwrap
from collections.abc import Callable
from itertools import groupby

import click

from engine.ruzzle import Lexicon, Rules, Word, find_words, fold, parse_board, parse_bonus
from engine.text import plural
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.ruzzle.display import describe_setting, print_board
from tui.cli.ruzzle.options import require_values, rules_options

_ORDERS: dict[str, Callable[[Word], int | str]] = {
    "length": lambda word: -len(word.text),
    "points": lambda word: -word.points,
    "alphabet": lambda word: word.text,
}


@click.command()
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

    BOARD is 16 letters, or rows joined by / or spaces.
    """
    board = parse_board(" ".join(rows), rules=rules)
    layout = parse_bonus(bonus, board) if bonus else None
    if common and not lexicon.rates_commonness:
        raise click.UsageError(f"--common: {lexicon.name} does not say which words are common")
    if order == "points":
        require_values(rules, board.letters, instead="another --order")
    if strays := sorted(set(board.letters) - set(lexicon.alphabet)):
        complain(f"no word in {lexicon.name} has {', '.join(strays).upper()}")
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
