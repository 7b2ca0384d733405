from pathlib import Path

import pytest

from engine.ruzzle import RulesError, load_values


@pytest.fixture
def load(tmp_path):
    def load_text(text):
        (tmp_path / "values").write_text(text, encoding="utf-8")
        return load_values(tmp_path / "values")

    return load_text


def test_a_quackle_alphabet():
    path = Path(__file__).parent / "cases" / "sample.quackle_alphabet"
    assert load_values(path) == {"a": 2, "e": 3, "r": 5, "t": 7}


@pytest.mark.parametrize(
    "text",
    [
        "A\ta\t1\t9\t1\nC\tc\t3\t2\t0\nCH\tch\t5\t1\t0\nblank\t0\t2",
        "letter count points\nA 9 1\nC 2 3\n? 2 0",
        "```\nA 1\nC 3\n```",
        "# tile, count, value\nA,9,1\nC,2,3",
        "letter,count,value\nA,9,1\nC,2,3\nblank,2,0",
        "# letters, then their value\nA 1, C 3\nblank 0",
    ],
)
def test_only_the_letters_values_are_taken(load, text):
    assert load(text) == {"a": 1, "c": 3}


def test_counts_are_not_taken_for_values(load):
    with pytest.raises(RulesError, match="no column of values"):
        load("letter,count\nA,9\nC,2")


def test_several_numbers_need_a_heading(load):
    with pytest.raises(RulesError, match=r"line 1: several numbers.*letter,count,value"):
        load("A,9,1,1\nC,2,3,0")
