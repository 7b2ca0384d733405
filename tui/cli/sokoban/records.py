"""`puzzletui sokoban records`, `import` and `export`"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

import click

from engine.sokoban import Metric
from engine.sokoban.library.records.bests import Bests, LevelBests, Totals, level_bests
from engine.sokoban.library.records.starts import solved_levels
from engine.sokoban.library.transfer.export import export_library
from engine.sokoban.library.transfer.importing import import_sources
from engine.store import Store
from engine.text import printable
from tui.cli.completion import complete_file, complete_source
from tui.cli.output import Exit, complain, json_option, overwrite_option, print_json
from tui.cli.sokoban.options import encoding_option, selection_option, sources_argument
from tui.cli.sokoban.report import LevelTable
from tui.cli.sokoban.sources import ChosenLevel, choose, exit_status, read_sources
from tui.wording.bests import PROVEN, best_text, totals_text
from tui.wording.records import export_warnings, exported_text, imported_text, unplaced_text

_ROW = "{:>5}  {:<12} {:<12} {:<12} {:<12} {}"
_HEADINGS = "by moves", "solver", "by pushes", "solver"


@click.command("records")
@click.argument("sources", nargs=-1, metavar="[SOURCE ...]", shell_complete=complete_source)
@selection_option
@encoding_option
@json_option
def list_records(
    sources: tuple[str, ...], selection: str | None, encoding: str | None, as_json: bool
) -> Exit:
    """Show your best by moves and by pushes, and the solver's. With no SOURCE, of all you have solved."""
    if selection is not None and not sources:
        raise click.UsageError("--level needs a SOURCE.")
    read = read_sources(sources, encoding) if sources else None
    with closing(Store()) as store:
        levels = choose(read, selection) if read else _solved(store)
        bests = level_bests(store, [chosen.level for chosen in levels])
    rows = [(chosen, its) for chosen, its in zip(levels, bests, strict=True) if read or its.mine]
    if as_json:
        for chosen, its in rows:
            print_json({**chosen.keys, "mine": _as_json(its.mine), "solver": _as_json(its.solver)})
    elif rows:
        _print_table(rows)
    else:
        print("You have solved no level yet.")
    return exit_status(read, Exit.DONE) if read else Exit.DONE


def _solved(store: Store) -> list[ChosenLevel]:
    levels, unplaced = solved_levels(store)
    if unplaced:
        complain(unplaced_text(unplaced, "ask"))
    return [ChosenLevel(each.source, each.number, each.level) for each in levels]


def _as_json(bests: Bests | None) -> dict[str, object] | None:
    return {metric: best._asdict() for metric, best in bests._asdict().items()} if bests else None


def _print_table(rows: Sequence[tuple[ChosenLevel, LevelBests]]) -> None:
    parts = [list(part) for _, part in groupby(rows, lambda row: row[0].source)]
    for part in parts:
        print(printable(f"{part[0][0].source}:"))
        table = LevelTable(_ROW, _HEADINGS, [chosen for chosen, _ in part])
        for chosen, its in part:
            cells = []
            for metric in (Metric.MOVES, Metric.PUSHES):
                cells += [best_text(its.mine.by(metric)) if its.mine else "-", best_text(its.better(metric))]
            table.add(chosen, *cells)
        print(totals_text(Totals.of([its for _, its in part])), end="\n\n")
    if len(parts) > 1:
        print(f"In all, {totals_text(Totals.of([its for _, its in rows]))}")
    print(f"Each is moves/pushes, and the solver's is shown where it is better. {PROVEN} is proven.")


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
