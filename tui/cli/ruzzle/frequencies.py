"""`puzzletui ruzzle frequencies`"""

import click

from engine.ruzzle import LANGUAGES, frequency_file, set_frequency_file
from engine.text import printable
from tui.cli.completion import complete_file
from tui.cli.output import Exit, complain, json_option, print_json


@click.command()
@click.argument("file", required=False, shell_complete=complete_file)
@click.option("--language", metavar="CODE", help="The language that it rates.  [default: from the file]")
@click.option("--forget", is_flag=True, help="Stop using the language's file.")
@json_option
def frequencies(file: str | None, language: str | None, forget: bool, as_json: bool) -> int:
    """Name the file that tells a language's common words, or show those named.

    FILE has a word and its count on each line, or words alone with the commonest first.
    From then on it rates every list in that language, here and in the app.
    """
    language = language and language.lower()
    if forget and (file is not None or not language):
        raise click.UsageError("--forget takes --language CODE, and no FILE")
    if forget or file is not None:
        notices: list[str] = []
        language = set_frequency_file(file, language=language, notices=notices)
        for notice in notices:
            complain(notice)
    files = {code: frequency_file(code) for code in ([language] if language else LANGUAGES)}
    shown = {code: path for code, path in files.items() if path or language}
    for code, path in shown.items():
        if as_json:
            print_json({"language": code, "path": path and str(path)})
        else:
            print(f"{code} {LANGUAGES[code]}: {printable(str(path or 'no frequency file'))}")
    if not (shown or as_json):
        print("No frequency file has been named.")
    return Exit.DONE
