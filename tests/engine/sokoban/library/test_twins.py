import hashlib
from random import Random

import pytest
from hypothesis import given, strategies as st

from engine.sokoban import Level, load_collection, read_collection, solve
from engine.sokoban.play.symmetry import SYMMETRIES
from engine.sokoban.play.twins import carry_over, twin_key
from tests.engine.sokoban import oracle
from tests.engine.sokoban.twin_oracle import crowded_rows, disguise, essence, ever_used, in_play

RANDOMS = st.randoms(use_true_random=True)
CORRIDOR = "#######|#@ $ .#|#######"


def level(text):
    return Level(tuple(text.split("|")))


def key(text):
    return twin_key(level(text))


def test_stored_keys_never_change():
    """If this fails, raise KEY_VERSION and migrate what is stored."""
    assert key(CORRIDOR) == "1:" + hashlib.sha256(b".\n \n$\n@\n@\n").hexdigest()[:32]
    assert (
        key("#####|#@$ #|#####")
        == "1:" + hashlib.sha256(b"unplayable\n###\n# #\n#$#\n#@#\n###").hexdigest()[:32]
    )
    keys = "".join(map(twin_key, load_collection("microban").levels))
    assert hashlib.sha256(keys.encode()).hexdigest()[:16] == "5a1011685a9db199"


@pytest.mark.parametrize(
    "twin",
    [
        "#######|#. $ @#|#######",
        "###|#.#|# #|#$#|#@#|# #|###",
        " #####|#@ $ .#| #####",
        "||   #######|   #@ $ .#   |   #######|",
        "####### *|#@ $ .# #|#######|#  *  #|#######",
        "########|#@ $ .*#|########",
        "**######|**@ $ .#|  ######",  # boxes stand in for the wall
        "#######|#@ $ .#|###*###|#######",
        "#########|#@ $ .**#|######**#|#########",
    ],
)
def test_twins_of_a_corridor(twin):
    assert not level(twin).problems
    assert key(twin) == key(CORRIDOR)
    assert oracle.solves(level(twin).rows, carry_over("rRR", level(CORRIDOR), level(twin)))


@pytest.mark.parametrize(
    "other",
    [
        "#######|#  $@.#|#######",  # the player is on the other side
        "#######|#@ . $#|#######",
        "########|#@ $ . #|########",  # floor that no solution needs
        "#########|#@ $ .* #|#########",  # a box on a goal that can move
        "#######|#@ $ .#|#######|# $ . #|#######",  # out of play, and so never solved
        "#######|#@ $ .#|#*#####|# #|###",
    ],
)
def test_near_misses_differ(other):
    assert key(other) != key(CORRIDOR)
    assert carry_over("rRR", level(CORRIDOR), level(other)) is None


def test_a_box_that_the_player_can_never_get_behind_is_decoration():
    assert key("#########|###### ##|#@ $ .*##|###### ##|#########") == key(CORRIDOR)


def test_keys_group_as_the_oracle_does():
    random = Random(1)
    boards = {crowded_rows(random, *random.choice([(2, 3), (3, 2), (3, 4)])) for _ in range(2500)}
    pairs = {(twin_key(Level(rows)), essence(rows)) for rows in boards}
    keys, essences = map(set, zip(*pairs, strict=True))
    assert len(keys) == len(essences) == len(pairs) < len(boards) - 300


@given(RANDOMS)
def test_play_never_touches_what_is_called_decoration(random):
    rows = crowded_rows(random, 4, 4)
    assert ever_used(rows) <= in_play(rows)


@given(RANDOMS, st.sampled_from([crowded_rows, oracle.random_rows]))
def test_a_disguise_keeps_the_key_and_takes_the_solution(random, make):
    rows = make(random)
    original, twin = Level(rows), Level(disguise(rows, random))
    assert twin_key(twin) == twin_key(original)
    assert oracle.fewest(twin.rows) == oracle.fewest(rows)
    if solution := solve(original).solution:
        carried = carry_over(solution.lower(), original, twin)
        assert oracle.solves(twin.rows, carried)
        assert len(carried.lstrip("lurd")) == len(solution.lstrip("lurd"))


def test_every_microban_level_is_known_in_disguise():
    random, levels = Random(2), load_collection("microban").levels
    keys = [twin_key(each) for each in levels]
    assert [twin_key(Level(disguise(each.rows, random))) for each in levels] == keys
    assert len(set(keys)) == len(levels)


def test_the_first_walk_is_made_anew_only_from_another_square():
    corridor = level(CORRIDOR)
    assert carry_over("rl3r", corridor, level("#######|#. $@ #|#######")) == "LL"
    assert carry_over("rl3r", corridor, level("#######|#. $ @#|#######")) == "lrlLL"


def test_a_symmetric_level_takes_the_nearer_start():
    left = level("#########|#@      #|# $. .$ #|#########")
    right = level("#########|#     @ #|# $. .$ #|#########")
    assert carry_over("dRurrrrrdL", left, right) == "rdLullllldR"


@pytest.mark.parametrize("moves", ["", "rR", "rRRR", "u", "solved!"])
def test_only_a_solution_carries_over(moves):
    assert carry_over(moves, level(CORRIDOR), level(CORRIDOR)) is None


UNPLAYABLE = ["", "#####|#@$ #|#####", "#####|# $.#|#####", "######|#@$.@#|######", "#####|#@$.|#####"]


def test_an_unplayable_level_is_only_its_own_drawing():
    levels = [level(text) for text in UNPLAYABLE]
    assert all(each.problems for each in levels)
    assert len({twin_key(each) for each in levels}) == len(levels)
    for each in levels:
        padded = ("", *(f"  {row} " for row in each.rows))
        assert {twin_key(Level(symmetry.rows(padded))) for symmetry in SYMMETRIES} == {twin_key(each)}
        assert carry_over("R", each, each) is None


def test_a_misread_level_is_no_twin_of_what_was_left_of_it():
    misread = read_collection("#######\n#@ $x.#\n#######").level(1)
    assert misread.rows == level(CORRIDOR).rows
    assert twin_key(misread) != key(CORRIDOR)


def test_the_largest_board():
    rows = ("#" * 512, "#@$." + " " * 507 + "#", *["#" + " " * 510 + "#"] * 509, "#" * 512)
    assert carry_over("R", Level(rows), Level(SYMMETRIES[-1].rows(rows))) == "U"
