import csv
from types import SimpleNamespace

from engine.ruzzle import find_words, parse_board
from engine.ruzzle.preferences import WordOrder
from engine.ruzzle.words.lexicon import build_lexicon
from tui.ruzzle.words.view import WordView, as_csv


def test_no_exported_cell_starts_a_formula():
    words = [SimpleNamespace(spelling=f"{sign}a", text="a", points=1, path=[(0, 1)]) for sign in "=+-@\t\ré"]
    rows = list(csv.reader(as_csv(words, with_points=True).decode("utf-8-sig").splitlines(keepends=True)))
    assert rows[-1] == ["éa", "1", "1", "r1c2"]
    assert not [cell for row in rows for cell in row if cell[0] in "=+-@\t\r"]


def grouped(order, **filters):
    lexicon = build_lexicon("few", dict.fromkeys(["rat", "rats", "rate", "rates", "rated", "set", "at"], 1))
    board = parse_board("rat/xse/xxd")
    groups = WordView(order, **filters).apply(find_words(board, lexicon), lexicon, board.__getitem__)
    return [(heading, " ".join(word.text for word in words)) for heading, words in groups]


def test_words_are_grouped_by_stem():
    expected = [("Stem RATE", "rate rated rates"), ("Stem RAT", "rat rats"), ("No stem in common", "set at")]
    assert grouped(WordOrder.STEM) == expected
    assert grouped(WordOrder.STEM, text="z") == []


def test_words_are_grouped_by_starting_tile():
    assert grouped(WordOrder.TILE) == [
        ("From r in row 1, column 1", "rated rates rate rats rat"),
        ("From a in row 1, column 2", "at"),
        ("From s in row 2, column 2", "set"),
    ]
