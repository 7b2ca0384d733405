import unicodedata

import pytest

from engine.ruzzle import Rules, find_words, fold, load_lexicon, parse_board
from engine.ruzzle.languages import PROFILES, capitals, folding_notice
from engine.ruzzle.words.detection import language_of_name

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("language", PROFILES)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_every_tile_reads_back_from_its_capital(language, form):
    for tile in PROFILES[language].tiles:
        written = unicodedata.normalize(form, capitals(tile, language))
        assert written.isupper()
        assert fold(written, language) == tile
        assert folding_notice(written, language) == ""


@pytest.mark.parametrize(
    ("text", "language", "board", "spellings"),
    [
        ("KIR KİR KÂR ŞIK", "tr", "KIR/KAŞ", ["kâr", "kır", "şık"]),
        ("col·le coŀlo caça cel", "ca", "COL/ÇEL", ["col·le", "cel"]),
    ],
)
def test_turkish_and_catalan_are_known_by_their_letters(tmp_path, text, language, board, spellings):
    (tmp_path / "list").write_text(text.replace(" ", "\n"), encoding="utf-8")
    lexicon = load_lexicon(tmp_path / "list")
    assert (lexicon.language, len(lexicon)) == (language, 4)
    found = find_words(parse_board(board, rules=Rules(language=language)), lexicon)
    assert sorted(word.spelling for word in found) == sorted(spellings)


def test_names_that_tell_a_language():
    names = {"nb_NO.dic": "no", "de_DE_frami.dic": "de", "ca.dic": "ca", "words-en-ca.txt": "en"}
    names |= {"ca_ES-valencia.dic": "ca", "Türkçe.txt": "tr", "no-names.txt": None, "et_EE.dic": "other"}
    assert {name: language_of_name(name) for name in names} == names


def test_the_commands_tell_of_a_board_that_loses_accents(cli, tmp_path):
    (tmp_path / "list").write_text("dot\n")
    (tmp_path / "boards").write_text("st/öd\nST/ÖD\n", encoding="utf-8")
    for command in [("words", "st/öd"), ("score", tmp_path / "boards"), ("prove", "--lock", "t./öd")]:
        status, _, message = cli("ruzzle", *command, "--dict", tmp_path / "list")
        assert (status, message.count("Ö is read as O"), "Swedish" in message) == (0, 1, True)
    assert cli("ruzzle", "words", "dt/od", "--dict", tmp_path / "list")[2] == ""
