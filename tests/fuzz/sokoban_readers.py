"""Sokoban's readers, each with the first use of what it read."""

import gzip
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

from engine import sokoban
from engine.sokoban.formats.conversion import write_as
from engine.sokoban.level import board_key
from engine.sokoban.library.transfer.export import export_library
from engine.sokoban.library.transfer.importing import import_collections
from engine.store import Store
from engine.text import decode
from tests.engine.sokoban.samples import ONE_PUSH, zipped

ROOM = sokoban.Level(("#######", "#     #", "# $@. #", "#     #", "#######"))
_CERTIFIED = sokoban.load_collection("microban").level(4)
_SEVEN_PUSHES, _NINE_PUSHES = "ullDLdRuurrdLLrrddlUruL", "ulrlDurdddlUruullDLdRuurrdLLrrddlUruL"


def levels(data):
    collection = sokoban.read_collection(data)
    sokoban.write_collection(collection)
    for level in collection.levels[:3]:
        if level.height * level.width <= 2000:
            sokoban.glance(level)
            for moves in level.solutions[:2]:
                sokoban.verify(level, moves)


def archives(data):
    """From a file, whose directory is read in another way than that of a stream."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "archive").write_bytes(data)
        from_file = sokoban.load_collection(Path(folder, "archive"))
    assert from_file.levels == sokoban.read_collection(data).levels


def slc(data):
    """Whatever is read is written as well-formed XML, with the same boards."""
    collection = sokoban.read_collection(b"<SokobanLevels>" + data)
    written = ElementTree.fromstring(write_as(collection, ".slc").text)
    boards = [tuple(row.text or "" for row in level) for level in written.iter("Level")]
    assert boards == [level.rows for level in collection.levels if level.rows and not level.faults]


def round_trip(data):
    """What was read as sound levels comes back the same from the text that is written for it."""
    first = _read_without_zeros(data)
    if not any(level.height * level.width > 2000 or level.problems for level in first.levels):
        again = sokoban.read_collection(sokoban.write_collection(first))
        assert _words(again) == _words(first)


def _read_without_zeros(data):
    """The writer drops a zero from the end of a title."""
    return sokoban.read_collection(decode(data).replace("\0", ""))


def _words(collection):
    """Spacing within a line may change."""
    parts = [collection, *(part for level in collection.levels for part in (level, *level.snapshots))]
    texts = [(part.title, part.notes, getattr(part, "author", "")) for part in parts]
    held = [[getattr(part, name, None) for name in ("rows", "moves", "current")] for part in parts]
    return [[text.split() for text in each] for each in texts], held


def moves(data):
    sokoban.verify(ROOM, decode(data))


def certificates(data):
    """Nothing may prove the longer solution."""
    assert sokoban.check_certificate(_CERTIFIED, decode(data)).pushes in (None, 7)


def _certificates():
    made = sokoban.Certifier(_CERTIFIED, _SEVEN_PUSHES).run().certificate
    return [made.encode(), made.replace(_SEVEN_PUSHES, _NINE_PUSHES).encode()]


def backups(data):
    """What an import took is there to export, and that export adds nothing more."""
    collection = _read_without_zeros(data)
    if any(not "".join(level.rows).strip("# ") for level in collection.levels):
        return  # a scrap of wall, with nothing in it, can be read back as notes
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder, "store"))) as store:
        imported = import_collections(store, [collection])
        if imported.levels or imported.own_levels:
            export_library(store, backup := Path(folder, "backup.sok"))
            again = import_collections(store, [sokoban.load_collection(backup)])
            assert (again.solutions, again.snapshots, again.own_levels) == (0, 0, 0)


SEEDS = {
    levels: [
        b"Author: A\n\n; 1\n#####\n#@$.#\n#####\nTitle: T\nComment:\nx\nComment-End:\nSolution\nR\n",
        b"> 7#|#p-b-.#|2(#-*3-#|)7#\n\nSavegame: 2(lr)\n",
        b" *####\n*@ $.#\n *####\n\n####\n#+$ \n####",
        b'<?xml encoding="koi8-r"?><SokobanLevels><Title>&amp;</Title><LevelCollection Copyright="c">'
        b"<Level Id='1'><L>#####</L><!-- c --><L><![CDATA[#@$.#]]></L><L>5#</L></Level>",
    ],
    archives: [
        gzip.compress(ONE_PUSH.encode(), mtime=0),
        zipped({"a/é.xsb": ONE_PUSH, "__MACOSX/a": "", "b": "words"}),
        zipped({"a.zip": zipped({"b": ONE_PUSH}), "c.gz": gzip.compress(b"#", mtime=0)}, zipfile.ZIP_STORED),
    ],
    slc: [
        b"<Title>&lt;</Title><Description>a\n b</Description><Email>e</Email><Url/>"
        b"<LevelCollection Copyright='c'>"
        b'<Level Id="&#65;"><L>#####</L><L>#@$.#</L><L/><L>5#</L></Level></LevelCollection></SokobanLevels>',
        b"<Level ><L>#####</L><L><![CDATA[#@$.#]]></L><L>#####</L></Level><Level Id='2'><L>##</",
    ],
    round_trip: [
        b":: x\nSet: S\n\nOne\n\n#####\n#@$.#\n#####\n\nDate: 1\nComment:\nx\nComment_End:\n"
        b"\nMine\nR\nBy: me\n"
        b"\nSaveGame\n*R\n\n[r]L\n\nTwo\n5#|#@$.#|5#\nSolution: 2(l)R\n",
        b"; Head\n\n#####\n#@$.#\n#####\n; A\n\n#####\n#@$.#\n#####\n5-\n# #\n; B\n",
        b"Title: A\n\n#####\n#@$.#\n#####\n\nAuthor: b\nTitle: B\n#####\n#@$.#\n#####\n",
        b"*****\nA\n*****\n#####\n#@$.#\n#####\n;L 2\n;AUTHOR c\n#####\n#@$.#\n#####\n\n# #\n###\n# #\n",
        b";; #####\n;; #@$.#\n;; #####\n(define)\n",
    ],
    certificates: _certificates(),
    backups: [
        Path(__file__).parents[1].joinpath("engine/sokoban/library/my-records.sok").read_bytes(),
        f'Own collection v1: ["A", "b", "c"]\nOwn level v1: ["{board_key(ROOM)}", "T", "", "n"]\n\n'.encode()
        + "\n".join([*ROOM.rows, "", "Solution", "ullDurrrrdLL", "Found by: puzzletui's solver"]).encode(),
    ],
    moves: [b"Solution (3):\nu*R", b"ulldR R", b"2(3(ud)lr)"],
}
