from dataclasses import replace

import pytest

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban import BatchShortener, Shortener, read_collection
from tests.engine.sokoban.samples import BROKEN, ROOM, as_solutions

LEVEL = read_collection(ROOM).level(1)


def test_each_level_starts_from_its_own_solutions_that_replay():
    levels = [replace(LEVEL, snapshots=as_solutions(*each)) for each in [("l", "udRudRR"), (), ("x",)]]
    results = BatchShortener([*levels, read_collection(BROKEN).level(1)], metric="moves").run()
    assert [result.solution for result in results] == ["RRR", None, None, None]
    assert {result.status for result in results[1:]} == {"invalid"}


def test_wrong_moves_spoil_only_their_level():
    wrong, right = BatchShortener([LEVEL] * 2, solutions=[["RRR", "RR"], ["udRRR"]]).run()
    assert (wrong.status, "off the goals" in wrong.problem, right.solution) == ("invalid", True, "RRR")


def test_the_one_level_with_a_solution_gets_every_core_and_all_its_solutions(monkeypatch):
    seen = []

    def watched(level, moves, *, metric, others, limits):
        seen.append((moves, others, metric, limits.threads))
        return Shortener(level, moves, limits=Limits(work=1))

    monkeypatch.setattr("engine.sokoban.search.batch.Shortener", watched)
    solutions = [[], ["RRR", "udRRR"], []]
    BatchShortener([LEVEL] * 3, solutions=solutions, metric="moves", limits=Limits(threads=4)).run()
    assert seen == [("RRR", ["udRRR"], "moves", 4)]


@pytest.mark.parametrize("options", [{"metric": "lines"}, {"solutions": []}, {"solutions": ["RRR"]}])
def test_senseless_arguments_are_refused(options):
    with pytest.raises(LimitError):
        BatchShortener([LEVEL], **options)
