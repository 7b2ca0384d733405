"""Whose a solution is, and what is proven of it, on every route by which it leaves and comes back."""

import json
import re
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from engine.sokoban import Finder, Level, Metric, Progress, Snapshot, load_collection, verify
from engine.sokoban.formats.provenance import BY_SOLVER, HINTED
from engine.sokoban.library.records import starts
from engine.sokoban.library.records.solutions import list_moves
from engine.sokoban.library.records.table import Records
from engine.sokoban.library.transfer.export import export_collection
from engine.sokoban.library.transfer.rescue import Rescue
from engine.sokoban.play.twins import carry_over
from engine.storage.files import data_folder
from engine.store import Store

BOARD = "#######\n#     #\n# $#. #\n#@    #\n#     #\n#######\n"
LEVEL = Level(tuple(BOARD.splitlines()))
MINE, WITH_HINTS = "uurDldRdrruLdlluRRdrU", "uduurDldRdrruLdlluRRdrU"
PROVE = ("solve", "--optimal", "pushes")


@pytest.fixture(autouse=True)
def sokoban(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bare.sok").write_text(BOARD)
    Path("mine.sok").write_text(f"{BOARD}\nSolution A\n{MINE}\n\nSolution B\n{WITH_HINTS}\n{HINTED}\n")

    def run(*arguments):
        searches = arguments[0] in ("solve", "shorten", "simplify", "generate")
        status, out, errors = cli("sokoban", *arguments, *["--jobs", 1] * searches)
        assert status == 0, errors
        return out

    return run


def stored():
    with closing(Store()) as store:
        records = [record for each in Records(store).all().values() for record in each]
    assert {record.kind for record in records} == {"solution"}
    return sorted((record.finder, record.hinted, *sorted(record.proven)) for record in records)


PLAYERS = [("player", False), ("player", True)]
PROVEN = ("solver", False, "pushes")
ROUTES = {
    "solve": (("solve", "bare.sok"), [("solver", False)]),
    "prove": ((*PROVE, "bare.sok"), [PROVEN]),
    "prove moves": (("solve", "bare.sok", "--optimal", "moves"), [("solver", False, "moves")]),
    "prove beside mine": ((*PROVE, "mine.sok"), [*PLAYERS, PROVEN]),
    "shorten": (("shorten", "mine.sok"), [*PLAYERS, ("solver", False)]),
    "shorten moves": (("shorten", "bare.sok", MINE), [("player", False), ("solver", False)]),
    "simplify": (("simplify", "bare.sok"), [PROVEN]),
    "generate": (("generate", "--size", "6x6", "--boxes", 1, "--seed", 1, "--time-limit", 0.3), [PROVEN]),
}


@pytest.mark.parametrize("route", ROUTES)
def test_the_marks_come_back_through_import_convert_and_export(sokoban, route):
    command, expected = ROUTES[route]
    sokoban(*command, "--output", "out.sok")
    sokoban("convert", "out.sok", "--output", "converted.sok")
    for source in ("out.sok", "converted.sok", "exported.sok"):
        shutil.rmtree(data_folder(), ignore_errors=True)
        sokoban("import", source)
        assert stored() == expected, source
        if source == "out.sok":
            sokoban("export", "--output", "exported.sok")
            sokoban("import", "out.sok", "converted.sok", "exported.sok")
            assert stored() == expected


@pytest.mark.parametrize(
    ("finder", "marks", "expected"),
    [
        (Finder.PLAYER, {}, ("player", False)),
        (Finder.PLAYER, {"hinted": True}, ("player", True)),
        (Finder.SOLVER, {}, ("solver", False)),
        (Finder.SOLVER, {"optimal": Metric.PUSHES}, PROVEN),
    ],
)
def test_the_marks_come_back_from_a_rescue_file(sokoban, finder, marks, expected):
    Store().close()
    failed = Store()
    failed.close()  # it works on in memory
    Progress(failed).record(LEVEL, "uurDldRRdrU", finder, **marks)
    Rescue(failed).keep(LEVEL, "uurDldRRdrU", finder, **marks)
    shutil.copytree(Rescue(failed).folder, "copied")
    Rescue(Store()).restore()
    assert stored() == [expected]
    shutil.rmtree(data_folder())
    sokoban("import", "copied")
    assert stored() == [expected]


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("$#.", "$ ."),
        lambda text: re.sub(r"(?m)^[lurdLURD]{8,}$", MINE, text),
        lambda text: re.sub(r"fewest pushes.*", "fewest pushes", text),
    ],
    ids=["board", "moves", "older note"],
)
def test_a_proof_is_of_one_board_and_one_count(sokoban, edit):
    def prove():
        return json.loads(sokoban(*PROVE, "bare.sok", "--output", "bare.sok", "--json"))

    assert [prove()["stored"] for _ in range(2)] == [False, True]
    assert [one.proven for one in list_moves(Store(), load_collection("bare.sok").level(1))] == [("pushes",)]
    Path("bare.sok").write_text(edit(Path("bare.sok").read_text()))
    level = load_collection("bare.sok").level(1)
    assert [(one.proven, one.snapshot.notes) for one in list_moves(Store(), level)] == [((), BY_SOLVER)]
    sokoban("import", "bare.sok")
    assert stored() == [("solver", False)]
    first, second = prove(), prove()
    fewest = 4 if level.rows == LEVEL.rows else 2
    assert [(each["stored"], each["pushes"]) for each in (first, second)] == [(False, fewest), (True, fewest)]


