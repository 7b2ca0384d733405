"""`ruzzle score` must say the same whether or not its lines go through the compiled reader."""

import json
import random
from importlib import import_module

import pytest

from engine.ruzzle import Objective, Rules
from engine.ruzzle.notation.board_file import board_texts
from engine.ruzzle.notation.plain_lines import Block, PlainLines
from tests.engine.ruzzle import oracle

WORDS = ["at", "eat", "tea", "quate", "tie", "it", "await", "teat"]
SHAPES = ["." * 16, "." * 25, "." * 64, "./.", "../..", "..../..../..../....", "/".join(["." * 8] * 8)]
NOT_PLAIN = [
    "." * 9,
    "." * 17,
    "../...",
    "../../",
    "/".join("." * 9),
    "/".join(["." * 9] * 2),
    " " + "." * 16,
]
OTHERS = ["", "# note", "```", "2x2", "4x4", "te\naz", "t2ea3/zzz", "té/az", "t(ea)/z.", "a\0b", "#a\nte"]


def lines_like(shape, count, chance, letters="aeitquTEA"):
    return ["".join(chance.choice(letters) if sign == "." else sign for sign in shape) for _ in range(count)]


@pytest.fixture
def score(cli, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))

    def run(text, *options):
        (tmp_path / "boards.txt").write_bytes(text.encode())
        return cli("ruzzle", "score", tmp_path / "boards.txt", "--dict", tmp_path / "words.txt", *options)

    return run


@pytest.mark.parametrize(
    "options",
    [
        ("--jobs", 1),
        ("--json", "--jobs", 3),
        ("--rules", "boggle", "--objective", "points"),
        ("--language", "tr"),
        ("--language", "it", "--objective", "points"),
    ],
)
def test_plain_lines_among_other_notations(score, monkeypatch, options):
    chance = random.Random(str(options))
    lines = []
    for shape in [*chance.sample(SHAPES, 4), chance.choice(NOT_PLAIN)]:
        lines += chance.sample(OTHERS, 3) + lines_like(shape, chance.choice([101, 120]), chance)
        lines += lines_like(shape, 1, chance, letters="Iw") + chance.sample(OTHERS, 3)
    text = chance.choice(["\n", "\r\n"]).join(lines)
    monkeypatch.setattr("engine.ruzzle.notation.plain_lines._BLOCK_LINES", 50)
    monkeypatch.setattr(import_module("tui.cli.ruzzle.score"), "_BATCH", 170)
    fast = score(text, *options)
    monkeypatch.setattr(PlainLines, "blocks", lambda *_, **__: iter(()))
    assert fast == score(text, *options)
    assert fast[1].count("\n") > 400 and ", line " in fast[2]


def test_plain_lines_have_the_oracles_values(score):
    lines = lines_like("." * 16, 101, random.Random(1), letters="aeTzzz")
    status, out, _ = score("\n".join(lines) + "\n", "--json", "--objective", "points")
    boards = [[line[start : start + 4].lower() for start in range(0, 16, 4)] for line in lines]
    expected = [
        {"board": "/".join(rows), "value": sum(oracle.solve(rows, WORDS).values())} for rows in boards
    ]
    assert (status, out.splitlines()) == (0, list(map(json.dumps, expected)))


@pytest.mark.parametrize("shape", SHAPES + NOT_PLAIN)
@pytest.mark.parametrize("count", [100, 101])
def test_which_lines_come_in_blocks(shape, count):
    text = "# boards\n" + (shape.replace(".", "a") + "\n") * count
    plain = PlainLines(text, oracle.lexicon_of(WORDS), Rules(), Objective.WORDS)
    in_blocks = sum(each.lines for each in board_texts(plain, Rules()) if isinstance(each, Block))
    assert in_blocks == (count if shape in SHAPES and count > 100 else 0)
