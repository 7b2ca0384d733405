"""Parts, merges and checks, on a problem small enough to try every board."""

import hashlib
import json
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

from engine import __version__
from engine.errors import LimitError
from engine.jobs import Limits
from engine.ruzzle import (
    Board,
    Constraints,
    JournalChecker,
    JournalError,
    Prover,
    Rules,
    merge_journals,
    score_boards,
)
from engine.ruzzle.board import symmetries
from engine.ruzzle.proof.classes import Classes
from engine.ruzzle.proof.closing import BestBoards
from engine.ruzzle.proof.journal_format import journal_text
from engine.ruzzle.proof.parts import deal
from tests.engine.ruzzle import oracle
from tests.engine.ruzzle.proof.test_journal import classes_with_boards, in_format_1

WORDS = ["tea", "eat", "set", "seat", "teas", "east", "sea", "at", "tests", "state", "tsetse", "asset"]
ONE = Limits(threads=1, seed=1)


@pytest.fixture(scope="module")
def lexicon():
    """With two buckets a cell, whatever the prover would choose: a free 2x3 has 24 classes."""

    def halves(_, space):
        free = [space.letters[:2], space.letters[2:]]
        return [[space.locked[cell]] if cell in space.locked else free for cell in range(6)]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.ruzzle.proof.prover.choose_buckets", halves)
        yield oracle.lexicon_of(WORDS)


@pytest.fixture(scope="module")
def best(lexicon):
    boards = [Board.from_letters("".join(tiles), columns=3) for tiles in product("aest", repeat=6)]
    values = score_boards(boards, lexicon)
    most = max(values)
    return most, tuple(
        sorted({b.canonical() for b, value in zip(boards, values, strict=True) if value == most})
    )


@pytest.fixture(scope="module")
def texts(lexicon, tmp_path_factory):
    """The journals of three parts, and last that of a whole proof."""
    folder = tmp_path_factory.mktemp("parts")
    for number, part in enumerate([(1, 3), (2, 3), (3, 3), None]):
        prove(lexicon, folder / str(number), part=part)
    return [(folder / str(number)).read_bytes() for number in range(4)]


@pytest.fixture
def files(texts, tmp_path):
    paths = [tmp_path / name for name in ("one", "two", "three", "whole")]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text)
    return paths


def prove(lexicon, journal, limits=ONE, **options):
    return Prover(lexicon, size=(2, 3), journal=journal, limits=limits, **options).run()


def check(path, lexicon, samples=999, seed=1):
    return JournalChecker(path, lexicon, samples=samples, limits=Limits(threads=1, seed=seed)).run()


def records(path):
    return [json.loads(line.partition(b" ")[2]) for line in path.read_bytes().split(b"\n")]


def reseal(path, changed):
    path.write_bytes(journal_text(changed[0], changed[1:]))


def class_numbers(path):
    return [record["class"] for record in records(path) if record.get("class") is not None]


@settings(max_examples=10)
@given(st.sampled_from([(2, 2), (2, 3), (1, 5)]), st.integers(1, 3), st.integers(1, 40))
def test_parts_cover_the_classes_evenly(size, buckets, parts):
    classes = Classes([list("abc"[:buckets])] * (size[0] * size[1]), symmetries(size))
    dealt = deal(classes, size, parts)
    counts = [list(dealt.values()).count(part) for part in range(1, parts + 1)]
    assert (sorted(dealt), sum(counts)) == (sorted(classes), classes.count)
    assert max(counts) - min(counts) <= 1


def test_the_deal_never_changes_since_journals_rest_on_it():
    dealt = deal(Classes([["a", "b"]] * 6, symmetries((2, 3))), (2, 3), 3)
    assert "".join(str(dealt[number]) for number in sorted(dealt)) == "132313121213133122231223"


@pytest.mark.parametrize("part", [(0, 3), (4, 3), (1, 10**9), "1/3", (1.5, 3)])
def test_a_part_must_exist(lexicon, part):
    with pytest.raises(LimitError, match="part"):
        Prover(lexicon, part=part)


