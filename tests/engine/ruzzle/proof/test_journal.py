import json
import zlib

import pytest
from hypothesis import given, settings, strategies as st

from engine.errors import FileError
from engine.jobs import Limits
from engine.ruzzle import Constraints, JournalError, Prover, Rules, load_lexicon
from engine.ruzzle.proof.journal import Journal
from tests.engine.ruzzle import oracle

SMALL = {"size": (2, 3), "constraints": Constraints(excluded="bcfghjkmquvwxyz")}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "p.j"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """For two minimum lengths, a whole proof's result and its journal's lines."""
    proofs = {}
    for length in (2, 4):
        path = tmp_path_factory.mktemp("proof") / "p.j"
        proofs[length] = prove(path, length), path.read_bytes().split(b"\n")
    return proofs


def prove(path, length=2, **options):
    rules, limits = Rules(min_length=length), Limits(threads=1, seed=1)
    return Prover(load_lexicon("english"), rules=rules, journal=path, limits=limits, **SMALL, **options).run()


def in_format_1(lines):
    texts = [line.partition(b" ")[2].replace(b'"format":3', b'"format":1') for line in lines]
    return [b"%08x %s" % (zlib.crc32(text), text) for text in texts]


def classes_with_boards(lines):
    return sum(
        b'"class":null' not in line and b'"boards":["' in line and line.endswith(b"}") for line in lines
    )


@pytest.mark.parametrize("fresh", [False, True])
def test_a_second_proof_is_refused_before_it_touches_the_journal(path, finished, monkeypatch, fresh):
    def add_then_intrude(journal, *entry):
        monkeypatch.undo()
        monkeypatch.setattr("engine.storage.files._PATIENCE_SECONDS", 0)
        journal.add(*entry)
        before = path.read_bytes()
        with pytest.raises(FileError, match="in use"):
            prove(path, 2, fresh=fresh)
        kept.append(path.read_bytes() == before)

    kept = []
    monkeypatch.setattr(Journal, "add", add_then_intrude)
    assert (prove(path, 4).boards, kept) == (finished[4][0].boards, [True])
    assert prove(path, 4).resumed == finished[4][0].classes


@pytest.mark.parametrize("written_as", [list, in_format_1])
def test_another_questions_lines_count_for_nothing(path, finished, written_as):
    whole, own = finished[2]
    path.write_bytes(b"\n".join([*own[:5], *written_as(finished[4][1][1:])]))
    result = prove(path)
    assert (result.proven, result.resumed, result.boards) == (True, 3, whole.boards)


@pytest.mark.parametrize("damaged", [None, 1, 3])
def test_format_1_resumes_and_becomes_format_3(path, finished, damaged):
    whole, own = finished[2]
    lines = in_format_1(own[:10])
    if damaged:
        lines[damaged] = lines[damaged][:-3]
    path.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(lines))
    result = prove(path)
    assert (result.proven, result.resumed, result.boards) == (True, classes_with_boards(lines), whole.boards)
    assert json.loads(path.read_bytes().split(b"\n")[0][9:])["format"] == 3
    assert prove(path).resumed == whole.classes


@pytest.mark.parametrize(("mine", "other"), [(2, 4), (4, 2)])
def test_format_1_with_any_one_line_of_another_proof_is_refused_and_kept(path, finished, mine, other):
    own, foreign = in_format_1(finished[mine][1]), in_format_1(finished[other][1])
    with_boards = next(line for line in foreign[2:] if b'"boards":[]' not in line)
    without = next(line for line in foreign[2:] if b'"boards":[]' in line)
    for place, line in [(1, without), (2, without), (6, with_boards), (6, foreign[1])]:
        mixed = b"\n".join([*own[:place], line, *own[place:8]])
        path.write_bytes(mixed)
        with pytest.raises(JournalError, match=f"line {place + 1}: .*afresh"):
            prove(path, mine)
        assert path.read_bytes() == mixed


@settings(max_examples=15)
@given(
    st.lists(st.text("aqut", min_size=2, max_size=6), min_size=1, max_size=20),
    st.sampled_from(["ruzzle", "boggle"]),
    st.sampled_from([(2, 2), (2, 3), (1, 5)]),
    st.sampled_from([{}, {(0, 0): "a"}]),
)
def test_no_clean_journal_of_format_1_is_taken_for_a_mixed_one(words, game, size, locked):
    question = {"rules": Rules(game=game), "size": size, "constraints": Constraints(locked=locked)}
    lexicon = oracle.lexicon_of([*words, "aqut"])
    Prover(lexicon, fresh=True, limits=Limits(work=1, seed=1), **question).run()
    prover = Prover(lexicon, limits=Limits(seed=2), **question)
    whole = prover.run()
    lines = in_format_1(prover.journal.read_bytes().split(b"\n"))
    prover.journal.write_bytes(b"\n".join(lines))
    result = Prover(lexicon, **question).run()
    assert (result.proven, result.resumed, result.value) == (True, classes_with_boards(lines), whole.value)
