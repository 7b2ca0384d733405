import json

import pytest

from engine.ruzzle import Optimizer


@pytest.fixture
def ruzzle(cli, tmp_path):
    path = tmp_path / "[b]words.txt"
    path.write_text("at\neat\ntea\nquate\n")
    return lambda command, *arguments: cli("ruzzle", command, "--dict", path, *arguments)


def test_words_as_json(ruzzle):
    status, out, _ = ruzzle("words", "TEA/zzz", "--bonus", "TL - DW/- - -", "--json")
    word = {"word": "tea", "tiles": "tea", "points": 10, "path": [[0, 0], [0, 1], [0, 2]]}
    assert (status, json.loads(out)) == (0, {"board": "tea/zzz", "count": 1, "points": 10, "words": [word]})


def test_words_for_people(ruzzle):
    _, out, _ = ruzzle("words", "qa", "et", "--rules", "boggle")
    assert out.index("Qu A") < out.index("5 letters (1)") < out.index("quate 2") < out.index("3 letters (2)")
    assert "3 words, 4 points; Boggle rules, [b]words.txt" in out


def test_score_goes_on_past_a_bad_line(ruzzle, tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("te/az\r\n\r\nabc\r\nTEAZZZZZZZZZZZZZ\r\n")
    status, out, err = ruzzle("score", path, "--objective", "points")
    assert (status, out) == (2, "te/az 8\nTEAZZZZZZZZZZZZZ 3\n")
    assert "boards.txt, line 3" in err


@pytest.mark.parametrize(("target", "expected"), [(3, 0), (4, 1)])
def test_optimize_says_whether_it_reached_the_target(ruzzle, target, expected):
    status, out, _ = ruzzle(
        "optimize", "--size", "2x2", "--target", target, "--boards", 9000, "--seed", 1, "--json"
    )
    record = json.loads(out)
    assert (status, record["value"]) == (expected, 3)
    assert record.keys() >= {"board", "evaluated", "restarts", "hits", "seconds"}


@pytest.mark.parametrize(("between", "expected"), [("1-2", 0), ("3-4", 1)])
def test_optimize_says_whether_it_met_the_range(ruzzle, between, expected):
    options = ("--lock", "#./..", "--forbid", "tea", "--require", "at", "--boards", 3000, "--seed", 1)
    status, out, err = ruzzle("optimize", *options, "--between", between, "--json")
    record = json.loads(out)
    assert (status, record["board"][0]) == (expected, ".")
    assert ("the most found is 1" in err) == bool(expected)


def test_an_interrupted_search_prints_its_best(ruzzle, monkeypatch):
    run = Optimizer.run
    monkeypatch.setattr(Optimizer, "run", lambda job: (job.stop(), run(job))[1])
    status, out, _ = ruzzle("optimize")
    assert status == 130
    assert "Best found" in out


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (("words", "abc"), "3 of 16"),
        (("words", "ab/cd", "--language", "xx"), "unknown language"),
        (("words", "ab/cd", "--min-length", 0), "minimum length"),
        (("words", "ab/cd", "--dict", "nowhere"), "no word list 'nowhere'"),
        (("score", "nowhere"), "cannot read nowhere"),
        (("optimize", "--size", "9x9"), "1 to 8"),
        (("optimize", "--size", "3x3", "--start", "at/ea"), "--start is 2x2"),
    ],
)
def test_bad_input(ruzzle, arguments, fault):
    status, out, err = ruzzle(*arguments)
    assert (status, out) == (2, "")
    assert fault in err


def test_the_commands_read_the_notation_of_the_app(ruzzle, tmp_path):
    assert json.loads(ruzzle("words", "t2ea3/zzz", "--json")[1])["points"] == 10
    assert ruzzle("words", "t2ea3/zzz", "--bonus", "DL - -/- - -")[0] == 2
    status, out, err = ruzzle("words", "-------\n| T Ea |\n| . Z |\n-------", "--json")
    assert (status, json.loads(out)["board"], json.loads(out)["count"]) == (0, "t(ea)/.z", 2)
    assert err.endswith("has Z\n")
    path = tmp_path / "boards.txt"
    path.write_text("t2ea3/zzz\n\n2 2\nT Ea\nZ  #\n")
    assert ruzzle("score", path, "--objective", "points")[:2] == (0, "t2ea3/zzz 10\nt(ea)/z. 6\n")
    assert ruzzle("optimize", "--start", "t2eaa", "--size", "2x2", "--boards", "1")[0] == 0
    status, _, err = ruzzle("optimize", "--start", "t(ea)/aa")
    assert status == 2 and "two-letter tile Ea" in err


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (("score", "boards.txt"), "te/az 2"),
        (("optimize", "--size", "2x2", "--boards", "500", "--seed", "1"), "2 common words"),
        (("prove", "--size", "2x2"), "Proven best: 2 common words"),
    ],
)
def test_common_words_as_the_objective(cli, tmp_path, monkeypatch, arguments, answer):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "boards.txt").write_text("te/az\n")
    (tmp_path / "rated.txt").write_text("# puzzletui word list 1\nat 10\neat 35\neta 70\n")
    (tmp_path / "plain.txt").write_text("zzt\ntzz\n")
    command = ("ruzzle", *arguments, "--jobs", "1", "--objective", "common", "--dict")
    status, out, _ = cli(*command, "rated.txt")
    assert (status, answer in out) == (0, True)
    status, out, err = cli(*command, "plain.txt")
    assert (status, out, "plain.txt does not say which words are common" in err) == (2, "", True)


def test_optimize_prints_the_paths_of_required_words(ruzzle):
    command = (
        "optimize",
        "--lock",
        "t../..a",
        "--exclude",
        "ta",
        "--require",
        "tea,ea",
        "--boards",
        "1",
        "--seed",
        "1",
    )
    found = json.loads(ruzzle(*command, "--json")[1])
    rows, paths = found["board"].split("/"), {each["word"]: each["path"] for each in found["required"]}
    assert ["".join(rows[row][column] for row, column in path) for path in paths.values()] == ["tea", "ea"]
    assert f"  TEA  1:1 {paths['tea'][1][0] + 1}:2 2:3\n  EA   " in ruzzle(*command)[1]
