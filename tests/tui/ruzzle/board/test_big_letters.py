import pytest

from engine.ruzzle.languages import PROFILES, capitals
from tui.ruzzle.board.tiles import big_letter


@pytest.mark.parametrize("language", PROFILES)
def test_every_tile_has_a_large_form_of_its_own(language):
    faces = [big_letter(capitals(tile, language)) for tile in PROFILES[language].tiles]
    assert all(set("".join(face)) <= set(" ▄▀█") for face in faces)
    assert len(set(faces)) == len(faces)


def test_an_accent_takes_nothing_from_its_letter():
    assert big_letter("Å")[1:4] == big_letter("Ą")[1:4] == big_letter("A")
