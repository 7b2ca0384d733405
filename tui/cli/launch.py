"""`puzzletui [SOURCE ...]`: opens the app."""

import os
import sys
from contextlib import suppress

import click

from engine.errors import PuzzleError
from engine.text import printable
from tui.cli.completion import complete_source, complete_word_list
from tui.terminal.garbage import pause_collection, resume_collection

_NO_TERMINAL = "the app needs a terminal; `puzzletui --help` lists the commands"


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("sources", nargs=-1, metavar="[SOURCE ...]", shell_complete=complete_source)
@click.option(
    "--dict",
    "word_list",
    metavar="NAME|PATH",
    shell_complete=complete_word_list,
    help="The word list for the Ruzzle tab.",
)
def launch(sources: tuple[str, ...], word_list: str | None) -> int:
    """Open the app, on these level files, folders or archives if given, or on a shared Ruzzle board."""
    pause_collection()
    try:
        return _run_app(sources, word_list)
    finally:
        resume_collection()


def _run_app(sources: tuple[str, ...], word_list: str | None) -> int:
    from engine.sokoban.library.catalog import open_source
    from tui.cli.sokoban.sources import names_own_levels, open_own_levels
    from tui.terminal.closing import lossy_screen
    from tui.terminal.paths import from_url
    from tui.wording.share_text import shared_board_in

    # A shell may have split a wrapped text, or the message around it.
    if shared := None if any(map(os.path.lexists, sources)) else shared_board_in(" ".join(sources)):
        sources = ()
    opened = [
        open_own_levels(source) if names_own_levels(source) else open_source(source)
        for source in map(from_url, sources)
    ]
    _require_terminal()
    from tui.app import PuzzleApp

    app = PuzzleApp(opened, word_list and from_url(word_list), shared)
    with lossy_screen():
        app.run()
    with suppress(OSError):  # the terminal may have closed
        for line in app.unsaved_report():
            print(printable(line), file=sys.stderr)
    return app.return_code or 0


def _require_terminal() -> None:
    """Levels may have come through a pipe; keys must come from the terminal."""
    screen = sys.stdout if os.name == "nt" else sys.stderr  # where Textual draws
    if not screen.isatty():
        raise PuzzleError(_NO_TERMINAL)
    if not sys.stdin.isatty():
        try:
            keyboard = os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR)
        except OSError as error:
            raise PuzzleError(_NO_TERMINAL) from error
        os.dup2(keyboard, sys.stdin.fileno())
        os.close(keyboard)
