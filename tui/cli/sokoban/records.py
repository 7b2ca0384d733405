"""`puzzletui sokoban import` and `export`"""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click

from engine.sokoban.library.transfer.export import export_library
from engine.sokoban.library.transfer.importing import import_sources
from engine.store import Store
from engine.text import printable
from tui.cli.completion import complete_file
from tui.cli.output import Exit, complain, json_option, overwrite_option, print_json
from tui.cli.sokoban.options import encoding_option, sources_argument
from tui.wording.records import export_warnings, exported_text, imported_text


@click.command("import")
@sources_argument
@encoding_option
@json_option
def import_records(sources: tuple[str, ...], encoding: str | None, as_json: bool) -> Exit:
    """Keep the solutions and snapshots of files, folders or archives as your own."""
    with closing(Store()) as store:
        done = import_sources(store, sources, encoding=encoding)
    for line in (*done.notices, *(f"not valid: {each}" for each in done.invalid), *done.problems):
        complain(line)
    if as_json:
        print_json(asdict(done))
    elif done.levels or done.known or done.own_levels or not done.problems:
        print(imported_text(done))
    return Exit.BAD_INPUT if done.problems else Exit.DONE


@click.command("export")
@click.option(
    "--output", required=True, metavar="FILE.sok", shell_complete=complete_file, help="The file to write."
)
@overwrite_option
@json_option
def export_records(output: str, overwrite: bool, as_json: bool) -> Exit:
    """Write every level that has a solution, a snapshot or a game of yours, and your collections."""
    path = Path(output)
    with closing(Store()) as store:
        done = export_library(store, path, overwrite=overwrite)
    for warning in export_warnings(done):
        complain(warning)
    if as_json:
        print_json(asdict(done))
    elif done.levels or not done.unplaced:
        print(printable(exported_text(done, path)))
    return Exit.DONE if done.levels else Exit.NO
