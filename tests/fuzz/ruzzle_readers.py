"""Ruzzle's readers, each with the first use of what it read."""

import gzip
import struct
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from engine import ruzzle
from engine.errors import PuzzleError
from engine.ruzzle.meanings import lookup
from engine.ruzzle.notation.board_file import board_texts
from engine.ruzzle.notation.plain_lines import Block, PlainLines
from engine.ruzzle.sharing.headings import read_clues, read_headings, write_pairs
from engine.ruzzle.sharing.share_text import _check, read_share_text, write_share_text
from engine.ruzzle.words.formats.listfile import read_frequencies, unreported
from engine.ruzzle.words.frequencies import _rated_by_file
from engine.ruzzle.words.loading import _build
from engine.text import decode
from tests.engine.ruzzle.oracle import lexicon_of

NEXT_FILE = b"\n==\n"
_LEXICON = lexicon_of(["tea", "eat", "ate", "seat", "quest"])
_RUN = 101  # the fewest lines that the compiled reader takes
_DICTIONARY_FILES = {
    "wordnet": ("index.noun", "data.noun", "noun.exc"),
    "dictd": ("wn.index", "wn.dict.dz", "wn.dict"),
}


def _rules(choice):
    languages = list(ruzzle.LANGUAGES)
    return ruzzle.Rules(game=list(ruzzle.Game)[choice % 2], language=languages[choice // 2 % len(languages)])


def boards(data):
    """The first byte picks the reader and the rules."""
    choice, text = sum(data[:1]), decode(data[1:])
    rules = _rules(choice // 4)
    (
        lambda: ruzzle.parse_board(text, rules=rules).canonical(),
        lambda: ruzzle.parse_locks(text, rules=rules),
        lambda: ruzzle.parse_bonus(text, ruzzle.Board(("ab", "cd"))),
        lambda: ruzzle.parse_size(text),
    )[choice % 4]()


def sheet_texts(data):
    """Clues come back the same from what is written for them."""
    lines = decode(data).split("\n")
    with suppress(PuzzleError):
        read_headings(lines)
    clues = read_clues(lines, "en")
    assert read_clues(write_pairs(clues).split("\n"), "en") == clues


def ranges(data):
    least, most = ruzzle.parse_range(decode(data))
    assert ruzzle.parse_range(f"{least}-{most}") == (least, most)


def notation(data):
    """No text is an error while it is typed, and a board comes back the same from what is written for it."""
    rules = _rules(sum(data[:1]))
    try:
        board = ruzzle.interpret_board(data[1:].decode(errors="replace"), rules=rules).board
        again = board and ruzzle.parse_board(ruzzle.write_board(board), rules=rules)
    except ruzzle.BoardError as error:
        raise AssertionError(error) from error
    assert not board or (again.rows, again.bonus) == (board.rows, board.bonus)


def score_files(data):
    """The middle part is repeated, to reach the compiled reader, which must agree with the full one."""
    before, middle, after, *_ = (*data.split(NEXT_FILE), b"", b"")
    rules, objective = ruzzle.Rules(), ruzzle.Objective.POINTS
    plain = PlainLines(
        decode(before + b"\n" + (middle[:80] + b"\n") * _RUN + after), _LEXICON, rules, objective
    )
    for entry in board_texts(plain, rules):
        if isinstance(entry, Block):
            board = ruzzle.parse_board(plain.data[entry.start : entry.end].decode().split("\n")[0])
            [value] = ruzzle.score_boards([board], _LEXICON, objective=objective, threads=1)
            assert str(value) in plain.report(entry, as_json=False).split("\n")[0].split()


def share_text(data):
    """As it is, and then with its check put right, which the fuzzer would never find."""
    text = decode(data)
    with suppress(ruzzle.BoardError):
        read_share_text(text)
    body = f"ruzzle1:{text.lower()}"
    shared = read_share_text(f"{body}+{_check(body)}")
    assert read_share_text(write_share_text(shared)).board == shared.board


def tile_values(data):
    rules = _rules(sum(data[:1]))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "values").write_bytes(data[1:])
        values = ruzzle.load_values(Path(folder, "values"), language=rules.language)
    ruzzle.Rules(language=rules.language, values=values)


def words(data):
    _play(_build("list", data, None, None, unreported))  # past the cache, which keeps a file for each


def tables(data):
    words(data)


def json_lists(data):
    words(data)


def hunspell(data):
    affixes, _, stems = data.partition(NEXT_FILE)
    _play(_build("list.dic", stems, ("list.aff", affixes), None, unreported))


def _play(lexicon):
    board = ruzzle.deal_board(lexicon, size=(2, 3), seed=1)
    rules = ruzzle.Rules(language=lexicon.language)
    found = ruzzle.find_words(board, lexicon, rules=rules)
    assert ruzzle.score_boards([board], lexicon, rules=rules, threads=1) == [len(found)]


def frequencies(data):
    _play(_rated_by_file(_LEXICON, read_frequencies(data, "counts", []), "counts"))


def wordnet(data):
    others = [f"index.{part}" for part in ("verb", "adj", "adv")]
    _look_up(dict.fromkeys(others, b"") | _files("wordnet", data))


def dictd(data):
    _look_up(_files("dictd", data))


def _files(kind, data):
    return dict(zip(_DICTIONARY_FILES[kind], data.split(NEXT_FILE), strict=False))


def _look_up(files):
    """Damage becomes a note, so only a file that gives no meaning is refused."""
    with tempfile.TemporaryDirectory() as folder, patch.object(lookup, "SYSTEM_FOLDERS", (folder,)):
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        if not (meaning := lookup.look_up("teas", "en", family=True)).definitions:
            raise ruzzle.WordListError(" ".join(meaning.notes))


def _dictzip(text):
    packed = zlib.compress(text, wbits=-zlib.MAX_WBITS)
    return (
        b"\x1f\x8b\x08\x0c" + struct.pack("<6xH2s5H", 12, b"RA", 8, 1, 99, 1, len(packed)) + b"n\0" + packed
    )


def _joined(*files):
    return NEXT_FILE.join(file.encode() if isinstance(file, str) else file for file in files)


SEEDS = {
    boards: [b"\0abcd/efgh", b"\4qu a\nb c", b"\1s./.e", b"\2TL -/DW -", b"\0034x4", "\x08éß/œa".encode()],
    sheet_texts: ["name = Namn\n\ncafé = a = b".encode()],
    ranges: [b"1,000 to 1,212", b"40-45"],
    notation: [
        b"\0a2b(TW)c#/[th]e f3g",
        b'\1[["qu","a"],["b","c"]]',
        b"\0```\n2x2\n| a | b |\n|---|---|\n| c | d |\n```",
        "\2┌─┬─┐\n│É│ß│\n│A│B│\n└─┴─┘".encode(),
        b"\0001x4/a,b,c,d",
    ],
    score_files: [
        _joined("# boards\n2x2\nte\nas\n", "teas/eatq/abcd/efgh", "\nt e\na s"),
        _joined("\ufeffab/cd\r", "TEASEATQABCDEFGH\r", "te/a"),
    ],
    share_text: [
        b"t=th/a#+ruzzle-en+english",
        "t2ñ/qa+boggle-es-min3-nofamily-a1-ñ8+my%20list".encode(),
    ],
    tile_values: [
        "\0Tile values\nAEIO 1, CRST 2 # common\nÑ=8".encode(),
        b"\0letter;count;points\na;9;1.0\nb;2;3",
        b'\2{"a": 1, "qu": 10}',
    ],
    words: [
        "tea\nEat\ncafé\ndon't\nstraße\n".encode(),
        b"# puzzletui word list 1\ntea 10\n",
        b"2\ntea/S\neat/G\n",
        b"word,count\ntea,1\neat: a verb\n",
        "чай\nёж\n".encode("utf-16"),
        gzip.compress(b"tea\neat\n", mtime=0),
    ],
    tables: [
        b'A title\nrank;word;definition\n1;tea;"a; b\nc"\n2;eat;d\n',
        b"tea\tnoun\neat\tnoun\nate\tnoun\nsea\tnoun\n",
        b"id,,count\n1,tea,2\n2,eat,3\n",
        b"| Word | Tag |\n|---|---|\n| tea | n |\n",
    ],
    json_lists: [
        b'{"words": ["tea", "caf\\u00e9", "\\ud83d\\ude00"], "name": "x"}',
        b'[{"word": "tea", "tags": ["n"]}, {"word": "eat"}]',
        b'{"3": [["tea", 1], ["eat", 2]], "4": {"seat": 1}}',
        b'{"word": "tea"}\n{"word": "eat"}',
        b"const words = ['tea', \"eat\"];",
    ],
    hunspell: [
        _joined(
            "SET UTF-8\nNEEDAFFIX n\nFORBIDDENWORD f\nCIRCUMFIX c\nKEEPCASE k\nFULLSTRIP\n"
            "PFX A Y 1\nPFX A 0 re/c .\n"
            "SFX B Y 2\nSFX B y ies/Cc [^ae]y\nSFX B 0 s .\nSFX C N 1\nSFX C s é/A s",
            "3\ntry/AB po:verb\ntea/nB\nteas/f\na\\/b/k",
        ),
        _joined(
            "FLAG long\nAF 2\nAF AaBb\nAF Bb\nIGNORE x\nICONV 1\nICONV a_ b\nOCONV 1\nOCONV ij y\n"
            "COMPLEXPREFIXES\n"
            "ONLYINCOMPOUND Oo\nCOMPOUNDFLAG Cc\nPFX Aa Y 1\nPFX Aa t s/2 t\nPFX Bb Y 1\nPFX Bb 0 ij",
            "tea/1\neaxt/2",
        ),
        _joined("SET ISO8859-2\nFLAG num\nSFX 10 Y 1\nSFX 10 0 y/10,2 .", b"1\nt\xb1a/10,3"),
    ],
    frequencies: [
        b"tea 1,200\neat 30\nate 2.5e1\nseat 1\n",
        b"rank;word;count\n1;Tea;9\n2;eat;3\n3;quest;0\n",
        b"# commonest first\ntea\neat\nseat\nate\n",
    ],
    wordnet: [
        _joined(
            "tea n 1 0 1 0 00000000\n",
            "00000000 00 n 01 tea 0 001 ;u 00000099 n 0000 | a drink\n00000099 00 n 01 slang 0 000 | talk\n",
            "teas tea\n",
        )
    ],
    dictd: [
        _joined("tea\tA\tH\n", _dictzip(b"a drink")),
        _joined("tea\tA\tH\n", gzip.compress(b"a drink", mtime=0)),
        _joined("Teas\tB\tG\nteas\tA\tB\n", "", "a drink"),
    ],
}
