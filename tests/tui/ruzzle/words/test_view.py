import csv
from types import SimpleNamespace

from tui.ruzzle.words.view import as_csv


def test_no_exported_cell_starts_a_formula():
    words = [SimpleNamespace(spelling=f"{sign}a", text="a", points=1, path=[(0, 1)]) for sign in "=+-@\t\ré"]
    rows = list(csv.reader(as_csv(words, with_points=True).decode("utf-8-sig").splitlines(keepends=True)))
    assert rows[-1] == ["éa", "1", "1", "r1c2"]
    assert not [cell for row in rows for cell in row if cell[0] in "=+-@\t\r"]
