"""Values many boards with the compiled scorer."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, compress, count, groupby
from operator import attrgetter, countOf, itemgetter
from typing import TYPE_CHECKING

from engine.jobs import Limits, ThreadPool
from engine.ruzzle.board import Board, has_pair, letters_on, neighbour_masks
from engine.ruzzle.finder import find_words
from engine.ruzzle.rules import MAX_WORD_LENGTH, Game, Objective, Rules, check_choice, played_board
from engine.ruzzle.words.lexicon import MAX_LETTERS, Lexicon

if TYPE_CHECKING:
    from engine.ruzzle.kernels.words.scorer import Scorer


_BOARDS_PER_THREAD = 1000  # fewer do not repay a thread's copy of the trie


def check_objective(objective: Objective, lexicon: Lexicon) -> None:
    """Raises RulesError for an unknown objective, or one that the list cannot be scored by."""
    check_choice("objective", objective, Objective)
    if objective == Objective.COMMON:
        _ = lexicon.common_trie


def make_scorer(lexicon: Lexicon, rules: Rules, objective: Objective) -> "Scorer":
    """A scorer serves one thread, and needs a shape. The list must be `narrowed`, the rules `for_size`."""
    scorer = _letter_scorer(lexicon, rules, objective)
    if rules.game is Game.BOGGLE and "q" in lexicon.alphabet:
        scorer.join_letters(lexicon.alphabet.index("q"), lexicon.alphabet.find("u"))
    return scorer


def _letter_scorer(lexicon: Lexicon, rules: Rules, objective: Objective) -> "Scorer":
    from engine.ruzzle.kernels.words.scorer import Scorer

    check_choice("objective", objective, Objective)
    points = objective == Objective.POINTS
    by_letter = [rules.tile_value(letter) if points else 0 for letter in lexicon.alphabet]
    by_length = [rules.length_points(length) if points else 1 for length in range(MAX_WORD_LENGTH + 1)]
    links, sizes = lexicon.common_trie if objective == Objective.COMMON else (lexicon.links, lexicon.sizes)
    return Scorer(links, sizes, bytes(by_letter), by_length, rules.shortest)


def score_boards(
    boards: Iterable[Board],
    lexicon: Lexicon,
    *,
    rules: Rules | None = None,
    objective: Objective = Objective.WORDS,
    threads: int | None = None,
) -> list[int]:
    """The value of each board, in order, with its own bonus tiles. `threads` defaults to all cores."""
    boards = list(boards)
    if any(map(attrgetter("typed"), boards)):
        boards = [played_board(board, lexicon.language, rules) for board in boards]
    rules = rules or Rules(language=lexicon.language)
    if len(lexicon.alphabet) > MAX_LETTERS:
        return _score_any_letters(boards, lexicon, rules, objective, threads)

    def score(share: list[Board]) -> list[int]:
        scorer_for = cache(lambda played: make_scorer(lexicon, played, objective))
        values: list[int] = []
        paired = False
        # No Python code runs for each board, since a sparse one is scored in about a microsecond.
        rows = list(map(attrgetter("rows"), share))
        for size, alike in groupby(zip(map(len, rows), map(len, map(itemgetter(0), rows)), strict=True)):
            scorer = scorer_for(rules.for_size(size))
            scorer.set_shape(neighbour_masks(size))
            letters = "".join(chain.from_iterable(rows[len(values) : len(values) + countOf(alike, size)]))
            values += scorer.score_all(lexicon.encode(letters))
            paired |= has_pair(letters)
        if paired:
            _rescore_pairs(share, values, lexicon, rules, objective)
        if objective == Objective.POINTS and rules.game is Game.RUZZLE:
            # With bonus tiles a word's points depend on its path, and only the finder compares paths.
            for at in compress(count(), map(attrgetter("bonus"), share)):
                values[at] = _found_value(share[at], lexicon, rules, objective)
        return values

    step = max(-(-len(boards) // Limits(threads=threads).thread_count), _BOARDS_PER_THREAD)
    if len(boards) <= step:
        return score(boards)
    shares = [boards[start : start + step] for start in range(0, len(boards), step)]
    with ThreadPool(len(shares)) as pool:
        return [value for values in pool.map(score, shares) for value in values]


def _score_any_letters(
    boards: list[Board], lexicon: Lexicon, rules: Rules, objective: Objective, threads: int | None
) -> list[int]:
    """The finder takes the boards with letters that the scorer has no room for."""
    check_objective(objective, lexicon)
    if len(boards) < _BOARDS_PER_THREAD:  # too few to repay narrowing the list
        return [_found_value(board, lexicon, rules, objective) for board in boards]
    narrow = lexicon.narrowed()
    left_out = set(narrow.left_out) | ({"q"} if "u" in narrow.left_out else set())  # Boggle's Q is Qu
    values = score_boards(boards, narrow, rules=rules, objective=objective, threads=threads)
    return [
        value
        if left_out.isdisjoint(letters_on(board.letters))
        else _found_value(board, lexicon, rules, objective)
        for board, value in zip(boards, values, strict=True)
    ]


def _found_value(board: Board, lexicon: Lexicon, rules: Rules, objective: Objective) -> int:
    words = find_words(board, lexicon, rules=rules)
    if objective != Objective.POINTS:
        return sum(objective == Objective.WORDS or word.common for word in words)
    if board.bonus and rules.game is Game.RUZZLE:
        return sum(word.points for word in words)
    # As in the scorer, a tile of unknown value adds nothing, but its word still counts.
    return sum(sum(map(rules.tile_value, word.text)) + rules.length_points(len(word.text)) for word in words)


def _rescore_pairs(
    boards: list[Board], values: list[int], lexicon: Lexicon, rules: Rules, objective: Objective
) -> None:
    """The scorer took each two-letter tile for a letter that no word has."""
    from engine.ruzzle.kernels.words.pair_scorer import PairScorer

    @cache
    def scorers_for(played: Rules) -> tuple["Scorer", PairScorer]:
        scorer = _letter_scorer(lexicon, played, objective)
        return scorer, PairScorer(scorer)

    codes = cache(lambda tile: lexicon.encode(rules.spelling(tile)))
    for index, board in enumerate(boards):
        if has_pair(board.letters):
            scorer, walker = scorers_for(rules.for_size(board.size))
            scorer.set_shape(neighbour_masks(board.size))
            values[index] = walker.score(list(map(codes, board.letters)))
