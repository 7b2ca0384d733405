"""`puzzletui ruzzle sheet`"""

from collections.abc import Sequence
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from engine.ruzzle import BoardError, Game, Lexicon, Rules, parse_bonus
from engine.ruzzle.sharing.headings import HEADINGS, SheetError, read_clues, read_headings
from engine.ruzzle.sharing.sheet import make_puzzle, sheet_html
from engine.storage.files import read_file
from engine.storage.outputs import write_output
from engine.text import decode, plural, printable
from tui.cli.completion import complete_file
from tui.cli.output import Command, Exit, complain, overwrite_option
from tui.cli.ruzzle.boards import read_board
from tui.cli.ruzzle.options import require_commonness, rules_options, split_words

if TYPE_CHECKING:  # the store is slow to import
    from engine.ruzzle.sharing.designs import Design

_MAX_HEADINGS_BYTES = 100_000


class _Kept:
    """What the app has kept for the arguments that are names."""

    def __init__(self, texts: Sequence[str]) -> None:
        from engine.ruzzle.sharing.designs import Designs, is_written_board
        from engine.ruzzle.words.player import read_rulings, saved_values
        from engine.store import StoreError
        from tui.cli.ruzzle.stored import app_store

        self.designs: dict[str, Design] = {}
        self.headings: dict[str, str] = {}
        self.options: dict[str, Any] = {}
        self._advice = ""
        names = [text for text in texts if not is_written_board(text)]
        try:
            with app_store(wanted=bool(names)) as store:
                if not store:
                    return
                kept = Designs(store)
                self.designs = {name: design for name in names if (design := kept.find(name))}
                if known := ", ".join(design.name for design in kept.all()):
                    self._advice = f". Nor is it the name of a kept board: {known}"
                if first := next(iter(self.designs.values()), None):
                    rules = first.rules
                    self.headings = kept.headings(rules.language)
                    self.options = {
                        "word_list": first.source,
                        "language": rules.language,
                        "game": rules.game,
                        "min_length": rules.min_length,
                        "my_words": bool(read_rulings(store, first.source)),
                        "my_values": bool(saved_values(store, rules.language)),
                    }
        except StoreError as error:  # a typed board needs no store
            self._advice = f". If it is a kept board's name: {error}"
            complain(f"no kept board can be looked up: {error}")

    def refusal(self, text: str, error: BoardError) -> BoardError:
        return BoardError(f"{error}{'' if '/' in text else self._advice}")


def _with_kept(command: Command) -> Command:
    """Kept boards bring their list and rules, wherever no option says otherwise."""

    @wraps(command)
    def with_kept(texts: tuple[str, ...], **options: Any) -> int:
        kept, source = _Kept(texts), click.get_current_context().get_parameter_source
        given = {name for name in options if source(name) is not ParameterSource.DEFAULT}
        if len({(each.source, each.rules) for each in kept.designs.values()}) > 1:
            names = ", ".join(each.name for each in kept.designs.values())
            raise click.UsageError(f"{names} differ in their lists or rules; give each a sheet of its own")
        if "word_list" in given:
            given.add("my_words")
        options |= {name: value for name, value in kept.options.items() if name not in given}
        if "my_values" not in given and options["game"] is Game.BOGGLE:
            options["my_values"] = False
        return command(texts=texts, kept=kept, **options)

    return with_kept


def _headings_in(file: str) -> dict[str, str]:
    try:
        return read_headings(decode(read_file(Path(file), _MAX_HEADINGS_BYTES), file).split("\n"))
    except SheetError as error:
        raise SheetError(f"{file}: {error}") from error


@click.command()
@click.argument("texts", nargs=-1, required=True, metavar="BOARD|NAME ...")
@_with_kept
@partial(rules_options, family=True)
@click.option("--output", required=True, metavar="FILE.html", shell_complete=complete_file)
@overwrite_option
@click.option("--title", metavar="TEXT", help="The heading.  [default: the board's name, or the game's]")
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
@click.option("--pupils", is_flag=True, help="A blank for each answer; required words get a first letter.")
@click.option(
    "--clue",
    "clues",
    multiple=True,
    metavar="WORD=TEXT",
    help="Require the word, with this clue in place of its first letter. Implies --pupils.",
)
@click.option(
    "--heading",
    "headings",
    multiple=True,
    metavar="KEY=TEXT",
    help=f"Your own wording, with {{n}} for a number, of: {', '.join(HEADINGS)}.",
)
@click.option(
    "--headings", "headings_file", metavar="FILE", shell_complete=complete_file, help="The same, one a line."
)
def sheet(
    texts: tuple[str, ...],
    kept: _Kept,
    lexicon: Lexicon,
    rules: Rules,
    output: str,
    overwrite: bool,
    title: str | None,
    layouts: tuple[str, ...],
    required: tuple[str, ...],
    common: bool,
    pupils: bool,
    clues: tuple[str, ...],
    headings: tuple[str, ...],
    headings_file: str | None,
) -> int:
    """Write boards and their answers as one HTML file, to print.

    Each argument is one BOARD, so join its rows by / or put it in quotes. A NAME is that of a board kept
    in the app, which brings its list, rules, required words, clues and headings.
    """
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(f"--output {output}: a sheet is HTML, so end its name with .html")
    if layouts and len(layouts) != len(texts):
        given = f"{plural(len(layouts), 'layout')} for {plural(len(texts), 'board')}"
        raise click.UsageError(f"--bonus: {given}; give one for each")
    if common or any(design.common for design in kept.designs.values()):
        require_commonness(lexicon)
    wording = kept.headings | (_headings_in(headings_file) if headings_file else {}) | read_headings(headings)
    own_clues = read_clues(clues, rules.language)
    required += tuple(own_clues)
    puzzles = []
    for text, layout in zip(texts, layouts or [""] * len(texts), strict=True):
        make = partial(make_puzzle, required=required, common=common, clues=own_clues)
        if design := kept.designs.get(text):
            design = design.common_only() if common else design
            board, bonus = design.board, design.bonus if rules.game is Game.RUZZLE else {}
            make = partial(
                make_puzzle,
                required=design.required + required,
                common=design.common,
                clues={**design.clues, **own_clues},
                name=design.name,
            )
            if design.notice:
                complain(design.notice)
        else:
            try:
                board = read_board(text, rules)
            except BoardError as error:
                raise kept.refusal(text, error) from error
            bonus = board.bonus
        puzzles.append(make(board, lexicon, rules, parse_bonus(layout, board) if layout else bonus))
        if design and (off_goal := design.off_goal(puzzles[-1].words)):
            complain(off_goal)
        if not puzzles[-1].words:
            complain(f"board {board} has no words in {lexicon.name}")
    pupils = pupils or bool(clues)
    html = sheet_html(
        puzzles, rules, title=title or "", word_list=lexicon.name, pupils=pupils, headings=wording
    )
    write_output(Path(output), html.encode(errors="replace"), overwrite=overwrite)
    answers = plural(sum(len(puzzle.words) for puzzle in puzzles), "answer")
    print(printable(f"Wrote {plural(len(puzzles), 'board')} and {answers} to {output}"))
    return Exit.DONE
