"""`puzzletui ruzzle sheet`"""

from functools import partial
from pathlib import Path

import click

from engine.ruzzle import Lexicon, Rules, parse_bonus
from engine.ruzzle.sharing.sheet import make_puzzle, sheet_html
from engine.storage.outputs import write_output
from engine.text import plural, printable
from tui.cli.completion import complete_file
from tui.cli.output import Exit, complain, overwrite_option
from tui.cli.ruzzle.boards import read_board
from tui.cli.ruzzle.options import require_commonness, rules_options, split_words


@click.command()
@click.argument("texts", nargs=-1, required=True, metavar="BOARD ...")
@partial(rules_options, family=True)
@click.option("--output", required=True, metavar="FILE.html", shell_complete=complete_file)
@overwrite_option
@click.option("--title", metavar="TEXT", help="The heading.  [default: the game's name]")
@click.option("--bonus", "layouts", multiple=True, metavar="LAYOUT", help="Give it once for each board.")
@click.option(
    "--require",
    "required",
    multiple=True,
    callback=split_words,
    metavar="WORDS",
    help="Words that every board must spell, with commas between. They are answers whatever the list says.",
)
@click.option("--common", is_flag=True, help="Only common words among the answers.")
def sheet(
    texts: tuple[str, ...],
    lexicon: Lexicon,
    rules: Rules,
    output: str,
    overwrite: bool,
    title: str | None,
    layouts: tuple[str, ...],
    required: tuple[str, ...],
    common: bool,
) -> int:
    """Write boards and their answers as one HTML file, to print.

    Each argument is one BOARD, so join its rows by / or put it in quotes.
    """
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(f"--output {output}: a sheet is HTML, so end its name with .html")
    if layouts and len(layouts) != len(texts):
        given = f"{plural(len(layouts), 'layout')} for {plural(len(texts), 'board')}"
        raise click.UsageError(f"--bonus: {given}; give one for each")
    if common:
        require_commonness(lexicon)
    puzzles = []
    for text, layout in zip(texts, layouts or [""] * len(texts), strict=True):
        board = read_board(text, rules)
        bonus = parse_bonus(layout, board) if layout else board.bonus
        puzzles.append(make_puzzle(board, lexicon, rules, bonus, required=required, common=common))
        if not puzzles[-1].words:
            complain(f"board {board} has no words in {lexicon.name}")
    word_list = lexicon.name + (", common words only" if common else "")
    html = sheet_html(puzzles, rules, title=title or rules.game.title(), word_list=word_list)
    write_output(Path(output), html.encode(errors="replace"), overwrite=overwrite)
    answers = plural(sum(len(puzzle.words) for puzzle in puzzles), "answer")
    print(printable(f"Wrote {plural(len(puzzles), 'board')} and {answers} to {output}"))
    return Exit.DONE
