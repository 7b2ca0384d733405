"""Boards as other games and programs write them."""

from pathlib import Path

import pytest

from engine.ruzzle import parse_board

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def score(cli, tmp_path):
    (tmp_path / "words.txt").write_text("tea\neat\nat")

    def run(text, *options):
        (tmp_path / "boards.txt").write_text(text, encoding="utf-8")
        return cli("ruzzle", "score", tmp_path / "boards.txt", "--dict", tmp_path / "words.txt", *options)

    return run


def case(name):
    return (CASES / name).read_text()


@pytest.mark.parametrize("value", [" 9", ": 999", ",12", "\t1,212", " = 4 words", " (7)"])
def test_a_value_after_a_board_is_passed_over(score, value):
    boards = ["te/az", "t2e/a.", "TEAZZZZZZZZZZZZZ", "1x3/tea"]
    assert score("board,score\n" + "".join(f"{board}{value}\n" for board in boards)) == score(
        "\n".join(boards)
    )


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_scores_can_be_scored_again(score, options):
    first = score(case("board-with-score.txt") + "\nte/az\nt(ea)/z.", *options)
    assert (first[0], first[1].count("\n")) == (0, 3)
    assert score(first[1], *options) == first


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (case("squaredle-gaps.txt"), "stan/e..i/r..l/mode"),
        ("stan\ne  i\nr  l\nmode", "stan/e..i/r..l/mode"),
        ("[' ab', 'cd ']", ".ab/cd."),
        ('[\n "abcde",\n "fg hi"\n]', "abcde/fg.hi"),
        ('[["a", " "], ["", "b"]]', "a./.b"),
        ("a b c\nd e f", "abc/def"),
        ('"th a b"\n"a th b"', "(th)ab/a(th)b"),
    ],
)
def test_gaps_are_blocked_cells(score, text, board):
    assert str(parse_board(text)) == score(text)[1].split()[0] == board


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (case("wordament-tile.txt"), "“r/l” is an either/or tile"),
        (case("wordament-tile.txt").replace("\n", " "), "“r/l” is an either/or tile"),
        ("s t a\ne r/l i\nm o p", "“r/l” is an either/or tile"),
        ('[["A", "R/L"], ["B", "C"]]', "“R/L” is an either/or tile"),
        ("s t a\ne r i\nm o -ing", "“-ing” is a tile that only begins or ends"),
        (case("bonus-grid.txt"), "--bonus"),
        (case("bonus-grid.txt").replace("\n\n", "\n"), "--bonus"),
        ("te/az\n# bonuses\n2-\n-T", "--bonus"),
        ("t e\na z\n\nBonuses:\n2L .\n. 3W", "--bonus"),
        ("t e 2\na z 3", "is not a letter"),
    ],
)
def test_what_cannot_be_played_gets_no_value(score, text, fault):
    status, out, error = score(text, "--objective", "points")
    assert (status, out, error.count(", line ")) == (2, "", 1)
    assert fault in error


@pytest.mark.parametrize("layout", ["\nTL -\n- DW", "TL . / . DW", "tl,-\n-,dw"])
def test_a_layout_below_a_board_gives_its_bonuses(score, layout):
    expected = score("t2e/az3\nea/tz", "--objective", "points")
    assert score(f"te/az\n{layout}\nea/tz", "--objective", "points") == expected


def test_bonuses_do_not_hinder_counting_words(score):
    assert score(case("bonus-grid.txt")) == score("teas/rino/lade/mops")