def test_a_part_resumes_its_own_journal_and_proves_nothing(lexicon):
    begun = prove(lexicon, None, Limits(work=2, threads=1), part=(2, 3))
    ended = prove(lexicon, None, part=(2, 3))
    assert (begun.ending, ended.ending, ended.resumed, ended.closed) == ("work", "done", 2, ended.classes)
    alone = prove(lexicon, None, part=(1, 1))
    assert (ended.proven, alone.proven, alone.resumed, alone.closed) == (False, False, 0, 3 * ended.closed)


def test_merged_parts_are_a_proof_in_any_order_and_stay_as_they_were(lexicon, files, texts, best, tmp_path):
    assert sorted(n for path in files[:3] for n in class_numbers(path)) == sorted(class_numbers(files[3]))
    summary = merge_journals(files[:3], lexicon, output=tmp_path / "a")
    merge_journals([files[2], files[0], files[1], files[0]], lexicon, output=tmp_path / "b")
    assert (summary.proven, summary.value, summary.boards) == (True, *best)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert [path.read_bytes() for path in files] == texts
    result = check(tmp_path / "a", lexicon)
    assert (result.passed, result.sampled) == (True, summary.classes)


def test_what_is_missing_is_named_and_can_be_resumed(lexicon, files, best, tmp_path):
    lost = sorted([*class_numbers(files[1]), class_numbers(files[2])[-1]])
    files[2].write_bytes(files[2].read_bytes()[:-1])
    summary = merge_journals([files[0], files[2]], lexicon, output=tmp_path / "m")
    assert (summary.proven, summary.missing_parts) == (False, ((2, 3), (3, 3)))
    assert list(summary.missing_classes) == lost
    assert not check(tmp_path / "m", lexicon).passed
    rest = prove(lexicon, tmp_path / "m")
    assert (rest.proven, rest.resumed, rest.boards) == (True, summary.closed, best[1])
    prove(lexicon, files[2], part=(3, 3))  # the torn line is now in the middle
    assert merge_journals(files[:3], lexicon).proven


def test_a_kill_at_any_byte_is_no_alteration(lexicon, files):
    text, closed = files[0].read_bytes(), len(class_numbers(files[0]))
    for end in range(text.rindex(b"\n"), len(text)):
        files[0].write_bytes(text[:end] + b"\0" * (end % 2))
        assert merge_journals(files[:1], lexicon).closed == closed - 1


def test_parts_may_run_at_different_thresholds(lexicon, files, best, monkeypatch):
    monkeypatch.setattr(Prover, "_first_best", lambda _: BestBoards(1, frozenset([Board(("aaa", "aat"))])))
    monkeypatch.setattr("engine.ruzzle.proof.prover.with_near_ties", lambda best, *_: best)
    paths = [files[0].with_name(f"poor{which}") for which in range(6)]
    values = {prove(lexicon, path, part=(which, 6)).value for which, path in enumerate(paths, 1)}
    assert len(values) > 1
    for journals in (paths, [*paths[:3], *files[:3]]):
        summary = merge_journals(journals, lexicon, output=paths[0].with_name("merged"))
        assert (summary.proven, summary.value, summary.boards) == (True, *best)
        assert check(paths[0].with_name("merged"), lexicon).passed


def test_journals_of_other_proofs_are_refused(lexicon, files, monkeypatch):
    prove(lexicon, files[1], rules=Rules(min_length=3), fresh=True)
    with pytest.raises(JournalError, match=r"two and .*one .*another minimum length"):
        merge_journals(files, lexicon)
    files[3].write_bytes(files[0].read_bytes() + b"\n" + files[1].read_bytes().split(b"\n")[-1])
    with pytest.raises(JournalError, match=f"whole, line {len(records(files[3]))}: "):
        merge_journals(files[3:], lexicon)
    monkeypatch.setattr("engine.ruzzle.proof.prover.choose_buckets", lambda *_: [["aest"]] * 6)
    prove(lexicon, files[2], fresh=True)
    with pytest.raises(JournalError, match="different buckets"):
        merge_journals([files[0], files[2]], lexicon)
    with pytest.raises(JournalError, match="another word list"):
        merge_journals(files[:1], oracle.lexicon_of(WORDS[1:]))


