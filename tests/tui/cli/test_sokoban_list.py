import json

import pytest


@pytest.fixture
def field(reference):
    return lambda name: str(reference / "cases" / "field" / name)


def test_solutions_and_snapshots_are_listed_apart(cli, field):
    porch = json.loads(cli("sokoban", "list", field("my-records.sok"), "--json")[1].splitlines()[0])
    assert (porch["author"], porch["notes"]) == ("Ann Example", "Difficulty: 2\nGo round the back.")
    assert porch["solutions"] == [
        {"title": "Solution/Moves 3/2", "moves": "uRR", "notes": "Date: 2011-05-04\nSolver: Me"},
        {"title": "My first try", "moves": "rluRR", "notes": ""},
    ]
    assert [each["moves"] for each in porch["snapshots"]] == ["uR", "uRR", "[urr]LL"]


def test_an_encoding_can_be_named(cli, field):
    status, out, err = cli("sokoban", "list", field("gbk-title.xsb"), "--json", "--encoding", "gbk")
    assert (status, json.loads(out)["title"], err) == (0, "小仓库", "")


def test_other_walls_are_refused(cli, field):
    status, _, err = cli("sokoban", "list", field("x-walls.txt"))
    assert (status, "line 5: the walls seem to be X" in err) == (2, True)


def test_moves_from_a_file_with_a_label(cli, field):
    status, out, _ = cli("sokoban", "verify", field("porch.xsb"), field("moves-label.txt"))
    assert (status, out) == (0, "Valid: 2 pushes, 3 moves.\n")
