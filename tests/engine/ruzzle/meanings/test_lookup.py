import gzip
import struct
import zlib
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from engine.ruzzle.meanings import lookup
from engine.ruzzle.meanings.grammar import FUNCTION_WORDS
from engine.ruzzle.meanings.lookup import look_up
from tests.engine.ruzzle.meanings.dictionaries import search_only, write_wordnet

DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
ENTRIES = {"abborre": "abborre\n  perch " * 9, "hund": "hund\n  dog", "stöd": "stöd\n  support " * 9}


@pytest.fixture
def system(tmp_path, monkeypatch):
    search_only(tmp_path, monkeypatch)
    return tmp_path


def dictzip(data, chunk=50):
    packer = zlib.compressobj(wbits=-15)
    pieces = [data[at : at + chunk] for at in range(0, len(data), chunk)]
    chunks = [packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH) for piece in pieces]
    field = struct.pack(f"<3H{len(chunks)}H", 1, chunk, len(chunks), *map(len, chunks))
    header = b"\x1f\x8b\x08\x0c" + bytes(6) + struct.pack("<H2sH", len(field) + 4, b"RA", len(field)) + field
    trailer = struct.pack("<2I", zlib.crc32(data), len(data))
    packed = header + b"name\0" + b"".join(chunks) + packer.flush() + trailer
    assert gzip.decompress(packed) == data
    return packed


def write_dict(folder, name, suffix=".dict", pack=bytes):
    text, index = b"", ""
    for word, entry in ENTRIES.items():
        numbers = [DIGITS[n // 64] + DIGITS[n % 64] for n in (len(text), len(entry.encode()))]
        text, index = text + entry.encode(), index + "\t".join([word, *numbers]) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.index").write_text(index, encoding="utf-8")
    (folder / f"{name}{suffix}").write_bytes(pack(text))


def senses(*arguments, **options):
    return [(each.headword, *each.senses) for each in look_up(*arguments, **options).definitions]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wordnet_knows_regular_and_irregular_forms(system, newline):
    write_wordnet(system, newline)
    assert senses("geese", "en") == senses("goose", "en") == [("goose", "a bird", "an insult")]
    assert senses("rated", "en") == [("rate", "assign a rank")]
    assert senses("rating", "en") == [("rating", "a rank"), ("rate", "assign a rank")]
    assert senses("tea", "en") == [("tea", "a [b]drink\x1b")]
    assert (senses("goo", "en"), look_up("goo", "en").notes) == ([], ("Not in WordNet.",))
    assert senses("goose", "sv") == []


def test_names_abbreviations_and_false_stems_give_no_meaning(system):
    write_wordnet(system)
    assert senses("was", "en") == [("was", 'a form of "be"'), ("be", "exist")]
    assert senses("its", "en") == [("its", "belonging to it")]
    assert senses("ate", "en") == [("eat", "feed")]
    assert senses("won", "en") == [("win", "beat"), ("won", "a coin")]
    assert senses("frisbees", "en") == [("frisbee", "a disk")]
    assert senses("sat", "en") == senses("offer", "en") == senses("wa", "en") == []
    for word in FUNCTION_WORDS:
        assert {head for head, *_ in senses(word, "en")} <= {word, "be"}


def test_the_family_filter_hides_offensive_senses(system):
    write_wordnet(system)
    assert senses("goose", "en", family=True) == [("goose", "a bird")]


@pytest.mark.parametrize(
    ("suffix", "pack"), [(".dict", bytes), (".dict.dz", gzip.compress), (".dict.dz", dictzip)]
)
def test_dict_files_serve_the_language_of_their_headwords(system, suffix, pack):
    write_dict(system, "freedict-swe-eng", suffix, pack)
    for word, entry in ENTRIES.items():
        assert senses(word.title(), "sv") == [(word, entry.strip())]
    assert senses("hundarna", "sv") == [("hund", "hund\n  dog")]
    assert senses("hund", "en") == senses("hund", "de") == []


def test_a_damaged_dictionary_is_named_and_the_next_is_asked(system):
    write_dict(lookup.own_folder(), "mine", ".dict.dz", lambda text: dictzip(text)[:60])
    write_dict(system, "swedish-english")
    meaning = look_up("stöd", "sv")
    assert [each.source for each in meaning.definitions] == ["swedish-english"]
    assert meaning.notes[0].startswith(f"Cannot read {lookup.own_folder() / 'mine.index'}")


def test_without_a_dictionary_there_is_a_link_and_advice(system):
    meaning = look_up("stöd", "sv")
    assert (meaning.definitions, meaning.link) == ((), "https://en.wiktionary.org/wiki/st%C3%B6d#Swedish")
    assert "dict-freedict-swe-eng" in meaning.notes[0]
    assert "wordnet-base" in look_up("tea", "en").notes[0]
