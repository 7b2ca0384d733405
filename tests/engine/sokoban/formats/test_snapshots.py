from dataclasses import replace

import pytest

from engine.errors import LimitError
from engine.sokoban import Level, MovesError, Snapshot, load_collection, read_collection, verify
from engine.sokoban.formats import allowance

ROWS = ("#######", "#     #", "# $ . #", "#@    #", "#######")
BOARD = "\n".join(ROWS) + "\n"


def level_with(text):
    first, second = read_collection(f"One\n\n{BOARD}{text}\n\nTwo\n\n{BOARD}").levels
    assert (first.title, second.title, second.snapshots, second.notes) == ("One", "Two", (), "")
    return first


@pytest.mark.parametrize(
    ("text", "snapshot", "is_solution"),
    [
        ("\nuRR", Snapshot("uRR"), True),
        ("urr", Snapshot("urr"), True),
        ("\nMy best try\nu2R", Snapshot("uRR", title="My best try"), True),
        ("\nYASS: 3/2\n\nu\nRR", Snapshot("uRR", title="YASS: 3/2"), True),
        ("; quick\nu R R", Snapshot("uRR", title="quick"), True),
        ("Solution: uRR", Snapshot("uRR", title="Solution"), True),
        ("Solution\nu*2R", Snapshot("uRR", title="Solution", current=1), True),
        ("Solution\nuRR\n*", Snapshot("uRR", title="Solution", current=3), True),
        ("Solution\ndull", Snapshot("dull", title="Solution"), True),
        ("\nMy old solution\nllR", Snapshot("llR", title="My old solution"), True),
        ("\nlllllllllR", Snapshot("lllllllllR"), True),
        ("\nrlrlrlrluR", Snapshot("rlrlrlrluR"), False),
        ("\nHalf way\nuR", Snapshot("uR", title="Half way"), False),
        ("SaveGame\nu*RR", Snapshot("uRR", title="SaveGame", current=1), False),
        ("Solution\n[urr]LL", Snapshot("[urr]LL", title="Solution"), False),
        ("\n[]", Snapshot("[]"), False),
        ("\n[u2r]\n2(lr)*L", Snapshot("[urr]lrlrL", current=9), False),
        ("\nuRR\nAuthor: Sam\nTitle: fast", Snapshot("uRR", notes="Author: Sam\nTitle: fast"), True),
    ],
)
def test_moves_after_a_board(text, snapshot, is_solution):
    level = level_with(text)
    assert (level.snapshots, len(level.solutions)) == ((snapshot,), is_solution)
    assert (level.author, level.notes) == ("", "")


@pytest.mark.parametrize(
    "end", ["Comment-End:", "Comment_End:", "comment end", "CommentEnd:", "End-Comment:"]
)
def test_a_comment_ends_however_that_is_spelled(end):
    level = level_with(f"Comment:\nTry\nrlrlrlrlrl\n{end}\nSolution (3 moves):\nuRR")
    assert (level.notes, level.solutions) == ("Try\nrlrlrlrlrl", ("uRR",))


def test_a_comment_that_never_ends_swallows_nothing():
    level = level_with("Comment:\nEasy.\nAuthor: Ann\n\nSolution\nuRR")
    assert (level.notes, level.author, level.solutions) == ("Easy.", "Ann", ("uRR",))


def test_a_word_is_a_note():
    level = level_with("Verdict\ndull")
    assert (level.notes, level.snapshots) == ("Verdict\ndull", ())


def test_a_players_records(reference):
    porch, shed = load_collection(reference / "cases" / "field" / "my-records.sok").levels
    assert porch.snapshots == (
        Snapshot("uRR", title="Solution/Moves 3/2", notes="Date: 2011-05-04\nSolver: Me"),
        Snapshot("rluRR", title="My first try"),
        Snapshot("uR", title="Snapshot 2/1 idea A"),
        Snapshot("uRR", title="SaveGame", current=1),
        Snapshot("[urr]LL", title="Reverse Mode Snapshot"),
    )
    assert (porch.notes, porch.solutions) == ("Difficulty: 2\nGo round the back.", ("uRR", "rluRR"))
    assert shed.snapshots[0].notes == "own solution: yes\nsolution name: My best"


def test_solutions_are_a_view_of_the_snapshots():
    mine, idea = Snapshot("uRR", title="Mine"), Snapshot("uR", title="Idea")
    level = Level(ROWS, snapshots=(mine, idea))
    assert level.solutions == ("uRR",)
    assert replace(level, snapshots=(idea,)).solutions == ()
    assert replace(level, snapshots=(Snapshot.from_text("2(rl)uRR"), mine)).solutions == ("2(rl)uRR", "uRR")


def test_coded_moves_are_summed_over_the_file(monkeypatch):
    monkeypatch.setattr(allowance, "MAX_CODED_MOVES", 2500)
    assert len(level_with("\n1000u\n" * 2).snapshots) == 2
    with pytest.raises(LimitError, match="2,500 moves"):
        level_with("\n1000u\n" * 3)


@pytest.mark.parametrize(
    "text",
    [
        "Solution (moves 3, pushes 2): \nuRR\n",
        "Solution: uRR",
        "\nMy best try\n\nu\n2R",
        "u*RR",
        "Moves: uRR",
    ],
)
def test_moves_may_have_a_label_and_a_mark(text):
    replay = verify(Level(ROWS), text)
    assert (replay.valid, replay.solution) == (True, "uRR")


@pytest.mark.parametrize("text", ["rlxrl\nuRR", "x\nuRR", "Solution\nuRx", "Solution:", "rl:uRR"])
def test_a_mistake_is_not_taken_for_a_label(text):
    with pytest.raises(MovesError):
        verify(Level(ROWS), text)
