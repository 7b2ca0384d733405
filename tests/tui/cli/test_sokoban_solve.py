import io
import json
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from engine.jobs import Limits
from engine.sokoban import (
    Collection,
    Solver,
    SolveResult,
    Status,
    load_collection,
    solve,
    verify,
    write_collection,
)
from tests.engine.sokoban.samples import BROKEN, ENDLESS, LOST, ONE_PUSH, TWO_PUSHES, as_solutions

SOLUTION = "rddLruulDuullddR"  # of Microban 2


@pytest.fixture
def file_of(tmp_path):
    def write(*boards):
        path = tmp_path / "levels.xsb"
        path.write_text("\n".join(boards))
        return path

    return write


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def solutions(path):
    return [level.solutions for level in load_collection(path).levels]


def test_stats_say_which_search_finished_and_what_each_spent(cli):
    command = ("sokoban", "solve", "microban", "--level", "1-3", "--jobs", "1", "--stats")
    levels = records(cli(*command, "--json")[1])
    rows = {row[0]: row[1:4] for row in map(str.split, cli(*command)[1].splitlines()) if row}
    for name in (each["name"] for each in levels[0]["searches"]):
        spent = [each for level in levels for each in level["searches"] if each["name"] == name]
        finished = sum(level["finished_by"] == name for level in levels)
        assert rows[name] == [
            str(finished),
            *(f"{sum(each[key] for each in spent):,}" for key in ("work", "nodes")),
        ]
    assert sum(int(rows[each["name"]][0]) for each in levels[0]["searches"]) == 3


def test_json_lines_follow_the_selection(cli):
    status, out, err = cli("sokoban", "solve", "microban", "--level", "2,1", "--optimal", "moves", "--json")
    assert (status, err) == (0, "")
    lines = records(out)
    assert [(r["level"], r["moves"], r["optimal"]) for r in lines] == [(2, 16, "moves"), (1, 33, "moves")]
    assert {"status", "solution", "pushes", "seconds", "nodes"} < lines[0].keys()
    assert verify(load_collection("microban").level(1), lines[1]["solution"]).valid


def test_exit_statuses_and_the_table(cli, file_of):
    status, out, _ = cli("sokoban", "solve", file_of(ONE_PUSH, LOST))
    assert status == 1
    assert "Solved 1 of 2" in out and "1 unsolvable" in out
    status, out, err = cli("sokoban", "solve", file_of(BROKEN, ONE_PUSH), "--json")
    assert (status, [r["status"] for r in records(out)]) == (2, ["invalid", "solved"])
    assert "level 1" in err and "2 boxes but 1 goal" in err
    status, out, _ = cli("sokoban", "solve", file_of(ENDLESS), "--optimal", "moves", "--time-limit", "0.05")
    assert status == 1
    assert "Out of time" in out


def test_output_adds_to_an_earlier_run(cli, file_of, tmp_path):
    source, output = file_of(ONE_PUSH, TWO_PUSHES), tmp_path / "out.sok"
    for level in (1, 2, 2):
        assert cli("sokoban", "solve", source, "--level", level, "--output", output)[0] == 0
    assert solutions(output) == [("R",), ("RR",)]


