import pytest

from engine.errors import LimitError
from engine.sokoban import Collection, Level, LevelError, MovesError, read_collection, write_collection
from engine.sokoban.formats import allowance
from engine.sokoban.lurd import read_moves
from tests.engine.sokoban.samples import ONE_PUSH

SLC_LEVEL = "<Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>"


@pytest.mark.parametrize(
    "board",
    [
        "511(511#|)#\n\n",
        "#" * 512 + "\n#" * 511 + "\n\n",  # short rows still make a large rectangle
        "#0(250000#)|#\n\n",
        "#250000#9(9999#)|#\n\n",  # each is refused, but only after work
        "<Level ><L>511(511#|)#</L></Level>",
    ],
    ids=["coded", "ragged", "repeated 0 times", "too long", "slc"],
)
def test_squares_are_summed_over_the_file(board, monkeypatch):
    monkeypatch.setattr(allowance, "MAX_SQUARES", 600_000)
    assert len(read_collection(board * 2).levels) == 2
    with pytest.raises(LimitError, match=r"many: line \d+: .* 600,000 squares"):
        read_collection(board * 3, name="many")


@pytest.mark.parametrize("level", [ONE_PUSH + "\n", SLC_LEVEL])
def test_levels_are_counted(level, monkeypatch):
    monkeypatch.setattr(allowance, "MAX_LEVELS", 3)
    assert len(read_collection(level * 3).levels) == 3
    with pytest.raises(LimitError, match="3 levels"):
        read_collection(level * 4)


@pytest.mark.parametrize(
    ("unit", "count", "limit"),
    [(b"\r", 2_000_001, "lines"), ("\u2028", 2_000_001, "lines"), ("<", 4_000_001, "XML tags")],
)
def test_lines_and_tags_are_counted(unit, count, limit):
    with pytest.raises(LimitError, match=limit):
        read_collection(SLC_LEVEL + unit * count if unit == "<" else unit * count)


def test_declared_entities_are_refused():
    with pytest.raises(LevelError, match="entities"):
        read_collection('<!DOCTYPE a [<!ENTITY b "c">]>' + SLC_LEVEL)


@pytest.mark.parametrize("moves", ["5000001u", "0(4000000u)" * 2, "9(" * 12 + "u" + ")" * 12, "(" * 33])
def test_moves_that_expand_too_far(moves):
    with pytest.raises(MovesError, match="more than"):
        read_moves(moves)


def test_a_title_with_a_long_gap_is_written():
    title = "a" + " " * 1_000_000 + "b"
    assert title in write_collection(Collection((Level(ONE_PUSH.split(), title=title),)))
