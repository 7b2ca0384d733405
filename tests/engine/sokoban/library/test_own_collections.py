import random
from dataclasses import replace

import pytest

from engine.sokoban import Collection, Finder, LevelError, OwnLevels, Progress, Snapshot, load_collection
from engine.sokoban.library.records.solutions import list_moves
from engine.sokoban.library.transfer.export import export_collection, export_library
from engine.sokoban.library.transfer.importing import import_collections, import_sources
from engine.store import Store
from tests.engine.sokoban.library.test_own_levels import corridor

NOTES = [
    "Två rader\n\noch en till",
    "Title: not one\nAuthor: nor this",
    "#####\n#@$.#\n#####",
    "Solution\nRRR",
    'a "quote", a \\ and\ta tab  ',
    "Comment:\n; x",
]


def whole(collection):
    levels = [(each.rows, each.title, each.author, each.notes) for each in collection.levels]
    return collection.title, collection.author, collection.notes, levels


def everything(store):
    return [whole(one) for one in OwnLevels(store).stored().values()]


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "store")
    OwnLevels(store).add(*map(corridor, range(5)))
    yield store
    store.close()


def test_changes_match_plain_lists_and_undo_retraces_them(store):
    own, rng, history = OwnLevels(store), random.Random(1), []
    model = {1: list(map(corridor, range(5)))}
    for step in range(40):
        before, key, other = everything(store), rng.choice(list(model)), rng.choice(list(model))
        if step % 4 == 0:
            model[own.create(f"Set {step}")] = []
        elif step % 7 == 0 and key != 1:
            own.delete_collection(key)
            model[1] += model.pop(key)
        elif chosen := [level for level in model[key] if rng.random() < 0.6]:
            own.transfer(chosen, other)
            model[key] = [level for level in model[key] if level not in chosen]
            model[other] += chosen
        else:
            own.describe(key, notes=f"Step {step}")
        history.append(before)
        assert {key: list(one.levels) for key, one in own.collections().items()} == model
    own.delete_collection(max(model.keys() - {1}, key=lambda key: len(model[key])), keep_levels=False)
    assert len(own.levels()) < 5
    own.undo()
    for earlier in reversed(history):
        own.undo()
        assert everything(store) == earlier


def test_a_title_is_needed_and_is_no_other_collection_s(store):
    own, before = OwnLevels(store), everything(store)
    for title, message in (" ", "needs a title"), ("my  LEVELS", "already"):
        with pytest.raises(LevelError, match=message):
            own.create(title)
    with pytest.raises(LevelError, match="cannot be deleted"):
        own.delete_collection(1)
    assert everything(store) == before


@pytest.mark.parametrize("notes", NOTES)
def test_an_export_and_a_backup_read_back_the_same(store, tmp_path, notes):
    own = OwnLevels(store)
    key = own.create("Åsa's [set]: 1")
    own.describe(own.create("Empty"), notes=notes)
    own.describe(1, title="Drafts")
    own.describe(key, author="Åsa", notes=notes)
    own.transfer([corridor(1), corridor(3)], key)
    own.move(corridor(3), 0)
    own.set_notes(corridor(1), notes)
    own.set_author([corridor(1)], "Bo")
    Progress(store).record(corridor(1), "RR", Finder.PLAYER)
    one = own.collections()[key]
    assert one.notes.split() == one.level(2).notes.split() == notes.split()
    export_collection(one, store, tmp_path / "one.sok", source="")
    assert whole(load_collection(tmp_path / "one.sok")) == whole(one)

    export_library(store, tmp_path / "all.sok")
    fresh = Store(tmp_path / "fresh")
    for new in (5, 0):
        done = import_sources(fresh, [str(tmp_path / "all.sok")])
        assert (done.own_levels, done.problems, everything(fresh)) == (new, [], everything(store))
    export_library(fresh, tmp_path / "again.sok")
    import_sources(third := Store(tmp_path / "third"), [str(tmp_path / "again.sok")])
    assert everything(third) == everything(store)
    own.add(corridor(9))
    export_library(store, tmp_path / "all.sok")  # it has only grown


def test_a_backup_adds_to_what_is_there_and_names_a_damaged_line(store, tmp_path):
    export_library(store, path := tmp_path / "all.sok")
    path.write_text(path.read_text().replace('level v1: ["', "level v1: [", 1))
    other = OwnLevels(target := Store(tmp_path / "other"))
    other.add(kept := replace(corridor(2), title="Renamed"), into=other.create("Mine"))
    (problem,) = import_sources(target, [str(path)]).problems
    assert "damaged" in problem
    assert [one.levels for one in other.stored().values()] == [tuple(map(corridor, (1, 3, 4))), (kept,)]


def test_a_backup_keeps_the_words_of_an_own_level_that_was_also_imported(store, tmp_path):
    theirs = replace(corridor(1), title="Theirs", author="Bo", snapshots=(Snapshot("RR"),))
    import_collections(store, [Collection((theirs,), title="Bo's", author="Bo")])
    export_library(store, tmp_path / "all.sok")
    import_sources(fresh := Store(tmp_path / "fresh"), [str(tmp_path / "all.sok")])
    assert everything(fresh) == everything(store)


@pytest.mark.parametrize("title", ["", "New"])
def test_every_board_added_again_keeps_what_it_had_and_gains_the_rest(store, title):
    own = OwnLevels(store)
    for text, name in ("R", "Old"), ("RR", title):
        moves = (Snapshot(text, title="Snapshot"),)
        own.add(*(replace(x, title=name, notes=f"Try {text}", snapshots=moves) for x in own.levels()))
    found = [(x.title, x.notes, [one.moves for one in x.snapshots]) for x in own.levels()]
    assert found == [(title or "Old", "Try R\nTry RR", ["R", "RR"])] * 5


def test_a_backup_of_empty_collections_restores_them_and_no_level(tmp_path):
    old, new = Store(tmp_path / "old"), Store(tmp_path / "new")
    OwnLevels(old).describe(OwnLevels(old).create("Plans"), author="Ann", notes="Soon")
    export_library(old, tmp_path / "backup.sok")
    assert import_sources(new, [str(tmp_path / "backup.sok")]).problems == []
    assert everything(new) == [("My levels", "", "", []), ("Plans", "Ann", "Soon", [])]
    old.close()
    new.close()


def test_a_proof_leaves_a_files_solution_its_name_and_notes(store):
    anns = Snapshot("R", title="Solution by Ann", notes="In 1999")
    level = replace(corridor(0), rows=("#####", "#@$.#", "#####"), snapshots=(anns,))
    Progress(store).record(level, "R", Finder.SOLVER, optimal="pushes")
    (kept,) = list_moves(store, replace(level, snapshots=()))
    assert (kept.label, kept.snapshot.notes) == ("Solution by Ann (the file's)", "In 1999")
    assert kept.proven == ("pushes",)
