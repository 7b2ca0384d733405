import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from engine.sokoban import Collection, Finder, Game, Level, Progress, Snapshot, load_collection
from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.records.table import Records
from engine.sokoban.library.transfer.export import export_library
from engine.sokoban.library.transfer.importing import import_collections
from engine.storage.files import data_folder
from engine.store import Store

RECORDS = Path(__file__).parents[2] / "engine/sokoban/library/my-records.sok"
BOARD = "#######\n#@$ . #\n#     #\n#######\n"
LEVEL = Level(tuple(BOARD.splitlines()), title="Hall")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def imported(cli):
    return lambda *sources: json.loads(cli("sokoban", "import", *sources, "--json")[1])


@pytest.fixture
def exported(cli):
    def export():
        assert cli("sokoban", "export", "--output", "out.sok")[0] == 0
        return load_collection("out.sok")

    return export


def contents(collection):
    levels = [(level, level.notes, level.snapshots) for level in collection.levels]
    return collection.title, collection.author, collection.notes, levels


def test_all_comes_out_as_it_went_in_and_importing_twice_adds_nothing(imported, exported):
    first = imported(RECORDS, RECORDS)
    assert (first["solutions"], first["snapshots"], first["invalid"]) == (3, 3, [])
    assert contents(exported()) == contents(load_collection(RECORDS))
    assert [imported(again)["levels"] for again in (RECORDS, "out.sok")] == [0, 0]
    assert contents(exported()) == contents(load_collection(RECORDS))
    assert Progress(Store()).ticks(load_collection(RECORDS)) == ["player", "player"]


snapshots = st.builds(
    lambda moves, title, notes, cut: Snapshot(moves, title=title, notes=notes, current=cut),
    st.sampled_from(["RR", "rr", "duRR", "Rd", "uuu", "[rr]L"]),
    st.sampled_from(["Solution", "Två [b]'; --", "SaveGame"]),
    st.sampled_from(["", "Date: 2011-05-04"]),
    st.sampled_from([None, None, 2]),
)


@settings(max_examples=25)
@given(st.lists(snapshots, min_size=1, max_size=5))
def test_any_snapshots_come_out_in_order_even_repeated_or_invalid(tmp_path_factory, lines):
    folder = tmp_path_factory.mktemp("library")
    collection = Collection((replace(LEVEL, snapshots=tuple(lines)),), title="Some")
    with closing(Store(folder / "store")) as store:
        assert [import_collections(store, [collection]).levels for _ in range(2)] == [1, 0]
        export_library(store, folder / "out.sok")
    assert contents(load_collection(folder / "out.sok")) == contents(collection)


def test_a_solution_that_does_not_replay_is_kept_and_named_and_solves_nothing(cli, exported):
    Path("bad.sok").write_text(f"{BOARD}\nSolution\nRRRR\n\nSolution 1/1\nR\n")
    status, out, errors = cli("sokoban", "import", "bad.sok")
    assert (status, "Kept 2" in out, "level 1, Solution: move 4" in errors) == (0, True, True)
    assert exported().level(1).solutions == ("RRRR", "R")
    assert Progress(Store()).ticks(Collection((LEVEL,))) == [None]


def test_hints_and_the_solvers_part_survive_a_move_to_another_store(imported, exported):
    with closing(Store()) as store:
        progress, game = Progress(store), Game(LEVEL)
        game.note_hint()
        game.play("duRR")
        progress.save_game(game)
        progress.record(LEVEL, "RR", Finder.SOLVER)
        game.seek(1)
        progress.save_game(game)
    before = contents(exported())
    assert imported("out.sok")["levels"] == 0
    shutil.rmtree(data_folder())
    imported("out.sok")
    assert [(r.snapshot.text, r.finder, r.hinted) for r in Records(Store()).of(LEVEL)] == [
        ("duRR", "player", True),
        ("RR", "solver", False),
        ("d*uRR", "player", True),
    ]
    assert contents(exported()) == before


def test_a_renamed_solution_is_not_imported_again_and_a_deleted_one_comes_back(imported):
    imported(RECORDS)
    records, porch = Records(Store()), load_collection(RECORDS).level(1)
    first, second, *_ = records.of(porch)
    Progress(Store()).rename(first, "Best")
    Progress(Store()).delete(second)
    assert imported(RECORDS)["solutions"] == 1
    assert [record.snapshot.title for record in records.of(porch)][:3] == [
        "Best",
        "My first try",
        "Snapshot 2/1 idea A",
    ]


def test_several_collections_keep_their_notes_and_a_bad_file_stops_nothing(cli, exported):
    for name in ("Hall", "Lobby"):
        Path(f"{name}.sok").write_text(f"{BOARD}Title: {name}\nDifficulty: {name}\n\nSolution {name}\nRR\n")
    status, _, errors = cli("sokoban", "import", "missing.sok", RECORDS, ".")
    assert (status, "missing.sok" in errors) == (2, True)
    library = exported()
    assert load_collection(RECORDS).notes in library.notes
    assert [level.title for level in library.levels] == ["Porch", "Shed", "Hall"]
    assert library.level(3).notes == "Difficulty: Hall\nDifficulty: Lobby\nAlso titled: Lobby"


