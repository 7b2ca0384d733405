import pytest
from hypothesis import given, strategies as st

from engine.sokoban.play.counts import count_moves
from tests.engine.sokoban import oracle


@pytest.mark.parametrize(
    ("moves", "counts"),
    [
        ("", (0, 0, 0, 0)),
        ("lur", (3, 0, 0, 0)),
        ("RRR", (3, 3, 1, 1)),
        ("RlrR", (4, 2, 2, 1)),
        ("RurDl", (5, 2, 2, 1)),
        ("RU", (2, 2, 2, 2)),
        ("[urr]RRulD", (5, 3, 2, 2)),
        ("[]RdlD", (4, 2, 2, 1)),
    ],
)
def test_counts_seen_at_a_glance(moves, counts):
    assert count_moves(moves) == counts


@given(oracle.small_levels(), st.randoms(use_true_random=True))
def test_counts_agree_with_following_the_boxes(rows, random):
    walls, _, boxes, player = oracle.parse(rows)
    moves, pushes, lines, changes, last_box = "", 0, 0, 0, None
    while len(moves) < 150 and (legal := list(oracle.successors(walls, boxes, player))):
        letter, moved, player = random.choice(legal)
        if moved != boxes:
            pushes += 1
            lines += not moves.endswith(letter)
            changes += player != last_box
            (last_box,) = moved - boxes
        moves, boxes = moves + letter, moved
    assert count_moves(moves) == (len(moves), pushes, lines, changes)
