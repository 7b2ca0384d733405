"""The readers of a proof's journal. The fuzzer's lines are sealed first, or none would get past its seal."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

from engine import ruzzle
from engine.jobs import Limits
from engine.ruzzle.proof.journal_format import checksum, seal_of
from tests.engine.ruzzle.oracle import lexicon_of

_LEXICON = lexicon_of(["tea", "eat", "ate", "at"])
_LIMITS = Limits(threads=1, seed=1, memory_mb=65)
_LOCKS = ruzzle.Constraints(locked={(0, 0): "t"})


def merge(data):
    """Whatever is merged is written as a journal that says the same."""
    with tempfile.TemporaryDirectory() as folder:
        journal, output = _sealed(data, folder), Path(folder, "merged")
        summary = ruzzle.merge_journals([journal, journal], _LEXICON, output=output)
        assert ruzzle.merge_journals([output], _LEXICON) == summary


def check(data):
    with tempfile.TemporaryDirectory() as folder:
        ruzzle.JournalChecker(_sealed(data, folder), _LEXICON, samples=1, limits=_LIMITS).run()


def _sealed(data, folder):
    header, *lines = data.split(b"\n")
    seal = checksum
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if json.loads(header)["format"] != 1:
            seal = seal_of(json.loads(header))
    path = Path(folder, "journal")
    path.write_bytes(b"\n".join([checksum(header) + b" " + header, *(seal(x) + b" " + x for x in lines)]))
    return path


def _unsealed_journal(**asked):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "journal")
        ruzzle.Prover(_LEXICON, size=(2, 2), journal=path, limits=_LIMITS, **asked).run()
        return b"\n".join(line.partition(b" ")[2] for line in path.read_bytes().splitlines())


_JOURNALS = [
    _unsealed_journal(part=(1, 2)),
    _unsealed_journal(objective="points", constraints=_LOCKS),
    _unsealed_journal(constraints=_LOCKS).replace(b'"format":3', b'"format":1'),
]
SEEDS = {merge: _JOURNALS, check: _JOURNALS}
