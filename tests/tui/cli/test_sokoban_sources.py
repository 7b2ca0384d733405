import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest

from engine.sokoban import load_collection, read_collection
from engine.sokoban.library.records.own_levels import OwnLevels
from engine.sokoban.search.solver import Solver
from engine.store import Store
from tests.engine.sokoban.samples import ONE_PUSH, TWO_PUSHES, zipped

ROOM = "#######\n#     #\n# $ . #\n#@    #\n#######\n"


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lib").mkdir()
    Path("lib/a.xsb").write_text(f"; One\n{ONE_PUSH}\n; Two\n{TWO_PUSHES}")
    Path("lib/b.zip").write_bytes(zipped({"c.gz": gzip.compress(f"; Room\n{ROOM}".encode())}))


@pytest.fixture
def run(cli):
    def as_json(*arguments):
        status, out, err = cli("sokoban", *arguments, "--json")
        return status, [json.loads(line) for line in out.splitlines()], err

    return as_json


@pytest.fixture
def searches(monkeypatch):
    titles, work = [], Solver._work
    monkeypatch.setattr(Solver, "_work", lambda self: (titles.append(self._level.title), work(self))[1])
    return titles


def places(lines):
    return [(Path(line["source"]).as_posix(), line["level"], line["title"]) for line in lines]


def snapshots(path):
    return [[(each.title, each.moves) for each in level.snapshots] for level in load_collection(path).levels]


@pytest.mark.parametrize("command", ["list", "analyze", "solve"])
def test_a_level_is_named_by_its_file_and_a_bad_file_spares_the_rest(run, command):
    expected = [("lib/a.xsb", 1, "One"), ("lib/a.xsb", 2, "Two"), ("lib/b.zip/c.gz", 1, "Room")]
    status, lines, err = run(command, "lib")
    assert (status, places(lines), err) == (0, expected, "")
    Path("lib/0.zip").write_bytes(b"PK\3\4")
    status, lines, err = run(command, "lib")
    assert (status, places(lines)) == (0 if command == "list" else 2, expected)
    assert "0.zip: damaged zip file" in err


def test_several_sources_and_open_ranges(run):
    assert [line["level"] for line in run("solve", "microban", "--level", "154-")[1]] == [154, 155]
    status, lines, err = run("solve", "lib", "absent", "lib/a.xsb", "--level", "2-")
    assert (status, places(lines), "absent: no such file" in err) == (2, [("lib/a.xsb", 2, "Two")], True)
    for source, selection, words in [("lib/a.xsb", "3-", "no level 3"), ("lib", "3", "no file has")]:
        status, lines, err = run("solve", source, "--level", selection)
        assert (status, lines, words in err) == (2, [], True)


@pytest.mark.parametrize("command", ["list", "analyze", "solve", "verify"])
def test_an_encoding_can_be_given(run, command):
    Path("old.gz").write_bytes(gzip.compress(f"; 推箱子\n{ONE_PUSH}Solution\nR\n".encode("gbk")))
    status, (line,), err = run(command, "old.gz", "--encoding", "gbk")
    assert (status, line["title"], err) == (0, "推箱子", "")


def test_moves_need_one_level(run):
    assert "name one, such as" in run("verify", "lib", "--level", 1, "R")[2]
    assert "for one level" in run("verify", "lib/a.xsb", "--level", "1-", "R")[2]
    assert places(run("shorten", "lib/b.zip", "rluRR")[1]) == [("lib/b.zip/c.gz", 1, "Room")]


def test_my_levels_are_a_source(run, cli):
    assert "My levels is empty" in cli("mine")[2]
    assert "My levels is empty" in run("list", "mine")[2]
    with closing(Store()) as store:
        OwnLevels(store).add(read_collection(f"; Room\n{ROOM}").level(1))
    assert places(run("solve", "mine")[1]) == [("mine", 1, "Room")]
    (group,) = run("duplicates", "mine", "lib")[1]
    assert places(group["levels"]) == [("mine", 1, "Room"), ("lib/b.zip/c.gz", 1, "Room")]


def test_verify_checks_every_solution(run, cli):
    assert run("verify", "lib")[:2] == (2, [])
    Path("s.sok").write_text(
        f"{ROOM}\nSolution A\nuRR\n\nSnapshot\nuR\n\nSolution B\nuRRR\n\nSolution C\n2(u\n\n"
        f"{ONE_PUSH}\nSolution\nr\n"
    )
    status, lines, _ = run("verify", "s.sok")
    found = [(line["level"], line["solution_title"][-1], line["valid"]) for line in lines]
    assert (status, found) == (1, [(1, "A", True), (1, "B", False), (1, "C", False), (2, "n", True)])
    status, out, _ = cli("sokoban", "verify", "s.sok", "--level", 2)
    assert (status, "1 of 1 solution valid" in out) == (0, True)


def test_solve_searches_only_what_its_output_lacks(run, searches):
    solve = ("solve", "lib", "--jobs", 1, "--output", "lib/out.sok")
    run(*solve, "--level", 2)
    status, lines, _ = run(*solve)
    assert (status, searches) == (0, ["Two", "One", "Room"])
    assert [(line["solution"], line["stored"]) for line in lines] == [
        ("R", False),
        ("RR", True),
        ("uRR", False),
    ]
    before = Path("lib/out.sok").read_bytes()
    status, lines, _ = run(*solve)
    assert (status, len(lines), len(searches), Path("lib/out.sok").read_bytes()) == (0, 3, 3, before)
    assert run(*solve, "--overwrite")[0] == 0 and len(searches) == 6


