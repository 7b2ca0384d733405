import gzip
import io
import os
import struct
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from engine.errors import FileError, LimitError, PuzzleError
from engine.sokoban import LevelError, load_collection, read_collection
from engine.sokoban.formats import archives, collection_files as listing, sources
from engine.sokoban.formats.collection_files import collection_files
from engine.sokoban.formats.sources import read_source
from engine.storage.files import MEGABYTE
from tests.engine.sokoban.samples import ONE_PUSH, TWO_PUSHES, zipped

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and any bytes in names")
ONE, BOTH = ONE_PUSH.encode(), f"{ONE_PUSH}\n{TWO_PUSHES}".encode()
LIBRARY = {
    "set 10.xsb": ONE,
    "Set 2.txt": BOTH,
    "deep/er/packed.xsb.gz": gzip.compress(BOTH),
    "deep/inner.dat": zipped({"x/a.sok": ONE}),
    "readme.txt": b"No levels here.",
    "skin.png": ONE,
    ".git/hidden.xsb": ONE,
    "__MACOSX/set 10.xsb": ONE,
    "._set 10.xsb": ONE,
}
FOUND = {"deep/er/packed.xsb.gz": 2, "deep/inner.dat/x/a.sok": 1, "Set 2.txt": 2, "set 10.xsb": 1}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(kind, files):
    if kind == "zip":
        Path("lib").write_bytes(zipped(files))
    for name, content in files.items() if kind == "folder" else ():
        Path("lib", name).parent.mkdir(parents=True, exist_ok=True)
        Path("lib", name).write_bytes(content)
    return "lib"


def sizes(source):
    found = read_source(source).collections
    return {Path(name).as_posix().removeprefix("lib/"): len(each.levels) for name, each in found.items()}


def with_first_entry(data, offset, form, value):
    """A zip with one field changed in its directory."""
    data = bytearray(data)
    struct.pack_into(form, data, data.index(b"PK\1\2") + offset, value)
    return bytes(data)


@pytest.mark.parametrize("kind", ["folder", "zip"])
def test_a_folder_and_its_zip_give_the_same_files_in_natural_order(kind):
    source = make(kind, LIBRARY)
    assert list(sizes(source).items()) == list(FOUND.items())
    assert {name: len(load_collection(f"lib/{name}").levels) for name in FOUND} == FOUND
    assert sizes("lib/deep") == dict(list(FOUND.items())[:2])
    joined = load_collection(source)
    assert [each.notes for each in joined.levels[1:4]] == [
        f"Collection: {n}" for n in ("packed", "a", "Set 2")
    ]
    assert (joined.title, joined.notices) == ("lib", ("no level found in 1 file: readme.txt",))
    with pytest.raises(FileError, match="absent"):
        load_collection("lib/absent")


def test_archives_are_known_by_content_in_a_stream():
    assert len(read_collection(zipped(LIBRARY)).levels) == 6
    assert len(read_collection(gzip.compress(ONE) + gzip.compress(b"\n" + BOTH)).levels) == 3


@pytest.mark.parametrize("kind", ["folder", "zip"])
def test_a_stamp_changes_with_its_file_alone(kind):
    before = collection_files(make(kind, {"a": ONE, "b": ONE}))
    changed = {"b": BOTH} if kind == "folder" else {"a": ONE, "b": ONE[::-1] + b"\n"}
    after = collection_files(make(kind, changed))
    assert (before[0], before[1].source) == (after[0], after[1].source)
    assert before[1].stamp != after[1].stamp


@posix
def test_links_pipes_and_old_names_in_a_folder():
    make("folder", {"z/a.xsb": ONE, os.fsdecode(b"caf\xe9.xsb"): BOTH})
    Path("outside.xsb").write_bytes(ONE)
    links = {"z/up": "..", "alias": "z", "self": "self", "dangling": "gone", "out": "../outside.xsb"}
    for name, target in links.items():
        Path("lib", name).symlink_to(target)
    os.mkfifo("lib/pipe")
    read = read_source("lib")
    assert [each.title for each in read.collections.values()] == ["café", "out", "a"]
    assert list(read.collections)[2] == "lib/z/a.xsb"
    assert [problem.split(":")[0] for problem in read.problems] == [
        f"cannot read lib/{n}" for n in ("dangling", "self")
    ]


