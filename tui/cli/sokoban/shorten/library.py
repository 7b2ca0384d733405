"""`shorten --library`: the solutions come from the store, and the better ones go there as the solver's."""

from contextlib import closing

from engine.errors import FileError
from engine.sokoban.jobs.given import Given
from engine.sokoban.library.improving import StoreKeeper
from engine.sokoban.library.records.starts import library_starts, solved_levels
from engine.sokoban.library.transfer.rescue import Rescue
from engine.store import Store
from engine.text import plural
from tui.cli.output import Exit, complain
from tui.cli.sokoban.shorten.run import Entry, Run
from tui.cli.sokoban.sources import ChosenLevel
from tui.wording.records import unplaced_text


def shorten_library(run: Run) -> Exit:
    with closing(Store()) as store:
        rescue = Rescue(store)
        rescue.restore()
        entries = _entries(store, run)
        if not entries:
            if store.problem:
                raise FileError(store.problem)
            complain("the library has no solution to shorten; win a level, or `import` your solutions")
            return Exit.NO
        if store.problem:
            complain(store.problem)
        store.on_problem = complain
        keeper = StoreKeeper(store, [entry.chosen.level for entry in entries], rescue)
        status = run.shorten(entries, keeper)
    if store.saved:
        return status
    if filed := rescue.filed:
        complain(f"kept for the next start, in {rescue.folder}: {plural(filed, 'solution')}")
    return status if status is Exit.INTERRUPTED else Exit.BAD_INPUT


def _entries(store: Store, run: Run) -> list[Entry]:
    levels, unplaced = solved_levels(store)
    if unplaced:
        complain(unplaced_text(unplaced, "shorten"))
    starts = library_starts(store, [each.level for each in levels], run.metric)
    return [
        Entry(ChosenLevel(each.collection, each.number, each.level), Given(solutions))
        for each, solutions in zip(levels, starts, strict=True)
    ]