def test_my_solution_stays_mine_when_it_is_proven_or_copied_to_another_title(sokoban):
    Path("out.sok").write_text(f"{BOARD}Title: Old\n\nSolution\nuurDldRRdrU\n")
    sokoban("import", "out.sok")
    sokoban(*PROVE, "bare.sok", "--output", "out.sok")
    sokoban("import", "out.sok")
    assert (len(load_collection("out.sok").levels), stored()) == (2, [("player", False, "pushes")])


def test_a_solution_that_is_proven_after_its_import_is_exported_once(sokoban):
    Path("in.sok").write_text(f"{BOARD}\nSolution\nuurDldRRdrU\n")
    sokoban("import", "in.sok")
    Progress(Store()).record(LEVEL, "uurDldRRdrU", Finder.PLAYER, optimal=Metric.PUSHES)
    export_collection(load_collection("in.sok"), Store(), Path("out.sok"), source="in.sok")
    shutil.rmtree(data_folder())
    sokoban("import", "out.sok")
    assert stored() == [("player", False, "pushes")]


def test_a_game_in_a_file_keeps_its_marks_when_it_is_played_on():
    games = tuple(Snapshot("uurD", title="SaveGame", notes=notes) for notes in ("", HINTED, BY_SOLVER))
    level = replace(LEVEL, snapshots=games)
    played = [one.game(level) for one in list_moves(Store(), level)]
    assert [(game.hinted, game.helped) for game in played] == [(False, False), (True, False), (False, True)]


@pytest.mark.parametrize("metric", Metric)
def test_each_twin_starts_from_the_best_of_all_at_a_cost_in_step_with_their_number(monkeypatch, metric):
    twins, store, carried = [], Store(), []
    for number in range(40):
        rows = ["#######" + "#" * number, "#     #", "#     #", "# $ . #", "#     #", "#######"]
        row, column = 1 + number % 2, 1 + number % 5
        rows[row] = f"{rows[row][:column]}@{rows[row][column + 1 :]}"
        twins.append(Level(tuple(rows)))
        walk = "l" * (column - 1) + "d" * (3 - row)
        moves = walk + "R" + "lr" * (number % 7) + "R" if number % 3 else walk + "drUluRRurD"
        assert verify(twins[-1], moves).valid
        Progress(store).record(twins[-1], moves, Finder.PLAYER)
    best = [starts.stored_solutions(store, twin, metric).all[0] for twin in twins]
    monkeypatch.setattr(starts, "carry_over", lambda *given: carried.append(given) or carry_over(*given))
    found = [each[0] for each in starts.library_starts(store, twins, metric)]
    assert list(map(metric.score, found)) == list(map(metric.score, best))
    assert len(carried) <= 8 * len(twins)
