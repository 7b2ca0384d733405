import json

import pytest

from engine.ruzzle import WordListError, find_lists, list_for_language, load_lexicon
from engine.ruzzle.words import catalog, installed
from engine.ruzzle.words.catalog import remember_list
from engine.ruzzle.words.installed import SYSTEM_FOLDERS
from engine.ruzzle.words.player import save_values, saved_values
from engine.storage.files import store_path
from engine.store import Store


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a file on a machine whose root is `tmp_path`."""
    rooted = {
        origin: [f"{tmp_path}/{folder.lstrip('/')}" for folder in folders]
        for origin, folders in SYSTEM_FOLDERS.items()
    }
    monkeypatch.setattr(installed, "SYSTEM_FOLDERS", rooted)
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LANG", "C")

    def write(name, text="stöd\nöst\n"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        if path.suffix == ".dic" and "hyph" not in name:
            path.with_suffix(".aff").write_text("SET UTF-8\n")
        return path

    return write


@pytest.fixture
def store():
    yield (store := Store())
    store.close()


def test_each_place_is_preferred_to_the_next(install, store, tmp_path, monkeypatch):
    monkeypatch.setenv("DICPATH", str(tmp_path / "dicpath"))
    places = [
        "opt/libreoffice25.2/share/extensions/dict-sv/sv_SE.dic",
        "~/Library/Spelling/sv_SE.dic",
        "usr/share/hunspell/sv_FI.dic",
        "usr/share/hunspell/sv_SE.dic",
        "usr/share/dict/swedish",
        "opened.txt",
        "dicpath/sv_FI.dic",
        "dicpath/sv_SE.dic",
        str(installed.lists_folder() / "svenska.txt"),
    ]
    store.set_entry("ruzzle.lists", str(tmp_path / "opened.txt"), "sv")
    for place in places:
        path = str(install(place))
        assert list_for_language("sv", store).source == path
    remember_list(store, str(tmp_path / places[0]), "sv")
    assert list_for_language("sv", store).origin == "LibreOffice"


def test_a_thin_plain_list_gives_way_to_a_fuller_dictionary(install):
    install("usr/share/dict/spanish", "casa\nmesa\nsol\n")
    install("usr/share/hunspell/es_ES.dic", "2\ncasa/S\nmesa/S\n").with_suffix(".aff").write_text(
        "SET UTF-8\nSFX S Y 1\nSFX S 0 s ."
    )
    assert "casas" in load_lexicon(list_for_language("es").source)
    install("usr/share/dict/spanish", "casa\ncasas\nmesa\nmesas\nsol\n")
    assert list_for_language("es").name == "spanish"


def test_lists_are_read_only_to_choose_among_those_of_the_language_asked_for(install, monkeypatch):
    for name in "dict/spanish", "hunspell/es_ES.dic", "dict/swedish", "hunspell/sv_SE.dic":
        install(f"usr/share/{name}")
    read = []
    monkeypatch.setattr(catalog, "_measure", lambda path, *_: read.append(path.name) or 1)
    assert len(catalog.known_lists()) == 6
    assert catalog.shared_list("spanish", None).language == "es"
    list_for_language("en")
    assert not read
    list_for_language("sv")
    assert read == ["swedish", "sv_SE.dic"]


def test_what_is_no_list_in_the_language_is_not_found(install, store, tmp_path):
    install("usr/share/hunspell/hyph_sv_SE.dic")
    install("usr/share/dict/README.swedish")
    for source in ("english", install("twl06.txt"), tmp_path / "gone.txt"):
        store.set_entry("ruzzle.lists", str(source), "sv")
    with pytest.raises(WordListError, match=r"No Swedish word list.*sv_SE.*word-lists.swedish\.txt"):
        list_for_language("sv", store)


def test_every_name_loads_its_own_list(install):
    swedish = install("usr/share/dict/swedish")
    swedish.with_name("svenska").symlink_to(swedish)
    install("usr/local/share/dict/swedish.txt", "ja\n")
    install("usr/share/dict/english", "yes\nno\nmaybe\n")
    found = [each for each in find_lists() if each.origin != "bundled"]
    assert sorted(len(load_lexicon(each.name)) for each in found) == [1, 2, 3]
    assert "swedish" in [each.name for each in found]


def test_the_commands_take_the_languages_list(install, cli):
    status, _, message = cli("ruzzle", "words", "st/öd", "--language", "sv")
    assert (status, "No Swedish word list" in message) == (2, True)
    assert cli("ruzzle", "words", "st/od", "--language", "sv", "--dict", "english")[0] == 0
    path = str(install("usr/share/dict/swedish"))
    _, output, message = cli("ruzzle", "words", "st/öd", "--language", "SV", "--json")
    assert (json.loads(output)["count"], path in message) == (2, True)
    listed = [json.loads(line) for line in cli("ruzzle", "lists", "--json")[1].splitlines()]
    assert listed[0] == {
        "name": "english-game",
        "language": "en",
        "origin": "bundled",
        "path": None,
        "default": True,
    }
    assert listed[-1] == {
        "name": "swedish",
        "language": "sv",
        "origin": "system",
        "path": path,
        "default": True,
    }
    assert path in cli("ruzzle", "lists")[1]
    assert not store_path().exists()


@pytest.mark.parametrize("damaged", [{"å": "4"}, {"å": 400}, {"åä": 4}, [4]])
def test_damaged_tile_values_are_passed_over(store, damaged):
    save_values(store, "sv", {"å": 4})
    assert (saved_values(store, "sv"), saved_values(store, "fi")) == ({"å": 4}, {})
    store.set_setting("ruzzle.values.v1.sv", damaged)
    assert saved_values(store, "sv") == {}
