"""Ruzzle and Boggle: boards, word lists, the word finder and the board optimizer. See docs/api.md."""

from typing import TYPE_CHECKING

from engine.exports import on_first_use

if TYPE_CHECKING:
    from engine.ruzzle.accents import AccentWarning
    from engine.ruzzle.board import Board, Square, parse_size
    from engine.ruzzle.bonus import Bonus, parse_bonus
    from engine.ruzzle.constraints import Constraints, parse_locks
    from engine.ruzzle.dice import DICE, Dice
    from engine.ruzzle.entry import BoardEntry, interpret_board, parse_board, write_board
    from engine.ruzzle.errors import BoardError, RulesError, WordListError
    from engine.ruzzle.finder import Word, find_words
    from engine.ruzzle.insight import BoardInsight, TileChange, explain_board
    from engine.ruzzle.optimize.leaderboard import Leaderboard, rank_boards
    from engine.ruzzle.optimize.optimizer import Optimizer
    from engine.ruzzle.optimize.race import Lane, Race, RaceProgress
    from engine.ruzzle.optimize.records import OptimizerProgress, OptimizerResult, RankedBoard
    from engine.ruzzle.optimize.strategies import DEFAULT_STRATEGY, STRATEGIES
    from engine.ruzzle.practice.dealing import deal_board, deal_round
    from engine.ruzzle.practice.difficulty import Difficulty
    from engine.ruzzle.practice.round import ROUND_SECONDS, Attempt, Round, Verdict
    from engine.ruzzle.problem import BoardProblem
    from engine.ruzzle.proof.checker import JournalChecker
    from engine.ruzzle.proof.estimator import Estimator
    from engine.ruzzle.proof.journal_header import JournalError
    from engine.ruzzle.proof.merging import merge_journals
    from engine.ruzzle.proof.prover import Prover
    from engine.ruzzle.proof.records import Estimate, JournalCheck, JournalSummary, ProofProgress, ProofResult
    from engine.ruzzle.rules import Game, Objective, Rules
    from engine.ruzzle.scoring import score_boards
    from engine.ruzzle.words.catalog import (
        BUNDLED_LISTS,
        DEFAULT_LIST,
        FoundList,
        find_lists,
        list_for_language,
    )
    from engine.ruzzle.words.family import family_friendly, family_notice
    from engine.ruzzle.words.languages import LANGUAGES
    from engine.ruzzle.words.letters import fold
    from engine.ruzzle.words.lexicon import Lexicon
    from engine.ruzzle.words.loading import load_lexicon
    from engine.ruzzle.words.tile_values import load_values

__all__ = [
    "BUNDLED_LISTS",
    "DEFAULT_LIST",
    "DEFAULT_STRATEGY",
    "DICE",
    "LANGUAGES",
    "ROUND_SECONDS",
    "STRATEGIES",
    "AccentWarning",
    "Attempt",
    "Board",
    "BoardEntry",
    "BoardError",
    "BoardInsight",
    "BoardProblem",
    "Bonus",
    "Constraints",
    "Dice",
    "Difficulty",
    "Estimate",
    "Estimator",
    "FoundList",
    "Game",
    "JournalCheck",
    "JournalChecker",
    "JournalError",
    "JournalSummary",
    "Lane",
    "Leaderboard",
    "Lexicon",
    "Objective",
    "Optimizer",
    "OptimizerProgress",
    "OptimizerResult",
    "ProofProgress",
    "ProofResult",
    "Prover",
    "Race",
    "RaceProgress",
    "RankedBoard",
    "Round",
    "Rules",
    "RulesError",
    "Square",
    "TileChange",
    "Verdict",
    "Word",
    "WordListError",
    "deal_board",
    "deal_round",
    "explain_board",
    "family_friendly",
    "family_notice",
    "find_lists",
    "find_words",
    "fold",
    "interpret_board",
    "list_for_language",
    "load_lexicon",
    "load_values",
    "merge_journals",
    "parse_board",
    "parse_bonus",
    "parse_locks",
    "parse_size",
    "rank_boards",
    "score_boards",
    "write_board",
]

# Each name is imported on first use, so that finding words does not load the optimizer or the prover.
_NAMES_BY_MODULE = {
    "accents": "AccentWarning",
    "board": "Board Square parse_size",
    "bonus": "Bonus parse_bonus",
    "constraints": "Constraints parse_locks",
    "dice": "DICE Dice",
    "entry": "BoardEntry interpret_board parse_board write_board",
    "errors": "BoardError RulesError WordListError",
    "finder": "Word find_words",
    "insight": "BoardInsight TileChange explain_board",
    "optimize.leaderboard": "Leaderboard rank_boards",
    "optimize.optimizer": "Optimizer",
    "optimize.race": "Lane Race RaceProgress",
    "optimize.records": "OptimizerProgress OptimizerResult RankedBoard",
    "optimize.strategies": "DEFAULT_STRATEGY STRATEGIES",
    "practice.dealing": "deal_board deal_round",
    "practice.difficulty": "Difficulty",
    "practice.round": "ROUND_SECONDS Attempt Round Verdict",
    "problem": "BoardProblem",
    "proof.checker": "JournalChecker",
    "proof.estimator": "Estimator",
    "proof.journal_header": "JournalError",
    "proof.merging": "merge_journals",
    "proof.prover": "Prover",
    "proof.records": "Estimate JournalCheck JournalSummary ProofProgress ProofResult",
    "rules": "Game Objective Rules",
    "scoring": "score_boards",
    "words.catalog": "BUNDLED_LISTS DEFAULT_LIST FoundList find_lists list_for_language",
    "words.family": "family_friendly family_notice",
    "words.languages": "LANGUAGES",
    "words.letters": "fold",
    "words.lexicon": "Lexicon",
    "words.loading": "load_lexicon",
    "words.tile_values": "load_values",
}

if not TYPE_CHECKING:  # a type checker would accept any name
    __getattr__, __dir__ = on_first_use(__name__, _NAMES_BY_MODULE)
