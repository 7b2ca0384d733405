import shlex

import pytest
from hypothesis import given, settings, strategies as st

from engine.ruzzle import Board, BoardError, Bonus, Game, Rules, parse_board
from engine.ruzzle.sharing.share_text import SharedBoard, read_share_text, write_share_text

# Texts that people have been sent must open in every later release.
TEXT = "ruzzle1:t2rsn1/o3h4ei/c3inv/e2ade+ruzzle-en+english+87d1"
FULL = "ruzzle1:=thå/.q+ruzzle-sv-min4-nofamily-å4+min%20lista.txt+44f6"


@st.composite
def shared_boards(draw):
    rows, columns, game = draw(st.integers(1, 8)), draw(st.integers(1, 8)), draw(st.sampled_from(Game))
    tiles = st.lists(st.sampled_from([*"aquxå.", "(th)"]), min_size=rows * columns, max_size=rows * columns)
    board = Board.from_letters("".join(["e", *draw(tiles)[1:]]), columns=columns)
    squares = [divmod(cell, columns) for cell, tile in enumerate(board.letters) if tile != "."]
    bonus = draw(st.dictionaries(st.sampled_from(squares), st.sampled_from(Bonus), max_size=4))
    values = draw(st.dictionaries(st.sampled_from("amnå"), st.integers(0, 99)))
    return SharedBoard(
        board=board,
        bonus=bonus if game is Game.RUZZLE else {},
        rules=Rules(game=game, language="sv", min_length=draw(st.none() | st.integers(1, 64)), values=values),
        word_list=draw(st.text("aö +%/~'$", min_size=1, max_size=8)),
        family=draw(st.booleans()),
    )


@settings(max_examples=30)
@given(shared_boards())
def test_all_comes_back_and_no_shell_needs_quotes(shared):
    text = write_share_text(shared)
    assert read_share_text(text) == shared
    assert shlex.quote(plain := text.replace("å", "a")) == plain


def test_format_1_opens():
    shared = read_share_text(TEXT)
    assert (str(shared.board), shared.rules, shared.word_list) == ("trsn/ohei/cinv/eade", Rules(), "english")
    assert (shared.bonus[1, 1], len(shared.bonus), shared.family) == (Bonus.TW, 6, True)
    rules = Rules(language="sv", min_length=4, values={"å": 4})
    board = parse_board("(th)å/.q", rules=rules)
    assert read_share_text(FULL) == SharedBoard(
        board=board, rules=rules, word_list="min lista.txt", family=False
    )


@pytest.mark.parametrize(
    "text", [f"Beat me: “{TEXT}”, 1+1!", TEXT.upper(), f"{TEXT[:30]}\r\n {TEXT[30:]}\nbad luck"]
)
def test_a_message_may_surround_it_or_wrap_it(text):
    assert read_share_text(text) == read_share_text(TEXT)


def test_every_slip_is_refused():
    for at, sign in enumerate(TEXT):
        before, after = TEXT[:at], TEXT[at + 1 :]
        slips = {before, before + after, before + after[:1] + sign + after[1:]}
        for slip in (slips | {before + other + after for other in "ae19/+-"}) - {TEXT}:
            with pytest.raises(BoardError):
                read_share_text(slip)


def test_a_later_format_is_named():
    with pytest.raises(BoardError, match="format 2, which needs a later"):
        read_share_text("ruzzle2:anything")
