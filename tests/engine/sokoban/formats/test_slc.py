from xml.etree import ElementTree

import pytest

from engine.sokoban import LevelError, load_collection, read_collection

ROWS = "<L> #####</L>\n<L> #@$.#</L>\n<L> #####</L>\n"
FILE = f"""<?xml version="1.0" encoding="ENCODING"?>
<SokobanLevels><Title>Tom &amp; Jerry</Title><!-- <Level Id="hidden"> -->
<LevelCollection Copyright="Łukasz">
<Level Id="a > b">
{ROWS}</Level>
<Level Id="this & that" Copyright='Ann'>
{ROWS.replace("@", "?")}</Level>
<Level Id="3">
{ROWS}</Level></LevelCollection></SokobanLevels>"""


def test_real_files_agree_with_an_xml_parser_and_are_playable(reference):
    for path in (reference / "levels" / "slc").iterdir():
        expected = [
            (level.get("Id"), "".join(row.text for row in level).replace(" ", ""), ())
            for level in ElementTree.parse(path).iter("Level")
        ]
        levels = load_collection(path).levels
        assert [
            (each.title, "".join(each.rows).replace(" ", ""), each.problems) for each in levels
        ] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1250"])
def test_a_broken_level_or_a_cut_end_spares_the_rest(encoding):
    collection = read_collection(FILE.replace("ENCODING", encoding).encode(encoding)[:-40])
    assert collection.title == "Tom & Jerry"
    assert [(level.title, level.author, level.problems) for level in collection.levels] == [
        ("a > b", "Łukasz", ()),
        ("this & that", "Ann", ("line 11, column 3: '?' is not a board symbol",)),
        ("3", "Łukasz", ()),
    ]
    assert collection.levels[0].rows == ("#####", "#@$.#", "#####")


def test_declared_entities_are_refused():
    with pytest.raises(LevelError, match="line 1: the file declares XML entities"):
        read_collection('<!DOCTYPE a [<!ENTITY b "c">]>' + FILE)
