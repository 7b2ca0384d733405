import pytest
from hypothesis import given, strategies as st

from engine.sokoban import Level, MovesError, Playback, load_collection, verify

LEVEL = load_collection("microban").level(1)
SOLUTION = "dlUrrrdLullddrUluRuulDrddrruLdlUU"


def test_each_box_is_followed_to_where_it_went():
    level = Level(("#######", "#@$  .#", "# .$  #", "#######"))
    routes = [delivery.route for delivery in Playback(level, "3rdl").deliveries]
    assert routes == [((1, 2), (1, 3), (1, 4), (1, 5)), ((2, 3), (2, 2))]


@given(st.lists(st.integers(-3, len(SOLUTION) + 3), max_size=6))
def test_any_place_matches_a_replay_from_the_start(places):
    playback = Playback(LEVEL, SOLUTION.lower())
    for place in places:
        playback.seek(place)
        replay = verify(LEVEL, SOLUTION[: max(place, 0)])
        assert (playback.position, playback.pushes_made) == (replay.position, replay.pushes)
        assert {playback.remaining(number).box for number in (0, 1)} == replay.position.boxes


def test_moves_that_do_not_solve_are_refused():
    with pytest.raises(MovesError, match="not a solution"):
        Playback(LEVEL, "d")