def test_a_folder_that_cannot_be_listed_spares_the_rest(monkeypatch):
    def scandir(path, scandir=os.scandir):
        if path.endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    make("folder", {"locked/a": ONE, "b": ONE})
    monkeypatch.setattr("os.scandir", scandir)
    assert sizes("lib") == {"b": 1}
    assert "locked: Permission denied" in read_source("lib").problems[0]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_odd_names_in_a_zip_all_load():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in ("../../up", "/root", "dos\\path", "twice", "twice", "twice", "cafX", "naXXve", "ключ"):
            archive.writestr(name, ONE)
    Path("lib").write_bytes(data.getvalue().replace(b"cafX", b"caf\x82").replace(b"naXXve", "naïve".encode()))
    names = ["café", "dos/path", "naïve", "root", "twice", "twice (2)", "twice (3)", "up", "ключ"]
    assert list(sizes("lib")) == names
    assert all(load_collection(f"lib/{name}").levels for name in names)


@pytest.mark.parametrize(
    ("offset", "form", "value", "words"),
    [
        (8, "<H", 1, "encrypted"),
        (10, "<H", 12, "other than deflate"),
        (16, "<I", 0, "damaged zip file"),
        (24, "<I", 8, "damaged zip file"),  # it holds more than it declares
        (24, "<I", 33 * MEGABYTE, "limit of 32 MB"),
    ],
)
def test_a_bad_member_spares_the_rest(offset, form, value, words):
    Path("lib").write_bytes(with_first_entry(zipped({"bad": ONE, "good": BOTH}), offset, form, value))
    (problem,) = read_source("lib").problems
    assert sizes("lib") == {"good": 2}
    assert problem.startswith("lib/bad: ") and words in problem


def tarred():
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a"))
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (zipped({"a": ONE})[:-30], "damaged zip file: it is cut short"),
        (with_first_entry(zipped({"a": ONE}), 8, "<H", 1), "encrypted"),
        (gzip.compress(ONE)[:-8] + bytes(8), "damaged gzip file"),
        (gzip.compress(ONE)[:11], "cut short"),
        (gzip.compress(zipped({"a": ONE})), "archive inside a gzip file"),
        (tarred(), "tar archives are not read"),
    ],
    ids=range(6),
)
def test_an_archive_that_cannot_be_read_is_named(content, words):
    make("folder", {"bad": content, "good": ONE})
    with pytest.raises(PuzzleError, match=f"bad.*{words}"):
        load_collection("lib/bad")
    assert words in load_collection("lib").notices[0]


def test_a_cut_gzip_file_gives_its_levels_and_a_notice():
    cut = read_collection(gzip.compress(BOTH + b"\n" + BOTH, compresslevel=0)[: 15 + len(BOTH) + 4])
    assert cut.levels == read_collection(BOTH).levels
    assert "cut short" in cut.notices[0]


def test_a_source_with_no_levels_is_refused():
    with pytest.raises(LevelError, match="lib: no Sokoban level"):
        load_collection(make("folder", {"readme": b"words"}))


def test_a_gzip_file_may_not_unpack_past_the_limit():
    with pytest.raises(LimitError, match="unpacks to more than the limit of 32 MB"):
        read_collection(gzip.compress(bytes(MEGABYTE)) * 1000)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"a": data})], ids=range(3))
def test_a_zip_is_measured_with_the_archives_inside_it(pack, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", MEGABYTE)
    member = pack(ONE + b" " * 400_000)
    assert len(read_collection(zipped(dict.fromkeys("ab", member))).levels) == 2
    with pytest.raises(LimitError, match=r"^text: unpacks to more than the limit of 1 MB"):
        read_collection(zipped(dict.fromkeys("abc", member)))


def test_zips_nest_only_so_deep():
    nested = zipped({"a": zipped({"b": zipped({"c": ONE, "d": zipped({"e": ONE})})})})
    collection = read_collection(nested)
    assert len(collection.levels) == 1
    assert collection.notices == ("text/a/b/d: zip files are nested deeper than the limit of 3",)


@pytest.mark.parametrize(
    ("kind", "module", "limit", "value"),
    [
        ("zip", archives, "MAX_MEMBERS", 2),
        ("folder", listing, "MAX_FOLDER_ENTRIES", 2),
        ("folder", sources, "MAX_SOURCE_LEVELS", 2),
        ("zip", sources, "MAX_SOURCE_SQUARES", 30),
    ],
)
def test_files_levels_and_squares_are_counted(kind, module, limit, value, monkeypatch):
    monkeypatch.setattr(module, limit, value)
    assert len(sizes(make(kind, dict.fromkeys("ab", ONE)))) == 2
    with pytest.raises(LimitError, match=f"lib: more than the limit of .*{value}"):
        read_source(make(kind, dict.fromkeys("abc", ONE)))