def test_output_destroys_nothing_unasked(cli, file_of, tmp_path):
    source, other = file_of("; mine\n" + ONE_PUSH), tmp_path / "other.txt"
    other.write_text(":: precious\n" + TWO_PUSHES)
    before = source.read_text(), other.read_text()
    for extra in ([source], [source, "--overwrite"], [other], [tmp_path / "no" / "folder.sok"]):
        status, out, err = cli("sokoban", "solve", source, "--output", *extra)
        assert (status, out) == (2, "")
        assert str(extra[0]) in err
    assert (source.read_text(), other.read_text()) == before
    assert cli("sokoban", "solve", source, "--output", other, "--overwrite")[0] == 0
    assert solutions(other) == [("R",)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "expected"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_ended_run_keeps_its_finished_levels(file_of, tmp_path, name, expected):
    output = tmp_path / "out.sok"
    command = [sys.executable, "-c", "from tui.cli.main import main; main()", "sokoban", "solve", "--json"]
    command += [file_of(ONE_PUSH, ENDLESS), "--optimal", "moves", "--output", output]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        process.send_signal(getattr(signal, name))
        assert (process.stdout.read(), process.wait()) == ("", expected)
    assert json.loads(first)["solution"] == "R"
    assert solutions(output)[0] == ("R",)


def test_an_unproven_search_reports_and_saves_its_best_and_starts_from_it(cli, tmp_path):
    output, level = tmp_path / "out.sok", load_collection("sasquatch").level(10)
    known = solve(level, limits=Limits(threads=1)).solution
    output.write_text(write_collection(Collection((replace(level, snapshots=as_solutions(known)),))))
    command = "sokoban", "solve", output, "--optimal", "moves", "--time-limit", 0.2
    status, out, _ = cli(*command, "--json", "--output", tmp_path / "new.sok")
    (line,) = records(out)
    assert (status, line["status"], line["solution"], line["optimal"]) == (1, "timeout", None, None)
    replay = verify(level, line["best_solution"])
    assert (replay.valid, replay.pushes, replay.moves) == (True, line["best_pushes"], line["best_moves"])
    assert line["lower_bound"] < replay.moves <= len(known)
    assert line["best_solution"] in solutions(tmp_path / "new.sok")[0]
    assert "Proven" not in (tmp_path / "new.sok").read_text()


@pytest.mark.parametrize("status", [Status.TIMEOUT, Status.STOPPED])
def test_bounds_are_worded_for_people(cli, file_of, tmp_path, monkeypatch, status):
    result = SolveResult(status=status, best_solution="RlrR", lower_bound=2)
    monkeypatch.setattr(Solver, "_work", lambda _: result)
    for count in (1, 2):
        source, output = file_of(*[TWO_PUSHES] * count), tmp_path / f"{count}.sok"
        code, out, _ = cli("sokoban", "solve", source, "--optimal", "moves", "--output", output)
        assert (code, out.count("between 2 and 4 moves"), "RlrR" in out) == (1, count, count == 1)
        assert solutions(output) == [("RlrR",)] * count


def test_verify_takes_text_a_file_or_standard_input(cli, tmp_path, monkeypatch):
    path = tmp_path / "moves.txt"
    path.write_text(SOLUTION.lower() + "\r\n", encoding="utf-16")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"r2dLr2ulD2u2l2dR\n")))
    for moves in (SOLUTION, path, "-"):
        status, out, _ = cli("sokoban", "verify", "microban", "--level", 2, moves, "--json")
        assert (status, records(out)) == (0, [{"valid": True, "pushes": 3, "moves": 16, "problem": None}])


@pytest.mark.parametrize(
    ("arguments", "expected", "words"),
    [
        (["verify", "microban", "--level", 2, "rr"], 1, "move 2 (r) walks into the wall"),
        (["verify", "microban", "--level", 2, "rx"], 2, "character 2"),
        (["verify", "microban", "--level", 2, "lost.txt"], 2, "cannot read lost.txt"),
        (["verify", "microban", "--level", 0, "r"], 2, "no level 0"),
        (["verify", "microban", "r"], 2, "--level"),
        (["verify", "-", "-"], 2, "both"),
        (["shorten", "microban", "--level", 2, "r"], 2, "not a solution"),
    ],
)
def test_wrong_moves_are_explained(cli, arguments, expected, words):
    status, out, err = cli("sokoban", *arguments)
    assert status == expected
    assert words in (out if expected == 1 else err)


def test_shorten_drops_a_detour(cli):
    status, out, _ = cli("sokoban", "shorten", "microban", "--level", 2, "rlrl" + SOLUTION, "--json")
    (record,) = records(out)
    assert (status, record["status"], record["pushes"], record["moves"]) == (0, "solved", 3, 16)