def test_an_import_that_cannot_be_saved_whole_saves_nothing(tmp_path):
    store = Store(tmp_path / "store")
    store.read("PRAGMA max_page_count = 1")
    long = Snapshot("du" * 50_000 + "RR")
    collections = [load_collection(RECORDS), Collection((replace(LEVEL, snapshots=(long,)),))]
    with pytest.raises(Exception, match=r"not saved.*full"):
        import_collections(store, collections)
    assert Records(Store(tmp_path / "store")).all() == {}


@pytest.mark.parametrize(
    ("limit", "value"), [("FILE_BYTES", 300), ("LINES", 20), ("LEVELS", 1), ("SQUARES", 30)]
)
def test_an_export_past_a_files_limits_is_imported_whole(cli, imported, monkeypatch, tmp_path, limit, value):
    imported(RECORDS)
    monkeypatch.setattr("engine.sokoban.formats.allowance._BYTES_FOR_A_SHARE", 50)
    for module in ("allowance", "collection_files", "sources"):
        monkeypatch.setattr(f"engine.sokoban.formats.{module}.MAX_{limit}", value, raising=False)
    assert cli("sokoban", "export", "--output", "out.sok")[::2] == (0, "")
    assert "limit" in cli("sokoban", "list", "out.sok")[2]
    monkeypatch.setenv("PUZZLETUI_HOME", str(tmp_path / "new"))
    done = imported("out.sok")
    assert (done["solutions"], done["snapshots"], done["problems"]) == (3, 3, [])
    assert not Progress(Store()).collections()  # the library could not open it


def test_a_small_file_gets_the_usual_limits_in_an_import(imported, monkeypatch):
    monkeypatch.setattr("engine.sokoban.formats.allowance.MAX_LEVELS", 1)
    assert "limit of 1 levels" in imported(RECORDS)["problems"][0]


def test_an_export_too_large_to_read_back_says_so(cli, monkeypatch):
    cli("sokoban", "import", RECORDS)
    monkeypatch.setattr("engine.sokoban.formats.sources.MAX_FILE_BYTES", 10)
    assert "split it" in cli("sokoban", "export", "--output", "out.sok")[2]


def test_export_writes_over_no_collection_and_writes_no_empty_file(cli):
    assert (cli("sokoban", "export", "--output", "out.sok")[0], Path("out.sok").exists()) == (1, False)
    Path("mine.sok").write_text(text := f"{BOARD}\nSolution\nRR\n\n#####\n#@$.#\n#####\n")
    cli("sokoban", "import", "mine.sok")
    status, _, errors = cli("sokoban", "export", "--output", "mine.sok")
    assert (status, "would lose" in errors, Path("mine.sok").read_text()) == (2, True, text)


def test_records_gives_each_finders_bests_and_a_source_that_can_be_given_back(cli):
    def lines(*arguments):
        return [json.loads(line) for line in cli("sokoban", "records", *arguments, "--json")[1].splitlines()]

    assert lines() == []
    duh, progress = load_collection("microban").level(44), Progress(Store())
    progress.record(duh, "R", Finder.PLAYER, optimal="pushes")
    progress.record(load_collection("microban").level(2), "rddLruulDuullddR", Finder.SOLVER)
    mine = {metric: {"moves": 1, "pushes": 1, "proven": metric == "pushes"} for metric in ("moves", "pushes")}
    assert lines() == [{"source": "microban", "level": 44, "title": duh.title, "mine": mine, "solver": None}]
    unsolved, solvers, own = lines("microban", "--level", "1,2,44")
    assert (unsolved["mine"], unsolved["solver"], [own]) == (None, None, lines())
    assert solvers["solver"]["moves"] == {"moves": 16, "pushes": 3, "proven": False}
    table = cli("sokoban", "records", "microban")[1]
    assert all(part in table for part in ("16/3", "1/1★", "1 of 155 solved: 1 move, 1 push · 1 proven"))
    assert cli("sokoban", "records", "--level", "1")[0] == 2


def test_records_names_the_same_place_with_no_index_a_fresh_one_and_a_stale_one(cli, tmp_path):
    def place():
        line = json.loads(cli("sokoban", "records", "--json")[1])
        return line["source"], line["level"], line["title"]

    (file := tmp_path.resolve() / "a.xsb").write_text(f"; Hall\n{BOARD}")
    catalog = Catalog(Store(), [(str(file), None)])
    Progress(catalog.store).record(LEVEL, "RR", Finder.PLAYER)
    assert place() == (str(file), 1, "Hall")
    catalog.indexer().run()
    assert place() == (str(file), 1, "Hall")
    file.write_text(f"; New\n#####\n#@$.#\n#####\n\n; Moved\n{BOARD}")
    assert place() == (str(file), 2, "Moved")
