import json
import re
import shlex
from html import unescape

import pytest

from engine.ruzzle import Game, Rules, parse_board, parse_bonus
from engine.ruzzle.sharing.share_text import SharedBoard, read_share_text, write_share_text


def dealt(cli, *arguments):
    status, out, _ = cli("ruzzle", "deal", "--json", *arguments)
    assert status == 0
    return list(map(json.loads, out.splitlines()))


@pytest.fixture
def sheet(cli, tmp_path):
    words, output = tmp_path / "a&b.txt", tmp_path / "sheet.html"
    words.write_text("at\neat\ntea\nthe\nshit\nhit\n")

    def write(*arguments):
        status, _, err = cli(
            "ruzzle", "sheet", "--dict", words, "--output", output, "--overwrite", *arguments
        )
        return status, output.read_text("utf-8") if output.exists() else None, err

    return write


def answers(html):
    return [unescape(word) for word in re.findall(r"<li><\w+>(.*?)<", html)]


def test_a_seed_repeats_a_deal_in_each_form(cli):
    options = "--seed", 7, "--size", "3x5", "--count"
    first = dealt(cli, *options, 3)
    assert dealt(cli, *options, 2) == first[:2] != dealt(cli, *options, 2, "--seed", -7)
    assert len({each["board"] for each in first}) == 3
    for each, line in zip(first, cli("ruzzle", "deal", *options, 3)[1].splitlines(), strict=True):
        board, shared = parse_board(each["board"]), read_share_text(each["share"])
        assert (board.size, shared.board, parse_board(line)) == ((3, 5), board, board)
        assert parse_bonus(each["bonus"], board) == shared.bonus == parse_board(line).bonus != {}


def test_the_daily_board_follows_only_the_list_and_the_date(cli):
    [plain] = dealt(cli, "--date", "2027-01-02")
    assert dealt(cli, "--date", "2027-01-01", "--count", 2, "--family")[1] == plain
    assert (plain["board"], plain["date"]) == ("dhos/doll/esud/oozs", "2027-01-02")
    for option, value in (("--seed", 1), ("--rules", "boggle"), ("--min-length", 4)):
        assert f"takes no {option}" in cli("ruzzle", "deal", "--daily", option, value)[2]


def test_deal_takes_dice_and_difficulty(cli):
    [big] = dealt(cli, "--dice", "big")
    shared = read_share_text(big["share"])
    assert (shared.board.size, shared.rules.game, shared.rules.shortest) == ((5, 5), Game.BOGGLE, 4)
    assert big["bonus"] is None
    assert "5x5" in cli("ruzzle", "deal", "--dice", "big", "--size", "4x4")[2]
    boards = [dealt(cli, "--seed", 1, "--difficulty", level)[0]["board"] for level in ("hard", "normal")]
    hard, normal = (json.loads(cli("ruzzle", "words", board, "--json")[1])["count"] for board in boards)
    assert 0 < hard < normal


def test_a_sheet_keeps_its_answers_apart_and_needs_no_other_file(sheet):
    status, html, _ = sheet("te/ax", "(th)2e/.a", "--title", "<script>&\x1b")
    puzzles, _, rest = html.partition('<section class="answers">')
    assert (status, answers(puzzles), answers(rest)) == (0, [], ["eat", "tea", "at", "the"])
    assert '<td class="TL"><sup>TL</sup>Th<sub>5</sub></td>' in puzzles
    assert puzzles.count('<td class="blocked"') == 1
    assert "&lt;script&gt;&amp;" in html and "a&amp;b.txt" in html
    assert not re.search(r"<script|\x1b|src=|href=|url\(|@import", html)


def test_a_sheet_is_filtered_unless_told_otherwise(sheet):
    assert answers(sheet("sh/it")[1]) == ["hit"]
    assert answers(sheet("sh/it", "--no-family")[1]) == ["shit", "hit"]


def test_required_words_are_answers_whatever_the_list(sheet):
    html = sheet("te/ax", "--require", "Téx,at", "--require", "tea", "--min-length", 3)[1]
    assert answers(html) == ["eat", "tea", "Téx", "at"]
    assert "<mark>Téx</mark>&nbsp;<small>10</small>" in html


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["te/ax", "te/az", "--require", "tax"], "board te/az cannot spell the required word 'tax'"),
        (["te/ax", "--require", "tat"], "cannot spell"),
        (["te/ax", "--require", "<b>"], "'<b>' is not"),
        (["te/ax", "te/az", "--bonus", "DL -/- -"], "1 layout for 2 boards"),
        (["te/ax", "--output", "sheet.pdf"], ".html"),
    ],
)
def test_a_bad_sheet_is_not_written(sheet, arguments, cause):
    status, html, err = sheet(*arguments)
    assert (status, html) == (2, None)
    assert cause in err


def test_a_mistyped_shared_board_is_refused_before_the_app_opens(cli):
    status, _, err = cli(dealt(cli, "--seed", 1)[0]["share"].replace("-en", "-es"))
    assert status == 2 and "typo" in err


def test_a_shared_board_as_an_argument_is_told_what_to_give_instead(cli, tmp_path):
    path = tmp_path / "swedish.txt"
    path.write_text("åter\nreta\ntre\n", encoding="utf-8")
    rules = Rules(game=Game.BOGGLE, min_length=4, language="sv")
    text = write_share_text(
        SharedBoard(board=parse_board("åt/(er)a", rules=rules), rules=rules, word_list="x")
    )
    for command in (["words"], ["sheet", "--output", tmp_path / "sheet.html"]):
        status, _, err = cli("ruzzle", *command, text, "--dict", path)
        advised = shlex.split(err.partition("Here, give ")[2])
        assert (status, advised) == (
            2,
            ["åt/(er)a", "--rules", "boggle", "--min-length", "4", "--dict", "x", "--language", "sv"],
        )
    _, out, _ = cli("ruzzle", "words", *advised, "--dict", path, "--json")
    assert [word["word"] for word in json.loads(out)["words"]] == ["åter"]


@pytest.mark.parametrize(("words", "told"), [("åt\nöl\n", True), ("at\nel\n", False)])
def test_dice_name_the_letters_of_the_list_that_they_lack(cli, tmp_path, words, told):
    (tmp_path / "swedish.txt").write_text(words, encoding="utf-8")
    status, _, err = cli("ruzzle", "deal", "--dice", "new", "--dict", tmp_path / "swedish.txt")
    assert (status, "dice" in err, "have no Å Ö." in err) == (0, told, told)


def test_a_boggle_sheet_passes_over_bonus_digits(cli, tmp_path):
    (tmp_path / "list.txt").write_text("tea\n")
    options = ("--rules", "boggle", "--dict", tmp_path / "list.txt", "--output")
    status, _, err = cli("ruzzle", "sheet", "t2e/a4k", *options, tmp_path / "marked.html")
    assert (status, "passed over" in err) == (0, True)
    cli("ruzzle", "sheet", "te/ak", *options, tmp_path / "plain.html")
    assert (tmp_path / "marked.html").read_bytes() == (tmp_path / "plain.html").read_bytes()
