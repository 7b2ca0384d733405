import gzip

import pytest

from engine.errors import PuzzleError
from engine.ruzzle import Rules, WordListError, find_words, load_lexicon, parse_board
from engine.ruzzle.words.hunspell.encoding import decode_file

AFF, DIC = "SET ISO8859-2;SFX A Y 1;SFX A a ą ba", "2;żaba/A;być"


@pytest.mark.parametrize(
    ("declared", "codec", "word"),
    [
        ("UTF-8", "utf-8", "żółw"),
        ("ISO8859-1", "latin-1", "på"),
        ("ISO8859-2", "iso8859-2", "być"),
        ("ISO-8859-7", "iso8859-7", "νερό"),
        ("ISO8859-9", "iso8859-9", "ağaç"),
        ("ISO8859-13", "iso8859-13", "ąžuolas"),
        ("ISO8859-15", "iso8859-15", "œuf"),
        ("KOI8-R", "koi8-r", "дом"),
        ("KOI8-U", "koi8-u", "їжак"),
        ("microsoft-cp1251", "cp1251", "дом"),
        ("TIS620-2533", "tis-620", "คน"),
    ],
)
def test_set_names_the_encoding_of_both_files(dictionary, words_of, declared, codec, word):
    lexicon = dictionary(f"SET {declared};SFX A Y 1;SFX A 0 {word} .", f"1;{word}/A", codec, language="other")
    assert words_of(lexicon) == f"{word} {word}{word}"
    assert not lexicon.notices


def test_iscii():
    assert decode_file(b"\xcb\xda\xcf\xc2 \xd8\xdb\xc6\xe8\xc4\xdc", "a", "iscii-devanagari") == "भारत हिन्दी"


@pytest.mark.parametrize("encoding", ["iso8859-2", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", " \n\n"])
def test_files_as_an_editor_saves_them(dictionary, words_of, encoding, newline):
    aff = AFF.replace("ISO8859-2", "UTF-8") if encoding.startswith("utf-8") else AFF
    lexicon = dictionary(aff.replace(";", newline), DIC.replace(";", newline), encoding, name="pl_PL")
    assert words_of(lexicon) == "być żaba żabą"


def test_without_set_the_encoding_is_detected(dictionary, words_of):
    words = "вода город дерево дом земля книга окно работа собака человек"
    assert words_of(dictionary("TRY a", words.replace(" ", ";"), "cp1251", language="ru")) == words


def test_flags_of_one_byte_amid_utf8(dictionary, words_of):
    aff = b"SET UTF-8\nAF 1\nAF \xc3\x85\nSFX \x85 Y 1\nSFX \x85 0 \xc3\xa9 .\nSFX \xc3 Y 1\nSFX \xc3 0 k ."
    assert words_of(dictionary(aff, "1;ad/1")) == "ad adk adé"


def test_the_field_cases(dictionary):
    aff = "SET UTF-8;FORBIDDENWORD d;NEEDAFFIX h;;SFX S Y 2;SFX S 0 e [^e];SFX S 0 n e"
    german = dictionary(aff, "4;Tor/S;Rose/S;Roet/d;rot/hS", name="de_DE")
    polish = dictionary("SET ISO8859-2", "4;koń/A;być/B;żaba/C;kot", "iso8859-2", name="pl_PL")
    for lexicon, board, words in ((german, "tor/esn", {"Rose", "rote", "Tor"}), (polish, "by/ćx", {"być"})):
        found = find_words(parse_board(board, rules=Rules(language=lexicon.language)), lexicon)
        assert {word.spelling for word in found} == words


def test_the_cache_follows_the_affix_file(dictionary, words_of, tmp_path):
    assert words_of(dictionary("SFX S Y 1;SFX S 0 s .", "1;cat/S")) == "cat cats"
    assert words_of(dictionary("SFX S Y 1;SFX S 0 ty .", "1;cat/S")) == "cat catty"
    (tmp_path / "words.aff").unlink()
    alone = load_lexicon(tmp_path / "words.dic")
    assert words_of(alone) == "cat"
    assert "Put its words.aff beside it" in alone.notices[0]


def test_naming_the_language_that_was_guessed_needs_no_second_build(dictionary):
    guessed, stages = dictionary(AFF, DIC), []
    named = dictionary(AFF, DIC, language="pl", progress=lambda *stage: stages.append(stage))
    assert guessed.notices == ("Read as Polish, going by its letters.", *named.notices)
    assert not stages
    assert dictionary(AFF, DIC, language="other").language == "other"


def test_either_file_finds_the_other(tmp_path, words_of):
    (tmp_path / "A.dic.gz").write_bytes(gzip.compress(b"1\ncat/S"))
    (tmp_path / "A.AFF").write_text("SFX S Y 1\nSFX S 0 s .")
    (tmp_path / "link").symlink_to(tmp_path / "A.dic.gz")
    (tmp_path / "lone.aff").write_text("SET UTF-8")
    for name in ("A.dic.gz", "A.AFF", "link"):
        assert words_of(load_lexicon(tmp_path / name)) == "cat cats"
    with pytest.raises(WordListError, match=r"put lone\.dic beside it"):
        load_lexicon(tmp_path / "lone.aff")


@pytest.mark.parametrize(
    ("aff", "dic", "notice"),
    [
        (
            "SFX S Y 3;SFX S 0 s .;SFX S 0 x [ab;SFX S",
            "1;cat/S",
            "2 affix rules could not be read, the first on line 3",
        ),
        ("", "2;cat/S;cats", "words.aff is empty"),
        ("TRY a;SFX S Y 2;SFX S 0 s .", "1;cat/S", "line 2 announces more rules"),
        ("AF 1;AF S;SFX S Y 1;SFX S 0 s .", "2;cat/1;dog/2", "no AF alias of words.aff; the first is line 3"),
        ("SET UTF-8;SFX S Y 1;SFX S 0 s .", b"2\ncat/S\ncaf\xe9", "1 line not in utf-8"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_read(dictionary, words_of, aff, dic, notice):
    lexicon = dictionary(aff, dic)
    assert words_of(lexicon) == "cat cats"
    assert notice in " ".join(lexicon.notices)


@pytest.mark.parametrize(
    ("aff", "dic", "message"),
    [
        ("SET klingon", "1;cat", "words.aff: SET names the unknown encoding klingon"),
        ("SET hex", "1;cat", "unknown encoding hex"),
        ("SET UTF-8;FLAG short", "1;cat", "words.aff: line 2: FLAG must be"),
        ("<html>;Not found", "1;cat", "words.aff: not a Hunspell affix file"),
        (b"SET\0\0UTF-8", "1;cat", "words.aff: not a text file"),
        ("SET UTF-8", "", "words.dic: no playable words"),
    ],
)
def test_refusals(dictionary, aff, dic, message):
    with pytest.raises(PuzzleError, match=message):
        dictionary(aff, dic)


def test_progress_is_told_while_a_list_is_built_and_can_end_it(dictionary):
    def stop(stage, share):
        if stage == "adding affixes":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        dictionary(AFF, DIC, progress=stop)
    stages = []
    for _ in ("built", "cached"):
        dictionary(AFF, DIC, progress=lambda stage, share: stages.append(stage))
    assert stages == ["reading", "adding affixes", "choosing words", "indexing"]
