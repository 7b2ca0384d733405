"""`puzzletui sokoban list`"""

import click

from engine.sokoban import Collection, Level
from engine.text import plural, printable
from tui.cli.output import json_option, print_json
from tui.cli.sokoban.options import encoding_option, source_argument
from tui.cli.sokoban.sources import read_sources


@click.command("list")
@source_argument
@encoding_option
@json_option
def list_levels(source: str, encoding: str | None, as_json: bool) -> None:
    """List the levels of a file, a folder, an archive, or a bundled collection such as microban."""
    collections = read_sources([source], encoding).collections  # which reports each notice
    for index, (name, collection) in enumerate(collections.items()):
        if len(collections) > 1 and not as_json:
            print("\n" * bool(index) + printable(name))
        _list(collection, {} if name == source else {"source": name}, as_json)


def _list(collection: Collection, origin: dict[str, str], as_json: bool) -> None:
    if not as_json:
        credit = f" by {collection.author}" if collection.author else ""
        print(printable(f"{collection.title}{credit}: {plural(len(collection.levels), 'level')}"))
        print(f"{'level':>5}  {'size':>7}  {'boxes':>5}  title")
    for number, level in enumerate(collection.levels, 1):
        if as_json:
            print_json(
                {
                    "level": number,
                    **origin,
                    "title": level.title,
                    "rows": level.rows,
                    "boxes": level.box_count,
                    "problems": level.problems,
                    "author": level.author,
                    "notes": level.notes,
                    **_moves(level),
                }
            )
        else:
            size = f"{level.height}x{level.width}"
            problems = f"  (not playable: {'; '.join(level.problems)})" if level.problems else ""
            print(printable(f"{number:>5}  {size:>7}  {level.box_count:>5}  {level.title}{problems}"))


def _moves(level: Level) -> dict[str, list[dict[str, str]]]:
    kinds: dict[str, list[dict[str, str]]] = {"solutions": [], "snapshots": []}
    for each in level.snapshots:
        record = {"title": each.title, "moves": each.moves, "notes": each.notes}
        kinds["solutions" if level.is_solution(each) else "snapshots"].append(record)
    return kinds
