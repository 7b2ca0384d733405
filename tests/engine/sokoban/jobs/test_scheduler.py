from types import SimpleNamespace

import pytest

from engine.sokoban.jobs.scheduler import GIVEN_UP, KEEP_TURN, SLICE, Answer, Clock, Entry, Scheduler, Search
from engine.sokoban.results import Status


def entry(name, work=1, memory=1, *, cost=SLICE, slices=10**9, ending=GIVEN_UP, turn=1, **options):
    """A search that logs its slices, each of that cost, and takes so many in a turn."""

    class Logger(Search):
        def run(self):
            self.team.searches[name] = self
            for number in range(1, slices + 1):
                self.team.clock.work += cost
                self.team.log.append(name)
                yield KEEP_TURN if number % turn else None
            if ending is MemoryError:
                raise MemoryError
            return ending

    return Entry(name, Logger, work, memory, **options)


def run(*portfolio, slices=600):
    team = SimpleNamespace(clock=Clock(), log=[], searches={})
    scheduler = Scheduler(portfolio, team, 1200)
    return scheduler, next(filter(None, (scheduler.advance() for _ in range(slices))), None)


def test_work_follows_the_shares_whatever_a_slice_costs():
    scheduler, _ = run(entry("a", 1, cost=SLICE // 5), entry("b", 3, cost=4 * SLICE), entry("c", 2, turn=3))
    whole = scheduler.team.clock.work
    assert [each.work / whole for each in scheduler.stats] == pytest.approx([1 / 6, 3 / 6, 2 / 6], abs=0.01)
    assert "".join(scheduler.team.log)[:-2].replace("ccc", "").count("c") <= 2


def test_a_search_that_does_no_work_lets_the_others_run():
    scheduler, _ = run(entry("a", cost=0), entry("b"))
    assert scheduler.stats[0].work == 0 and scheduler.team.log.count("b") > 50


def test_a_search_waits_for_its_time():
    assert run(entry("a"), entry("b", wait=4.5))[0].team.log.index("b") == 5


def test_memory_is_shared_among_those_that_apply():
    scheduler, _ = run(
        entry("a"), entry("b", memory=3), entry("c", applies=lambda _: False), entry("d", lambda _: 0)
    )
    assert {name: each.memory.limit for name, each in scheduler.team.searches.items()} == {"a": 300, "b": 900}


@pytest.mark.parametrize("ending", [GIVEN_UP, MemoryError])
def test_a_search_that_ends_undecided_leaves_its_turns_and_memory(ending):
    solved = Answer(Status.SOLVED, "R")
    scheduler, answer = run(entry("a", slices=2, ending=ending), entry("b", slices=9, ending=solved))
    assert (answer.solution, answer.finished_by) == ("R", "b")
    assert scheduler.team.searches["b"].memory.limit == 1200


def test_it_ends_undecided_when_all_have_or_a_needed_one_is_full():
    assert run(entry("a", slices=2))[1].status is Status.TIMEOUT
    assert run(entry("a", slices=2, ending=MemoryError), entry("b", slices=5))[1].status is Status.MEMORY
    assert run(entry("a", slices=2, ending=MemoryError, needed=True), entry("b"))[1].status is Status.MEMORY