@settings(max_examples=30)
@given(data=st.data())
def test_any_changed_byte_is_refused_by_its_line(lexicon, texts, tmp_path_factory, data):
    text, path = bytearray(texts[0]), tmp_path_factory.getbasetemp() / "changed"
    at = data.draw(st.sampled_from([at for at, byte in enumerate(text) if byte not in b"\n}"]))
    text[at] = data.draw(st.sampled_from([byte for byte in b'019ax",' if byte != text[at]]))
    path.write_bytes(text)
    line = text.count(b"\n", 0, at) + 1
    with pytest.raises(JournalError, match=f"changed, line {line}: " if line > 1 else "first line"):
        merge_journals([path], lexicon, output=path.with_name("never"))
    assert not path.with_name("never").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"value": 99}, "not worth 99"),
        ({"value": 99, "boards": []}, "threshold of 99"),
        ({"boards": []}, "leaves out"),
        ({"class": 0}, "do not lie in class 0"),
        ({"class": 10**6}, "no class"),
        ({"cpu": -1}, "no proof writes"),
        ({"cpu": float("nan")}, "no proof writes"),
        ({"version": 7}, "no proof writes"),
        ({"boards": 7}, "no proof writes"),
        ({"boards": ["a/bc"]}, "rectangle"),
    ],
)
def test_a_false_line_is_refused_although_its_seal_is_right(lexicon, files, change, cause):
    lines = records(files[3])
    place = next(place for place in range(2, len(lines)) if lines[1]["boards"][0] in lines[place]["boards"])
    lines[place] |= change
    reseal(files[3], lines)
    with pytest.raises(JournalError, match=f"whole, line {place + 1}: .*{cause}"):
        check(files[3], lexicon)


def test_only_the_sample_finds_a_hidden_board_and_a_seed_repeats_it(lexicon, files, best):
    header, _, *lines = records(files[3])
    hidden = {line["class"] for line in lines if line["value"] == best[0] and line["boards"]}
    poor = {"class": None, "value": 0, "boards": ["aaa/aaa"], "more": False}
    lies = [line | {"value": 0, "boards": [], "more": True} for line in lines]
    reseal(files[3], [header, poor, *lies])
    assert check(files[3], lexicon, samples=0).passed
    whole = check(files[3], lexicon)
    assert not whole.passed
    assert all(any(f"class {number} has" in text for text in whole.mismatches) for number in hidden)
    samples = [check(files[3], lexicon, 3, seed).mismatches for seed in (1, 1, 2)]
    assert samples[0] == samples[1] != samples[2]


def test_buckets_that_leave_boards_out_are_refused(lexicon, files):
    header, *lines = records(files[3])
    reseal(files[3], [header | {"buckets": [cell[:1] for cell in header["buckets"]]}, *lines[:1]])
    with pytest.raises(JournalError, match=r"line 1: .*buckets"):
        check(files[3], lexicon)


def test_the_output_replaces_nothing_that_would_be_missed(lexicon, files, texts, tmp_path):
    (tmp_path / "link").hardlink_to(files[0])
    (tmp_path / "notes").write_text("mine")
    for name, cause in [("link", "one of the journals"), ("three", "lose work"), ("notes", "exists")]:
        with pytest.raises(JournalError, match=cause):
            merge_journals(files[:2], lexicon, output=tmp_path / name)
    assert ([path.read_bytes() for path in files], (tmp_path / "notes").read_text()) == (texts, "mine")


def test_format_1_merges_with_parts_as_windows_saves_it(lexicon, files, best):
    lines = in_format_1(files[3].read_bytes().split(b"\n"))
    files[3].write_bytes(b"\r\n".join([*lines[:-2], b""]).decode().encode("utf-8-sig"))
    alone = merge_journals(files[3:], lexicon)
    assert (alone.closed, alone.missing_parts) == (classes_with_boards(lines[:-2]), ())
    summary = merge_journals(files[::-1], lexicon)
    assert (summary.proven, summary.boards) == (True, best[1])


