"""Proofs that 0.1.0 began or finished resume to the right answer.

In format 1, which 30a94fb wrote, lines without boards count for nothing. dbea300 wrote format 2.
"""

import json
from contextlib import closing
from functools import cache
from itertools import product
from string import ascii_lowercase

import pytest

from engine import __version__
from engine.jobs import Limits
from engine.ruzzle import Board, Constraints, Objective, Prover, load_lexicon, score_boards
from engine.store import Store
from tests.promises.screen import open_app

EXCLUDED = "bcdfghijkmnoqruvwxyz"
CLASSES = 24  # of the unfinished proof, whose nine closed classes have no boards


@cache
def brute_force(*tiles, columns, objective=Objective.WORDS):
    """The highest value and its boards, given the letters that each tile may have."""
    boards = [Board.from_letters("".join(letters), columns=columns) for letters in product(*tiles)]
    values = score_boards(boards, load_lexicon("english"), objective=objective)
    most = max(values)
    return most, {board.canonical() for board, value in zip(boards, values, strict=True) if value == most}


def answer(result):
    return result.value, {board.canonical() for board in result.boards}


def resume(work):
    """The journal is not named: it must be found where 0.1.0 left it. `work` counts the classes to close."""
    limits = Limits(work=work, threads=1, seed=1)
    return Prover(
        load_lexicon("english"), size=(2, 3), constraints=Constraints(excluded=EXCLUDED), limits=limits
    ).run()


def test_an_unfinished_proof_closes_its_classes_again(restore):
    restore("proofs")
    begun = resume(work=1)
    assert (begun.proven, begun.resumed, begun.closed, begun.classes) == (False, 0, 1, CLASSES)
    ended = resume(work=CLASSES - 1)
    assert (ended.proven, ended.resumed) == (True, 1)
    assert answer(ended) == brute_force(*["aelpst"] * 6, columns=3)


def test_an_unfinished_proof_of_format_2_keeps_its_closed_classes(restore):
    restore("proofs", "dbea300")
    ended = resume(work=None)
    assert (ended.proven, ended.resumed) == (True, 9)
    assert answer(ended) == brute_force(*["aelpst"] * 6, columns=3)


@pytest.mark.parametrize("commit", ["30a94fb", "dbea300"])
def test_a_finished_proof_closes_nothing(restore, commit):
    result = Prover(
        load_lexicon("english"),
        size=(2, 2),
        objective=Objective.POINTS,
        constraints=Constraints(locked={(0, 0): "s"}, excluded="h"),
        journal=restore("finished.journal", commit),
    ).run()
    assert (result.proven, result.resumed) == (True, result.classes)
    free = ascii_lowercase.replace("h", "")
    assert answer(result) == brute_force("s", free, free, free, columns=2, objective=Objective.POINTS)


def test_the_command_resumes_it(restore, cli):
    restore("proofs")
    status, out, _ = cli(
        "ruzzle", "prove", "--size", "2x3", "--exclude", EXCLUDED, "--dict", "english", "--json"
    )
    printed = json.loads(out)
    value, boards = brute_force(*["aelpst"] * 6, columns=3)
    assert (status, printed["proven"], printed["resumed"]) == (0, True, 0)
    assert (printed["value"], printed["boards"]) == (value, sorted(map(str, boards)))


def test_the_command_says_how_to_resume_what_the_old_default_list_began(restore, cli):
    restore("proofs")
    _, out, err = cli("ruzzle", "prove", "--size", "2x3", "--exclude", EXCLUDED, "--jobs", 1, "--json")
    assert (json.loads(out)["resumed"], "--dict english" in err) == (0, True)


def test_format_2_can_be_checked_and_merged(restore, cli):
    status, out, _ = cli("ruzzle", "check", restore("finished.journal", "dbea300"), "--jobs", 1, "--json")
    assert (status, json.loads(out)["passed"]) == (0, True)
    status, out, _ = cli("ruzzle", "merge", *restore("proofs", "dbea300").iterdir(), "--json")
    assert (status, json.loads(out)["closed"]) == (1, 9)


def test_they_can_be_checked_and_merged_as_they_are(restore, cli, tmp_path):
    finished = restore("finished.journal")
    before = finished.read_bytes()
    status, out, _ = cli("ruzzle", "check", finished, "--jobs", 1, "--json")
    assert (status, json.loads(out)["sampled"], finished.read_bytes()) == (0, 1, before)
    (begun,) = restore("proofs").iterdir()
    status, out, _ = cli("ruzzle", "merge", begun, "--output", tmp_path / "merged", "--json")
    assert (status, len(json.loads(out)["missing_classes"])) == (1, CLASSES)


@pytest.mark.parametrize("commit", ["30a94fb", "dbea300"])
def test_their_cost_is_unknown(restore, cli, commit):
    status, out, _ = cli("ruzzle", "check", restore("finished.journal", commit), "--jobs", 1)
    assert (status, "Cost: unknown" in out, "unrecorded version" in out) == (0, True, True)


@pytest.mark.parametrize(("commit", "kept"), [("30a94fb", 0), ("dbea300", 9)])
def test_they_merge_with_format_3_and_their_cost_is_partial(restore, cli, tmp_path, commit, kept):
    (old,) = restore("proofs", commit).iterdir()
    before, new, merged = old.read_bytes(), tmp_path / "new", tmp_path / "merged"
    cli("ruzzle", "merge", old, "--output", new)
    cli("ruzzle", "prove", "--size", "2x3", "--exclude", EXCLUDED, "--journal", new, "--jobs", 1)
    assert cli("ruzzle", "merge", old, new, "--output", merged)[0] == 0
    resume(work=None)
    assert old.read_bytes().startswith(before) == (commit == "dbea300")
    for journal in (merged, old):
        told = json.loads(cli("ruzzle", "check", journal, "--jobs", 1, "--json")[1])
        assert (told["proven"], told["untimed"], told["versions"]) == (True, kept, [__version__])
        assert told["cpu_seconds"] > 0


async def test_the_app_resumes_it(restore):
    (journal,) = restore("proofs").iterdir()
    value, _ = brute_force(*["aelpst"] * 6, columns=3)
    with closing(Store()) as store:
        store.set_setting("ruzzle.list", "english")
    async with open_app() as user:
        await user.press("f3")
        await user.finds("list = english")
        await user.press(f"ctrl+g 'size' enter '2x3' enter escape c tab tab '{EXCLUDED}' enter f12")
        await user.finds(f"proven = {value}")
    assert len(journal.read_bytes().splitlines()) > CLASSES and list(journal.parent.iterdir()) == [journal]
