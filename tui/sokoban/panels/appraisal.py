"""How good a win was: against the player's best, the solver's and the proven fewest."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.jobs import Limits
from engine.sokoban import Game, Level, Metric, SolveResult, is_ordinary
from engine.sokoban.library.records.bests import LevelBests
from tui.sokoban.panels.score_panel import fewest
from tui.widgets.job_runner import JobRunner
from tui.wording.sokoban import count_text, size_text

_PROOF_SECONDS = 3  # for each count
_SHORTEN_KEYS = {Metric.PUSHES: "z", Metric.MOVES: "Z"}


class Appraisal(JobRunner):
    """After a win it tries briefly to prove the fewest. It keeps no solution, so as to give none away."""

    def __init__(self, on_change: Callable[[], None], on_fewest: Callable[[Metric], None]) -> None:
        """`on_fewest` is told of a count in which the win has been proven the best possible."""
        super().__init__()
        self._on_change, self._on_fewest = on_change, on_fewest
        self.best = LevelBests()
        self.proven: Mapping[Metric, int] = {}
        self._to_beat: tuple[int | None, int | None] = None, None  # the player's fewest before this game
        self._level: Level | None = None
        self._tried: set[Metric] = set()

    def know(self, level: Level, best: LevelBests) -> None:
        if level is not self._level:
            self.abandon()
            self._level, self.proven, self._tried, self._to_beat = level, {}, set(), (None, None)
        self.best = best
        proofs = {metric: count for metric in Metric if (count := best.fewest(metric)) is not None}
        self.proven = {**self.proven, **proofs}

    def follow(self, game: Game | None) -> None:
        if game and game.won:
            self._prove(game.level, game.moves)
        else:
            self.abandon()
            self._to_beat = fewest(self.best.mine)

    def banner(self, game: Game | None) -> tuple[str, str]:
        """A headline and advice, both empty unless the game is won."""
        if not (game and game.won):
            return "", ""
        pushes, moves = self._to_beat
        praise = "Solved"
        if game.helped:
            praise = "With help"
        elif game.hinted:
            praise = "With hints"
        elif pushes and moves and (game.pushes_made < pushes or game.moves_made < moves):
            praise = "A new best"
        offer = next((f"{_SHORTEN_KEYS[metric]} shorten it" for metric in self._open(game)), "r play again")
        return f"★ {praise}: {size_text(game.pushes_made, game.moves_made)}", f"enter next level · {offer}"

    def report(self, game: Game) -> list[str]:
        """Of a game that is won."""
        lines = [self._against_fewest(game, metric) for metric in _SHORTEN_KEYS]
        for whose, (pushes, moves) in (
            ("Your best was", self._to_beat),
            ("The solver has", fewest(self.best.solver)),
        ):
            if pushes is not None:
                lines.append(f"{whose} {size_text(pushes, moves)}.")
        offers = [f"{_SHORTEN_KEYS[metric]}: look for fewer {metric}" for metric in self._open(game)]
        if any(
            one.pushes.pushes < game.pushes_made or one.moves.moves < game.moves_made
            for one in self.best
            if one
        ):
            offers.insert(0, "w: where it wastes moves")
        if not self.busy and len(self.proven) < len(Metric):
            offers.append("f: prove the fewest")
        return [*lines, "", "enter: the next level", *offers]

    def _open(self, game: Game) -> list[Metric]:
        """The counts that may yet be bettered."""
        return [each for each in _SHORTEN_KEYS if each.score(game.moves)[0] != self.proven.get(each)]

    def _against_fewest(self, game: Game, metric: Metric) -> str:
        made, least = metric.score(game.moves)[0], self.proven.get(metric)
        if least is None:
            verdict = "checking…" if self.busy and metric not in self._tried else "the fewest is unknown."
        else:
            verdict = "the fewest possible!" if made == least else f"the fewest is {least:,}."
        return f"{count_text(made, metric)}: {verdict}"

    def _prove(self, level: Level, moves: str) -> None:
        from engine.sokoban import Solver  # the first screen need not wait for it

        wanted = [each for each in _SHORTEN_KEYS if each not in self._tried and each not in self.proven]
        if wanted and is_ordinary(level) and not self.busy:
            solver = Solver(level, optimal=wanted[0], known=moves, limits=Limits(seconds=_PROOF_SECONDS))
            self.start(solver, partial(self._searched, level, moves, wanted[0]))

    def _searched(self, level: Level, moves: str, metric: Metric, result: SolveResult) -> None:
        self._tried.add(metric)
        if result.optimal and result.solution is not None:
            self.proven = {**self.proven, metric: metric.score(result.solution)[0]}
            if metric.score(moves)[0] == self.proven[metric]:
                self._on_fewest(metric)
        self._prove(level, moves)
        self._on_change()
