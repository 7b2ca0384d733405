"""`puzzletui [SOURCE ...]`: opens the app."""

import click


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("sources", nargs=-1, metavar="[SOURCE ...]")
@click.option("--dict", "word_list", metavar="NAME|PATH", help="The word list for the Ruzzle tab.")
def launch(sources: tuple[str, ...], word_list: str | None) -> None:
    """Open the app, on these level files if given."""
    from tui.app import PuzzleApp

    PuzzleApp(sources, word_list).run()