def test_optimal_needs_a_proof_of_that_count(run, searches):
    Path("out.sok").write_text(f"{ROOM}Title: Room\n\nSolution\nrluRR\n")
    for extra, expected, count in [
        ((), ("rluRR", None), 0),
        (("--optimal", "moves"), ("uRR", "moves"), 1),
        (("--optimal", "moves"), ("uRR", "moves"), 1),
        (("--optimal", "pushes"), ("uRR", "pushes"), 2),
        (("--optimal", "pushes"), ("uRR", "pushes"), 2),
    ]:
        (line,) = run("solve", "lib/b.zip", "--output", "out.sok", *extra)[1]
        assert ((line["solution"], line["optimal"]), len(searches)) == (expected, count)
    assert snapshots("out.sok") == [[("Solution", "rluRR"), ("Solution", "uRR")]]


def test_a_stored_solution_that_does_not_replay_is_kept_and_solved_again(run):
    Path("out.sok").write_text(f"{ROOM}Title: Room\n\nSolution\nuR\n")
    status, (line,), err = run("solve", "lib/b.zip", "--output", "out.sok")
    assert (status, line["stored"], "does not replay" in err) == (0, False, True)
    assert snapshots("out.sok") == [[("Solution", "uR"), ("Solution", "uRR")]]


def test_the_output_keeps_what_it_and_the_source_held(run):
    Path("in.sok").write_text(
        f"Collection: In\n\nOur words.\n\nRoom\n\n{ROOM}\nTip: up\n\nIdea\nuR\nDate: 2011\n"
    )
    Path("out.sok").write_text(
        f":: top\nAuthor: Bo\n\nMy words.\n\nRoom\n\n{ROOM}\nMood: fine\n:: hidden\n\nSaveGame\nu*R\n"
    )
    for _ in range(2):
        assert run("solve", "in.sok", "lib/a.xsb", "--output", "out.sok")[0] == 0
        out = load_collection("out.sok")
        assert snapshots("out.sok")[0] == [("SaveGame", "uR"), ("Idea", "uR"), ("Solution", "uRR")]
        assert [(level.title, level.author) for level in out.levels] == [
            ("Room", "Bo"),
            ("One", ""),
            ("Two", ""),
        ]
        for words in (
            "Our words.",
            "My words.",
            "Tip: up",
            "Mood: fine",
            "Date: 2011",
            "u*R",
            ":: top",
            ":: hidden",
        ):
            assert Path("out.sok").read_text().count(words) == 1


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(ONE_PUSH.encode()),
        b"<SokobanLevels><Level Id='1'><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>",
        f"; Caf\xe9\n{ONE_PUSH}".encode("latin-1"),
        ONE_PUSH.replace("$", "?").encode(),
        b"No levels.",
    ],
    ids=["gzip", "slc", "guessed encoding", "unreadable board", "prose"],
)
def test_an_output_that_cannot_be_written_back_is_refused(run, content):
    Path("out.sok").write_bytes(content)
    status, lines, err = run("solve", "lib", "--output", "out.sok")
    assert (status, lines, "would lose" in err, Path("out.sok").read_bytes()) == (2, [], True, content)


def test_the_output_of_the_first_release_is_added_to(run, searches):
    Path("old.txt").write_text(
        f"Collection: a\nComment:\nHi\nComment-End:\n\n{ONE_PUSH}Title: One\nSolution\nR\n"
    )
    assert (run("solve", "lib/a.xsb", "--output", "old.txt")[0], searches) == (0, ["Two"])
    assert snapshots("old.txt") == [[("Solution", "R")], [("Solution", "RR")]]


def test_convert_names_what_it_drops_and_destroys_nothing(run):
    run("solve", "lib", "--output", "all.sok")
    status, (line,), err = run("convert", "all.sok", "--output", "all.slc")
    assert (status, line["dropped"]) == (0, ["3 solutions", "the notes of 3 levels"])
    assert "dropped 3 solutions" in err
    assert load_collection("all.slc").levels == load_collection("lib").levels
    for source, output, extra, words in [
        ("lib", "all.slc", (), "exists"),
        ("all.slc", "all.slc", ("--overwrite",), "is the source"),
        ("lib", "all.doc", (), "must end in"),
    ]:
        before = Path("all.slc").read_bytes()
        status, _, err = run("convert", source, "--level", 1, "--output", output, *extra)
        assert (status, words in err, Path("all.slc").read_bytes()) == (2, True, before)
    assert run("convert", "lib", "--level", 2, "--output", "all.slc", "--overwrite")[0] == 0
    assert [level.title for level in load_collection("all.slc").levels] == ["Two"]


def test_convert_keeps_a_players_records(run, reference):
    source = reference / "cases" / "field" / "my-records.sok"
    assert run("convert", source, "--output", "out.sok")[::2] == (0, "")
    given, written = load_collection(source), load_collection("out.sok")
    assert written == given and [len(level.snapshots) for level in written.levels] == [5, 1]
    assert [(e.notes, e.snapshots) for e in written.levels] == [(e.notes, e.snapshots) for e in given.levels]
