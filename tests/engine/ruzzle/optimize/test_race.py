import threading
import time

import pytest

from engine.jobs import Ending, Limits
from engine.ruzzle import STRATEGIES, Constraints, Optimizer, Race, find_words, load_lexicon, parse_board


@pytest.fixture(scope="module")
def english():
    return load_lexicon("english")


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_each_lane_finds_what_its_strategy_finds_alone(english):
    limits = Limits(work=1000 * len(STRATEGIES), seed=3)
    result = Race(english, size=(3, 3), limits=limits).run()
    alone = Limits(work=1000, seed=3, threads=1)
    assert {lane.strategy: lane.value for lane in result.lanes} == {
        name: Optimizer(english, size=(3, 3), strategy=name, limits=alone).run().value for name in STRATEGIES
    }
    assert result.ending is Ending.WORK
    assert result.value == max(lane.value for lane in result.lanes) == len(find_words(result.board, english))


@pytest.mark.parametrize("threads", [1, 2, 16])
def test_shares_are_fair_and_a_paused_race_stops(english, threads):
    race, results = Race(english, size=(5, 5), limits=Limits(threads=threads)), []
    thread = threading.Thread(target=lambda: results.append(race.run()), daemon=True)
    thread.start()
    wait_for(lambda: max(lane.cpu_seconds for lane in race.progress.lanes) > 0.15)
    shares = [lane.cpu_seconds for lane in race.progress.lanes if not lane.finished]
    race.pause()
    race.stop()
    thread.join(30)
    assert max(shares) - min(shares) < 0.12
    assert results[0].ending is Ending.STOPPED
    assert all(0 < lane.reached_at <= lane.cpu_seconds for lane in results[0].lanes)


def test_every_lane_keeps_the_constraints(english):
    constraints = Constraints(locked={(0, 1): "z"}, excluded="e", required=("cat",))
    result = Race(english, size=(3, 3), constraints=constraints, limits=Limits(work=2000, seed=1)).run()
    assert result.top
    for ranked in result.top:
        assert ranked.board[0, 1] == "z"
        assert "e" not in ranked.board.letters
        assert "cat" in {word.text for word in find_words(ranked.board, english)}


def test_lanes_that_share_a_start_are_one_hit(english):
    result = Race(english, start=parse_board("te/as"), limits=Limits(work=len(STRATEGIES))).run()
    assert result.hits == 1 < result.restarts
