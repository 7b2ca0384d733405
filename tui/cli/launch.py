"""`puzzletui [SOURCE ...]`: opens the app."""

import os
import sys

import click

from engine.errors import PuzzleError


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("sources", nargs=-1, metavar="[SOURCE ...]", type=click.Path(allow_dash=True, readable=False))
@click.option("--dict", "word_list", metavar="NAME|PATH", help="The word list for the Ruzzle tab.")
def launch(sources: tuple[str, ...], word_list: str | None) -> int:
    """Open the app, on these level files if given."""
    from engine.sokoban import load_collection

    opened = [(source, load_collection(source)) for source in sources]
    _require_terminal()
    from tui.app import PuzzleApp

    app = PuzzleApp(opened, word_list)
    app.run()
    return app.return_code or 0


def _require_terminal() -> None:
    """Levels may have come through a pipe; keys must come from the terminal."""
    if not sys.stdin.isatty():
        try:
            keyboard = os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR)
        except OSError as error:
            raise PuzzleError("the app needs a terminal; `puzzletui --help` lists the commands") from error
        os.dup2(keyboard, sys.stdin.fileno())
        os.close(keyboard)
