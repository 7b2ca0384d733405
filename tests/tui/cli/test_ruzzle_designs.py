import json
import re
from contextlib import closing
from dataclasses import replace

import pytest

from engine.ruzzle import Bonus, Constraints, Game, Objective, Rules, parse_board
from engine.ruzzle.saved_goal import SavedGoal
from engine.ruzzle.sharing.designs import Design, Designs
from engine.ruzzle.sharing.headings import HEADINGS, SheetError
from engine.store import Store


@pytest.fixture
def designs():
    with closing(Store()) as store:
        yield Designs(store)


@pytest.fixture
def swedish(tmp_path):
    (tmp_path / "ord.txt").write_text("åter\nreta\ntre\når\nåt\nert\n", encoding="utf-8")
    rules = Rules(language="sv", game=Game.BOGGLE, min_length=3)
    return Design(
        name="Klass <5> B",
        board=parse_board("åt./(er)a.", rules=rules),
        source=str(tmp_path / "ord.txt"),
        rules=rules,
        goal=SavedGoal(constraints=Constraints(required=("åter", "tå", "zoo"), between=(2, 4))),
        clues={"TÅ": "<i>På</i> foten & {n}|"},
    )


@pytest.fixture
def sheet(cli, tmp_path):
    def write(*arguments):
        output = tmp_path / "sheet.html"
        status, _, err = cli("ruzzle", "sheet", *arguments, "--output", output, "--overwrite")
        return status, output.read_text("utf-8") if output.exists() else None, err

    return write


def blanks(html):
    found = re.findall(r'<span class="blank">(.*?)</span>', html)
    return ["".join(letter or "_" for letter in re.findall("<b>(.*?)</b>", each)) for each in found]


def test_a_design_is_kept_whole_renamed_and_deleted(designs, swedish):
    design = designs.keep(replace(swedish, bonus={(0, 1): Bonus.TW}))
    assert designs.find(" klass  <5> b") == design
    other = designs.keep(replace(design, name="Other"))
    for name in ("OTHER", " ", "ab/cd", "x" * 81):
        with pytest.raises(SheetError):
            designs.rename(design, name)
    renamed = designs.rename(designs.rename(design, "Week 1/2"), "WEEK 1/2")
    assert designs.all() == [replace(design, name="WEEK 1/2"), other]
    designs.delete(renamed)
    assert designs.all() == [other]


def test_a_damaged_design_costs_no_other(designs, swedish):
    designs.keep(swedish)
    with closing(Store()) as store:
        [sound] = store.setting("ruzzle.designs.v1", {}).values()
        for key in sound:
            for damage in (None, 7, [[9, 9, "DL"]], {"a": 1}):
                store.set_entry("ruzzle.designs.v1", "damaged", sound | {key: damage})
                assert designs.all() == [swedish], (key, damage)


def test_a_name_brings_its_list_rules_clues_and_headings(designs, swedish, sheet):
    designs.keep(swedish)
    designs.set_headings("sv", {"name": "Namn", "letters": "{n} bokstav|{n} bokstäver"})
    status, html, err = sheet("klass <5> b", "--pupils")
    assert (status, blanks(html)) == (0, ["Å___", "__", "___"])
    assert "leaves them out: zoo" in err
    for text in ('<html lang="sv">', "Klass &lt;5&gt; B", "&lt;i&gt;På&lt;/i&gt; foten &amp; {n}|", "Namn"):
        assert text in html
    assert "3 bokstäver (1)" in html and '<span lang="en">Date</span>' in html
    assert blanks(sheet("klass <5> b", "--min-length", 2, "--clue", "a\u030ater\u00a0= Igen")[1]) == [
        *("____", "__"),
        *("__", "___"),
    ]
    status, _, err = sheet("klass 6")
    assert status == 2 and "kept board: Klass <5> B" in err


def test_the_blanks_are_for_the_words_that_the_goal_counts(designs, sheet, cli):
    board = "trsn/ohei/cinv/eade"
    goal = SavedGoal(Objective.COMMON)
    designs.keep(Design(name="Ours", board=parse_board(board), source="english", rules=Rules(), goal=goal))
    listed = json.loads(
        cli("ruzzle", "words", board, "--dict", "english", "--common", "--family", "--json")[1]
    )
    lengths = sorted(len(word["word"]) for word in listed["words"])
    assert list(map(len, blanks(sheet("Ours", "--pupils")[1]))) == lengths != []


@pytest.mark.parametrize("options", [["--pupils"], ["--common"], ["--rules", "boggle"]])
def test_every_phrase_can_be_given_and_stays_text(sheet, tmp_path, options):
    file = tmp_path / "headings.txt"
    file.write_text("".join(f"{key} = <見出し>\r\n" for key in HEADINGS), encoding="utf-16")
    boards = "t1e2a3/s4(th)./ing", "teaing/rstlne/aeioua/rstlne/aeioua/rstlne"
    status, html, _ = sheet(
        *boards[: 1 + ("boggle" in options)], "--headings", file, "--require", "te", *options
    )
    text = re.sub(r"(?s)<(style|table|ul|mark)\b.*?</\1>|<.*?>|&\w+;", " ", html)
    assert status == 0 and "<見" not in html
    assert set(re.findall(r"[A-Za-z][\w-]+", text)) <= {"Ruzzle", "Boggle", "english-game", *Bonus}


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        ("--heading", "nome=x", "unknown heading"),
        ("--clue", "tea", "not written like"),
        ("--clue", "zoo=x", "zoo"),
    ],
)
def test_a_bad_heading_or_clue_writes_nothing(sheet, option, text, cause):
    status, html, err = sheet("te/ax", option, text)
    assert (status, html) == (2, None) and cause in err


def test_the_setter_hears_when_a_sheet_misses_its_goal(designs, sheet, tmp_path):
    (tmp_path / "few.txt").write_text("hit\nhis\nthis\nshit\n")
    board, source = parse_board("sh/it"), str(tmp_path / "few.txt")

    def printed(*options, **constraints):
        goal = SavedGoal(constraints=Constraints(**constraints))
        designs.keep(Design(name="A", board=board, source=source, rules=Rules(), goal=goal))
        _, html, err = sheet("A", "--pupils", *options)
        assert f"The answers have {len(blanks(html))} words" in html
        return err

    assert "goal" not in printed(between=(3, 4))
    assert "3 answers, though its goal is exactly 4 words" in printed(between=(4, 4))
    assert "5 answers, though" in printed(between=(3, 4), required=("ths", "tsi"))
    assert "forbids: his." in printed(forbidden=("HIS", "zoo"))
    assert "goal" not in printed("--common", between=(4, 4))
