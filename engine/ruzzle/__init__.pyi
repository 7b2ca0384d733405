# The public names. `__init__.py` imports each on first use, so that a command starts quickly.
from .board import Board as Board, Bonus as Bonus, Square as Square, parse_size as parse_size
from .errors import (
    AccentWarning as AccentWarning,
    BoardError as BoardError,
    RulesError as RulesError,
    WordListError as WordListError,
)
from .finder import Word as Word, find_words as find_words
from .insight import BoardInsight as BoardInsight, TileChange as TileChange, explain_board as explain_board
from .languages import LANGUAGES as LANGUAGES, fold as fold
from .notation.bonus_layout import parse_bonus as parse_bonus
from .notation.entry import (
    BoardEntry as BoardEntry,
    interpret_board as interpret_board,
    parse_board as parse_board,
    parse_locks as parse_locks,
    write_board as write_board,
)
from .notation.tile_values import load_values as load_values
from .optimize.leaderboard import Leaderboard as Leaderboard
from .optimize.optimizer import (
    Optimizer as Optimizer,
    OptimizerProgress as OptimizerProgress,
    OptimizerResult as OptimizerResult,
    RankedBoard as RankedBoard,
    rank_boards as rank_boards,
)
from .optimize.race import Lane as Lane, Race as Race, RaceProgress as RaceProgress
from .optimize.strategies import DEFAULT_STRATEGY as DEFAULT_STRATEGY, STRATEGIES as STRATEGIES
from .practice.dealing import Difficulty as Difficulty, deal_board as deal_board, deal_round as deal_round
from .practice.dice import DICE as DICE, Dice as Dice
from .practice.round import (
    ROUND_SECONDS as ROUND_SECONDS,
    Attempt as Attempt,
    Round as Round,
    Verdict as Verdict,
)
from .problem import BoardProblem as BoardProblem, Constraints as Constraints, parse_range as parse_range
from .proof.checker import JournalCheck as JournalCheck, JournalChecker as JournalChecker
from .proof.estimator import Estimate as Estimate, Estimator as Estimator
from .proof.journal_format import JournalError as JournalError
from .proof.merging import JournalSummary as JournalSummary, merge_journals as merge_journals
from .proof.prover import ProofProgress as ProofProgress, ProofResult as ProofResult, Prover as Prover
from .rules import Game as Game, Objective as Objective, Rules as Rules
from .scoring import score_boards as score_boards
from .words.catalog import (
    BUNDLED_LISTS as BUNDLED_LISTS,
    DEFAULT_LIST as DEFAULT_LIST,
    FoundList as FoundList,
    find_lists as find_lists,
    list_for_language as list_for_language,
)
from .words.family import family_friendly as family_friendly, family_notice as family_notice
from .words.frequencies import frequency_file as frequency_file, set_frequency_file as set_frequency_file
from .words.lexicon import Lexicon as Lexicon
from .words.loading import load_lexicon as load_lexicon
