"""A journal's first line: the format, the problem and the buckets."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import index
from pathlib import Path
from typing import Any

from engine.errors import PuzzleError
from engine.ruzzle.constraints import Constraints
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.classes import Buckets
from engine.ruzzle.proof.journal_lines import checksum, read_line, seal_of, write_line
from engine.ruzzle.rules import Rules
from engine.ruzzle.words.family import family_friendly
from engine.ruzzle.words.lexicon import Lexicon

FORMAT = 2
_KIND = "puzzletui proof journal"

Header = dict[str, Any]


class JournalError(PuzzleError):
    """The file is not this proof's journal."""


def make_header(problem: BoardProblem, buckets: Buckets) -> Header:
    return {"kind": _KIND, "format": FORMAT, "question": problem._terms(), "buckets": buckets}


def journal_text(header: Header, records: Iterable[Mapping[str, object]]) -> bytes:
    seal = seal_of(header)
    return b"\n".join((write_line(header, checksum), *(write_line(record, seal) for record in records)))


def read_header(path: Path, line: bytes) -> Header:
    header = read_line(line.removeprefix(b"\xef\xbb\xbf"), checksum)
    if not header or header.get("kind") != _KIND:
        raise JournalError(f"{path} is not a proof's journal, or its first line is damaged")
    return header


def require_known_format(path: Path, header: Header) -> None:
    if header["format"] > FORMAT:
        raise JournalError(
            f"{path} is from a newer puzzletui (format {header['format']}; this one has {FORMAT})"
        )


def other_term(header: Header, problem: BoardProblem) -> str | None:
    """The name of the first term in which the header's problem is not this one."""
    question, terms = header["question"], problem._terms()
    return next((name for name in terms | question if question.get(name) != terms.get(name)), None)


def problem_in(path: Path, header: Header, lexicon: Lexicon) -> BoardProblem:
    """The header has all of its problem but the words, which may be this list's less the family filter's."""
    question = header["question"]
    lexicon = lexicon._narrowed(tile for _, tile in question["set of locked tiles"])
    wanted, given = question["word list"], lexicon.fingerprint
    if wanted != given and wanted != (lexicon := family_friendly(lexicon)).fingerprint:
        raise JournalError(
            f"{path} is the journal of a proof with another word list: its fingerprint is {wanted}, and "
            f"that of {lexicon.name} is {given}. Name the proof's own list and language"
        )
    usual = Rules(game=question["game"], language=lexicon.language)
    values = zip(lexicon.alphabet, map(index, question["set of tile values"]), strict=False)
    rules = Rules(
        game=usual.game,
        language=usual.language,
        min_length=index(question["minimum length"]),
        values={tile: value for tile, value in values if value != usual.tile_value(tile)},
    )
    rows, columns = map(index, question["size"])
    if ("table of points" in question) != bool(rules.for_size((rows, columns)).super_big):
        rules = replace(rules, super_big="table of points" in question)
    constraints = Constraints(
        locked={divmod(index(cell), columns): tile for cell, tile in question["set of locked tiles"]},
        excluded="".join(question["set of excluded letters"]),
    )
    return BoardProblem(
        lexicon, rules=rules, size=(rows, columns), objective=question["objective"], constraints=constraints
    )
