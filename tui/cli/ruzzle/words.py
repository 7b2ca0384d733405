"""`puzzletui ruzzle words`"""

import shutil
import textwrap
from itertools import groupby

import click

from engine.ruzzle import Rules, find_words, load_lexicon, parse_board, parse_bonus
from engine.text import plural
from tui.cli.output import Exit, json_option, print_json
from tui.cli.ruzzle.display import describe_setting, print_board
from tui.cli.ruzzle.options import rules_options


@click.command()
@click.argument("rows", nargs=-1, required=True, metavar="BOARD")
@rules_options
@click.option("--bonus", metavar="LAYOUT", help='Bonus tiles, as in "TL - - DL/DW TW - -/- - - -/- - - -".')
@json_option
def words(rows: tuple[str, ...], word_list: str, rules: Rules, bonus: str | None, as_json: bool) -> int:
    """List the words on a board, with their points.

    BOARD is 16 letters, or rows joined by / or spaces.
    """
    board = parse_board(" ".join(rows), rules=rules)
    layout = parse_bonus(bonus, board) if bonus else None
    lexicon = load_lexicon(word_list)
    found = find_words(board, lexicon, rules=rules, bonus=layout)
    points = sum(word.points for word in found)
    if as_json:
        listed = [{"word": word.text, "points": word.points, "path": word.path} for word in found]
        print_json({"board": str(board), "count": len(found), "points": points, "words": listed})
        return Exit.DONE
    print_board(board, rules)
    width = max(shutil.get_terminal_size().columns - 1, 20)
    for length, alike in groupby(found, lambda word: len(word.text)):
        entries = [f"{word.text}:{word.points:_<3}" for word in alike]  # no spaces, so that none is split
        print(f"{plural(length, 'letter')} ({len(entries):,})")
        lines = textwrap.fill("  ".join(entries), width, initial_indent="  ", subsequent_indent="  ")
        for line in lines.replace(":", " ").replace("_", " ").splitlines():
            print(line.rstrip())
        print()
    print(f"{plural(len(found), 'word')}, {plural(points, 'point')}; {describe_setting(lexicon, rules)}")
    return Exit.DONE
