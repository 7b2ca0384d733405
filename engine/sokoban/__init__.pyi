# The public names. `__init__.py` imports each on first use, so that a command starts quickly.
from .certificates.certifier import (
    Certification as Certification,
    Certifier as Certifier,
    Verdict as Verdict,
    check_certificate as check_certificate,
)
from .coach.alignment import Stretch as Stretch, align as align
from .coach.hints import Hint as Hint, Hints as Hints
from .coach.review import Review as Review, Reviewer as Reviewer
from .csp.analysis import (
    Analyzer as Analyzer,
    analyze as analyze,
    glance as glance,
    is_ordinary as is_ordinary,
)
from .csp.names import goal_names as goal_names
from .csp.options import Model as Model, Techniques as Techniques
from .csp.results import Analysis as Analysis, Delivery as Delivery, Outcome as Outcome
from .csp.tally import SearchCounts as SearchCounts
from .csp.tracer import (
    SearchStep as SearchStep,
    SearchTrace as SearchTrace,
    SearchTracer as SearchTracer,
    StepKind as StepKind,
)
from .deadlock.kinds import Deadlock as Deadlock, DeadlockKind as DeadlockKind
from .design.draft import Draft as Draft, Piece as Piece
from .design.generated import (
    GeneratedLevel as GeneratedLevel,
    GenerateProgress as GenerateProgress,
    GenerateResult as GenerateResult,
)
from .design.generator import Generator as Generator
from .design.rating.rater import Rater as Rater, Rating as Rating, rate as rate
from .design.simplifier import (
    Simplification as Simplification,
    Simplifier as Simplifier,
    SimplifyProgress as SimplifyProgress,
)
from .formats.sok.writer import write_collection as write_collection
from .formats.sources import (
    bundled_collections as bundled_collections,
    load_collection as load_collection,
    read_collection as read_collection,
)
from .game import Game as Game
from .grid import Square as Square
from .jobs.level_batch import BatchProgress as BatchProgress
from .level import (
    Collection as Collection,
    Level as Level,
    LevelError as LevelError,
    Position as Position,
    Snapshot as Snapshot,
)
from .library.records.own_levels import OwnLevels as OwnLevels
from .library.records.progress import BestSolution as BestSolution, Progress as Progress
from .library.records.table import Finder as Finder
from .lurd import MovesError as MovesError
from .play.moves import Push as Push
from .play.playback import Playback as Playback
from .play.routing import Router as Router, losing_push as losing_push
from .play.twins import carry_over as carry_over, twin_key as twin_key
from .results import (
    DEFAULT_MEMORY_MB as DEFAULT_MEMORY_MB,
    DEFAULT_SECONDS as DEFAULT_SECONDS,
    Method as Method,
    Metric as Metric,
    SearchStats as SearchStats,
    SolveProgress as SolveProgress,
    SolveResult as SolveResult,
    Status as Status,
)
from .rules import Replay as Replay, verify as verify
from .search.batch import BatchShortener as BatchShortener, BatchSolver as BatchSolver
from .search.shortener import Shortener as Shortener
from .search.solver import Solver as Solver, solve as solve
