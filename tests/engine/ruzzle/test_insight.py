import pytest

from engine.ruzzle import Board, Objective, Rules, deal_board, explain_board, find_words, load_lexicon


@pytest.mark.parametrize("objective", Objective)
@pytest.mark.parametrize("game", ["ruzzle", "boggle"])
def test_the_best_change_matches_a_plain_count_of_every_change(game, objective):
    lexicon, rules = load_lexicon("english"), Rules(game=game)
    board = deal_board(lexicon, size=(2, 3), seed=5)

    def value(candidate):
        words = find_words(candidate, lexicon, rules=rules)
        if objective is Objective.COMMON:
            return sum(word.common for word in words)
        return len(words) if objective is Objective.WORDS else sum(word.points for word in words)

    old = board.letters
    changed = [old[:cell] + new + old[cell + 1 :] for cell in range(6) for new in lexicon.alphabet]
    insight = explain_board(board, lexicon, rules=rules, objective=objective)
    change = insight.best_change
    assert insight.value == value(board)
    assert change.value == value(change.board)
    assert change.value == max(value(Board.from_letters(letters, columns=3)) for letters in changed)
    differing = [divmod(cell, 3) for cell in range(6) if old[cell] != change.board.letters[cell]]
    assert differing == [change.square]


def test_uses_are_counted_and_a_best_board_gets_no_change(tmp_path):
    (tmp_path / "few.txt").write_text("cat\nat\nact\n")
    insight = explain_board(Board(("ca", "tx")), load_lexicon(str(tmp_path / "few.txt")))
    assert (insight.value, insight.uses, insight.best_change) == (3, ((2, 3), (3, 0)), None)
