"""`puzzletui ruzzle lists`"""

import click

from engine.ruzzle import DEFAULT_LIST, LANGUAGES
from engine.ruzzle.languages import OTHER
from engine.ruzzle.words.installed import lists_folder
from engine.text import printable
from tui.cli.output import Exit, json_option, print_json
from tui.cli.ruzzle.stored import known_lists


@click.command()
@json_option
def lists(as_json: bool) -> int:
    """Show the word lists that --dict and --language can find."""
    found = known_lists()
    # `--language en` keeps the commands' default, whatever the app used last.
    found.sort(key=lambda each: (each.origin != "bundled", each.language is None, each.language or ""))
    found.sort(key=lambda each: each.source != DEFAULT_LIST)
    chosen = {each.language: each for each in reversed(found) if each.language not in (None, OTHER)}
    rows = [("", "Language", "--dict", "From", "File")]
    for each in found:
        path, default = None if each.origin == "bundled" else each.source, each in chosen.values()
        if as_json:
            record = {"name": each.name, "language": each.language, "origin": each.origin, "path": path}
            print_json(record | {"default": default})
        else:
            language = f"{each.language} {LANGUAGES[each.language]}" if each.language else "?"
            name = "its path" if each.name == path else printable(each.name)
            rows.append(("*" * default, language, name, each.origin, printable(path or "")))
    if not as_json:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
        print("\n* is what --language chooses.")
        if missing := [code for code in LANGUAGES if code not in chosen and code != OTHER]:
            print(f"No list for: {' '.join(missing)}. With --language, a command says what to install.")
        print(f"Your own lists go in {printable(str(lists_folder()))}")
    return Exit.DONE