def test_format_1_is_not_trusted_for_a_class_without_boards(lexicon, files, best):
    """Every class is denied at a low threshold, as by another proof that shared the file and began there."""
    header, *lines = files[3].read_bytes().split(b"\n")
    low = Board(("aaa", "aat"))
    line = {"class": None, "value": score_boards([low], lexicon)[0], "boards": [str(low)], "more": False}
    numbers = {json.loads(each.partition(b" ")[2])["class"] for each in lines} - {None}
    records = [line, *(line | {"class": number, "boards": []} for number in numbers)]
    files[3].write_bytes(b"\n".join(in_format_1([header, *(b" " + json.dumps(x).encode() for x in records)])))
    assert merge_journals(files[3:], lexicon, output=files[3].with_name("merged")).closed == 0
    assert merge_journals([files[3].with_name("merged")], lexicon).closed == 0
    check = JournalChecker(files[3], lexicon, samples=0, limits=ONE).run()
    assert (check.passed, check.sampled, bool(check.mismatches)) == (False, len(numbers), True)
    result = prove(lexicon, files[3])
    assert (result.proven, result.resumed, result.value, result.boards) == (True, 0, *best)


def test_a_sound_journal_of_format_1_passes_once_its_doubted_classes_are_closed(lexicon, files):
    lines = in_format_1(files[3].read_bytes().split(b"\n"))
    files[3].write_bytes(b"\n".join(lines))
    check = JournalChecker(files[3], lexicon, samples=0, limits=ONE).run()
    assert (check.passed, check.sampled) == (True, check.summary.classes - classes_with_boards(lines))
    cut_short = JournalChecker(files[3], lexicon, samples=0, limits=Limits(threads=1, work=1)).run()
    assert not cut_short.summary.proven


@pytest.mark.parametrize(
    "question",
    [
        {"rules": Rules(values={"t": 7}, min_length=3), "objective": "points"},
        {"rules": Rules(game="boggle"), "constraints": Constraints(locked={(1, 2): "s"}, excluded="s")},
    ],
)
def test_the_journal_tells_its_own_problem(lexicon, tmp_path, question):
    prover = Prover(lexicon, size=(2, 3), journal=tmp_path / "j", limits=ONE, **question)
    value = prover.run().value
    result = check(tmp_path / "j", lexicon, samples=2)
    assert (result.passed, result.summary.problem, result.summary.value) == (True, prover.problem, value)


def test_the_header_names_the_list_without_its_folder_and_its_checksum_must_fit(lexicon, files):
    prove(replace(lexicon, name="/home/me/few.txt"), files[1], part=(2, 3), fresh=True)
    header, *lines = records(files[1])
    digest = hashlib.sha256("".join(f"{word}\n" for word in sorted(WORDS)).encode()).hexdigest()
    assert header["list"] == {"name": "few.txt", "words": len(WORDS), "sha256": digest}
    assert merge_journals(files[:3], lexicon).proven
    reseal(files[1], [header | {"list": header["list"] | {"sha256": "0" * 64}}, *lines])
    with pytest.raises(JournalError, match="word list"):
        check(files[1], lexicon)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_cost_and_versions_survive_a_checkout_a_later_version_and_a_merge(lexicon, files, tmp_path, line_end):
    header, threshold, *lines = records(files[3])
    reseal(files[3], [header | {"version": "0.1.9"}, threshold, *(line | {"cpu": 100} for line in lines[:5])])
    files[3].write_bytes(before := files[3].read_bytes().replace(b"\n", line_end))
    assert (prove(lexicon, files[3]).resumed, files[3].read_bytes().startswith(before)) == (5, True)
    cost = sum(line.get("cpu", 0) for line in records(files[3]))
    summary = merge_journals([files[3], files[3]], lexicon, output=tmp_path / "m")
    assert 500 < summary.cpu_seconds == pytest.approx(cost)
    assert (summary.untimed, summary.versions) == (0, ("0.1.9", __version__))
    assert check(tmp_path / "m", lexicon).summary == summary
