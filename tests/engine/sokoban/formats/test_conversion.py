import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies as st

from engine.errors import FileError
from engine.sokoban import Collection, Level, LevelError, Snapshot, load_collection, read_collection
from engine.sokoban.formats.conversion import write_as
from engine.sokoban.formats.slc import write_slc
from engine.sokoban.formats.sources import read_source
from tests.engine.sokoban.samples import ONE_PUSH

PIECES = ["<L>", "]]>", "&amp;", "<!--", "<!ENTITY", "Title:", *"<>&\"'#@$.é字  a1;"]
lines = st.lists(st.sampled_from(PIECES), max_size=6).map("".join).map(str.strip)
rows = st.lists(st.text("#@+$*. ", max_size=6).map(str.rstrip), max_size=3)
levels = st.builds(Level, rows.map(lambda rows: ("###", *rows, " ##")), title=lines, author=lines)
descriptions = st.lists(
    st.tuples(st.sampled_from(["", "\n", "  "]), lines.filter(bool)).map("".join), max_size=3
)
contacts = st.sampled_from(
    [[], ["Email: a&b@example.org"], ["Email: a", "Homepage: http://example.org/?a&b"]]
)


def what_slc_says(collection):
    levels = [(each.rows, each.title, each.author or collection.author) for each in collection.levels]
    notes = re.sub(r"(?m)^(Email|Homepage): +", r"\1: ", collection.notes)
    return collection.title, collection.author, notes, levels


def what_xml_says(text):
    root = ElementTree.fromstring(text)
    owner = root.find("LevelCollection").get("Copyright")
    fields = [root.findtext(name, "").split() for name in ("Title", "Description", "Email", "Url")]
    boards = [
        (
            each.get("Id"),
            each.get("Copyright") or owner,
            "".join(row.text or "" for row in each).replace(" ", ""),
        )
        for each in root.iter("Level")
    ]
    return owner, fields, boards


@settings(max_examples=60)
@given(st.lists(levels, min_size=1, max_size=3), lines.filter(bool), lines, descriptions, contacts)
def test_slc_keeps_all_that_it_can_say(levels, title, author, description, contact):
    notes = "\n".join(["About", *description, *contact])
    collection = Collection(tuple(levels), title=title, author=author, notes=notes)
    text, dropped = write_as(collection, ".slc")
    back = read_collection(text.encode())
    assert (what_slc_says(back), dropped, back.notices) == (what_slc_says(collection), (), ())
    owner, fields, boards = what_xml_says(text)
    assert (owner, fields[0], [each[0] for each in boards]) == (
        author,
        title.split(),
        [e.title for e in levels],
    )
    assert bool(fields[2]) == bool(contact)


def test_every_reference_collection_goes_through_slc(reference):
    read = read_source(reference / "levels")
    assert len(read.collections) == sum(path.is_file() for path in (reference / "levels").rglob("*"))
    for source, collection in read.collections.items():
        text = write_slc(collection)
        assert what_slc_says(read_collection(text)) == what_slc_says(collection), source
        if source.endswith(".slc"):
            assert what_xml_says(text) == what_xml_says(Path(source).read_bytes())
            through_sok = read_collection(write_as(collection, ".sok").text)
            assert what_xml_says(write_as(through_sok, ".slc").text) == what_xml_says(text)


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        (".sok", ()),
        (".XSB", ("2 solutions", "1 snapshot")),
        (".slc", ("2 solutions", "1 snapshot", "the notes of 1 level")),
    ],
)
def test_what_is_dropped_is_named(suffix, expected):
    snapshots = (Snapshot("R", title="Solution"), Snapshot("Rl", title="Mine"), Snapshot("[]", title="Idea"))
    level = Level(ONE_PUSH.split(), title="A", notes="Easy.", snapshots=snapshots)
    assert write_as(Collection((level,), title="Set"), suffix).dropped == expected
    faulty = replace(level, faults=("a stray sign",))
    assert write_as(Collection((faulty,)), suffix).dropped == ("1 level whose board could not be read",)


def test_a_sign_that_xml_forbids_is_named_and_the_file_stays_xml():
    text, dropped = write_as(Collection((Level(ONE_PUSH.split(), title="a\x1b"),)), ".slc")
    assert (what_xml_says(text)[2][0][0], dropped) == ("a\ufffd", ("the title of 1 level",))
    with pytest.raises(FileError, match=r"choose \.sok"):
        write_as(Collection(()), ".txt")


def test_slc_cut_anywhere_gives_its_whole_levels_and_a_notice():
    microban = load_collection("microban")
    whole = replace(microban, levels=microban.levels[:2])
    text = write_as(whole, ".slc").text.rstrip()
    for cut in range(text.index("<Title>"), len(text)):
        closed = text[:cut].count("</Level>")
        try:
            collection = read_collection(text[:cut])
        except LevelError as error:
            assert not closed and "cut short" in str(error)
            continue
        assert collection.levels[:closed] == whole.levels[:closed]
        assert "cut short" in collection.notices[0]
        for level in collection.levels[closed:]:
            assert not level.problems and f"level {closed + 1} may be incomplete" in collection.notices[0]


@pytest.mark.parametrize(("name", "notices"), [("cut-short.slc", 1), ("packed.xsb.gz", 0)])
def test_files_from_the_field(reference, name, notices):
    collection = load_collection(reference / "cases" / "field" / name)
    assert (len(collection.levels), len(collection.notices)) == (2, notices)
