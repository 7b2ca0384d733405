from dataclasses import replace
from itertools import cycle

import pytest

from engine.sokoban import Collection, Level, Progress, Snapshot, load_collection, read_collection
from engine.sokoban.library.records.known_levels import KnownLevels
from engine.sokoban.library.records.table import Records
from engine.sokoban.library.transfer.export import export_library
from engine.sokoban.library.transfer.importing import count_new, import_collections, import_sources
from engine.store import Store

BOARD = "#######\n#@$ . #\n#     #\n#######\n"
LEVEL = Level(tuple(BOARD.splitlines()))
WORDS = {
    "cp1250": "Łódź Řešení těžké Šťastný",
    "cp1251": "Комната Решение трудная Иванов",
    "cp1253": "Δωμάτιο Λύση δύσκολο Νίκος",
    "cp866": "Комната Решение трудная Иванова",
    "koi8-r": "Комната Решение трудная Иванов",
    "gbk": "房间 解法 困难 张三",
    "cp932": "部屋 解答ソ 難しい 山田",
    "cp949": "창고 풀이 어려움 김철수",
    "utf-8": "Voilà Lösung très Å",
}


def text_in(encoding):
    room, answer, hard, name = WORDS[encoding].split()
    return (
        f"Collection: {room}\nAuthor: {name}\n{hard} {room}\nplain\n\n"
        f"{BOARD}Title: {room} 1\nAuthor: J. {name}\n{hard}\n\n"
        f"Solution {answer}\nRR\n{hard} {name}\n\nSolution {hard}\nRR\n{hard} {name}\n\n"
        f"Solution\nduRR\n{room}\n\nSolution\nduRR\n{room}\n\n"
        f"{BOARD}Title: {room} 2\n\n{answer}\nR\n"
    )


def misread(encoding, wrong):
    return read_collection(text_in(encoding).encode(encoding).decode(wrong, "replace"))


def contents(store, path):
    path.unlink(missing_ok=True)
    export_library(store, path)
    return path.read_text(), list(KnownLevels(store).headings().values())


@pytest.mark.parametrize(
    ("encoding", "wrong"), list(zip(WORDS, cycle(["cp1252", "gb18030", "cp1251", "mac-roman", "iso8859-2"])))
)
def test_naming_the_encoding_mends_every_text_and_adds_nothing(tmp_path, encoding, wrong):
    source, out = tmp_path / "in.sok", tmp_path / "out.sok"
    source.write_text(text_in(encoding), encoding)
    clean, store = Store(tmp_path / "clean"), Store(tmp_path / "store")
    import_sources(clean, [str(source)], encoding=encoding)
    import_collections(store, [misread(encoding, wrong)])
    assert count_new(store, load_collection(source, encoding=encoding)) == (0, 0)
    for each in (clean, store):
        Progress(each).rename(Records(each).of(LEVEL)[0], "Solution, my favourite é")
    done = import_sources(store, [str(source)], encoding=encoding)
    assert (done.levels, done.known, done.mended) == (0, 5, 7)
    assert contents(store, out) == contents(clean, out)
    assert import_collections(store, [misread(encoding, wrong)]).levels == 0  # a wrong guess undoes nothing
    assert contents(store, out) == contents(clean, out)


def test_other_words_are_not_taken_for_a_misreading():
    store = Store()
    for title, notes in (("Первая", "легко"), ("Вторая", "очень")):
        level = replace(
            LEVEL, title=title, notes=notes, snapshots=(Snapshot("RR", title=title, notes=notes),)
        )
        assert import_collections(store, [Collection((level,))], encoding="cp1251").solutions == 1
    (known,) = KnownLevels(store).all().values()
    assert (known.level.title, known.level.notes) == ("Первая", "легко\nочень\nAlso titled: Вторая")


def test_the_text_written_grows_with_the_copies_and_not_their_square(monkeypatch):
    store, sizes, notes = Store(), [], [f"note {number}" for number in range(300)]
    write = store.write
    monkeypatch.setattr(store, "write", lambda *all_: (sizes.append(len(repr(all_))), write(*all_)))
    level = replace(LEVEL, snapshots=(Snapshot("RR"),))
    import_collections(store, [Collection((replace(level, notes=note),), notes=note) for note in notes])
    (known,), (heading,) = KnownLevels(store).all().values(), KnownLevels(store).headings().values()
    assert known.level.notes == heading.notes == "\n".join(notes)
    assert sum(sizes) < 4 * len(heading.notes)
