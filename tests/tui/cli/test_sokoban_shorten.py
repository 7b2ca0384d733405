import json
import os
import signal
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from engine.sokoban import (
    Collection,
    Finder,
    Progress,
    Shortener,
    load_collection,
    read_collection,
    solve,
    write_collection,
)
from engine.sokoban.library.records.table import Records
from engine.store import Store
from tests.engine.sokoban import oracle
from tests.engine.sokoban.samples import ROOM, TWO_PUSHES, as_solutions

HALL = replace(read_collection(ROOM).level(1), title="Hall")
CORRIDOR = read_collection(TWO_PUSHES).level(1)
MICROBAN_2, SOLUTION = load_collection("microban").level(2), "rddLruulDuullddR"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shorten(cli):
    return lambda *arguments: cli("sokoban", "shorten", "--time-limit", 20, *arguments)


def write(*levels):
    levels = tuple(replace(level, snapshots=as_solutions(*solutions)) for level, *solutions in levels)
    Path("in.sok").write_text(write_collection(Collection(levels)))
    return "in.sok"


def lines(out):
    return [json.loads(line) for line in out.splitlines()]


def solutions(path):
    return [level.solutions for level in load_collection(path).levels]


def words(out):
    return [line.split() for line in out.splitlines()]


def test_a_file_ends_with_the_records_that_fell_and_keeps_the_old_solutions(shorten):
    source = write((HALL, "udRudRR", "udRRR"), (CORRIDOR, "RR"), (MICROBAN_2, "rlrl" + SOLUTION))
    status, out, err = shorten(source, "--output", "out.sok")
    assert (status, err) == (0, "")
    assert words(out.partition("2 records fell:\n")[2])[1:] == [
        ["1", "5", "3", "3", "3", "Hall"],
        ["3", "20", "16", "3", "3", *MICROBAN_2.title.split()],
        ["all", "25", "19", "6", "6"],
    ]
    first, second, third = solutions("out.sok")
    assert (first, second, third[0]) == (("udRudRR", "udRRR", "RRR"), ("RR",), "rlrl" + SOLUTION)
    notes = [snapshot.notes for snapshot in load_collection("out.sok").level(1).snapshots]
    assert notes == ["", "", "Found by: puzzletui's solver"]
    before = Path("out.sok").read_bytes()
    assert "No record fell." in shorten(source, "--output", "out.sok")[1]
    assert Path("out.sok").read_bytes() == before


def test_a_better_solution_that_is_saved_nowhere_is_printed(shorten):
    assert ["RRR"] in words(shorten(write((HALL, "udRRR"), (CORRIDOR, "RR")))[1])


def test_the_source_can_be_its_own_output(shorten):
    source = write((HALL, "udRRR"), (CORRIDOR,))
    assert shorten(source, "--level", 1, "--output", source)[0] == 0
    assert solutions(source) == [("udRRR", "RRR"), ()]


def test_given_moves_are_saved_beside_the_better_ones(shorten):
    status, out, _ = shorten(write((HALL,)), "udrrr", "--output", "out.sok")
    assert (status, out.splitlines()[0], out.splitlines()[-1]) == (0, "Given: 3 pushes, 5 moves.", "RRR")
    assert solutions("out.sok") == [("udRRR", "RRR")]


@pytest.mark.parametrize("metric", ["pushes", "moves"])
def test_the_metric_decides(shorten, metric):
    level = load_collection("microban").level(15)  # its two optima differ
    given = [solve(level, optimal=each).solution for each in ("pushes", "moves")]
    assert len(given[0]) > len(given[1])
    (line,) = lines(shorten(write((level, given[metric == "pushes"])), "--metric", metric, "--json")[1])
    assert (line[metric], line["improved"]) == (oracle.fewest(level.rows, metric), True)


@pytest.mark.parametrize(("bad", "expected", "reason"), [((), 1, "no solution"), (("l",), 2, "wall")])
def test_a_level_with_nothing_to_start_from_does_not_stop_the_rest(shorten, bad, expected, reason):
    status, out, _ = shorten(write((CORRIDOR, *bad), (HALL, "udRRR")), "--json")
    first, second = lines(out)
    assert (status, first["status"], reason in first["problem"]) == (expected, "invalid", True)
    assert [second[key] for key in ("title", "solution", "given_moves", "improved")] == [
        "Hall",
        "RRR",
        5,
        True,
    ]


def test_a_broken_solution_beside_a_good_one_is_named(shorten):
    status, _, err = shorten(write((HALL, "l", "udRRR")))
    assert (status, "level 1: passed over a solution" in err) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "expected", "reason"),
    [
        ([], 2, "--library"),
        (["microban"], 2, "holds no solution"),
        (["microban", "--library"], 2, "no SOURCE"),
        (["--library", "--output", "out.sok"], 2, "export"),
        (["--library"], 1, "no solution to shorten"),
    ],
)
def test_nothing_to_shorten_is_explained(shorten, arguments, expected, reason):
    status, out, err = shorten(*arguments)
    assert (status, out, reason in err) == (expected, "", True)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_keeps_the_best_so_far(shorten, monkeypatch):
    work = Shortener._work

    def interrupted(self):
        result = work(self)
        os.kill(os.getpid(), signal.SIGINT)
        while not self._checkpoint():
            time.sleep(0.01)
        return result

    monkeypatch.setattr(Shortener, "_work", interrupted)
    status, out, _ = shorten(write((HALL, "udRRR"), (CORRIDOR, "RR")), "--jobs", 1, "--output", "out.sok")
    assert (status, "1 not finished" in out, "1 record fell" in out) == (130, True, True)
    assert solutions("out.sok") == [("udRRR", "RRR")]


def test_the_library_gains_the_solver_s_solutions_and_keeps_mine(shorten):
    with closing(Store()) as store:
        Progress(store).record(HALL, "udRRR", Finder.PLAYER)
        Progress(store).record(MICROBAN_2, "rl" + SOLUTION, Finder.PLAYER)
    status, out, _ = shorten("--library", "--metric", "moves", "--json")
    found = [(line["source"], line["level"], line["moves"]) for line in lines(out)]
    assert (status, found) == (0, [(load_collection("microban").title, 2, 16), ("Other levels", 1, 3)])
    assert "No record fell." in shorten("--library")[1]
    with closing(Store()) as store:
        kept = [(record.finder, record.snapshot.moves) for record in Records(store).of(HALL)]
    assert kept == [("player", "udRRR"), ("solver", "RRR")]
