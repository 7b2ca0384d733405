"""Runs the constraint search to be watched, and again with each technique switched, to be compared."""

from dataclasses import fields, replace

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.csp.backtracking import MAX_BOXES, Backtracking
from engine.sokoban.csp.options import Model, Techniques
from engine.sokoban.csp.ordered import OrderedSearch
from engine.sokoban.csp.problem import Problem
from engine.sokoban.csp.recorder import Recorder
from engine.sokoban.csp.steps import Effort, SearchStep, SearchTrace, StepKind
from engine.sokoban.csp.tally import GaveUp, Tally
from engine.sokoban.level import Level, Position
from engine.sokoban.level_job import LevelJob

MOST_STEPS = 5_000
_MOST_ASSIGNMENTS = 5_000  # for each search that is only counted
_FOUND = {
    Model.SOUND: "Every box has a goal of its own. That alone does not show that the level can be won.",
    Model.STATIC: "Every box has a goal of its own, reached around the other boxes.",
    Model.ORDERED: "Every box is delivered: this order solves the level.",
}
_NONE = {
    Model.SOUND: "No assignment exists, so this position is lost.",
    Model.STATIC: "No assignment while the other boxes stay fixed. They can move, so this proves nothing.",
    Model.ORDERED: "No order delivers each box in one go. A solution may move boxes aside first.",
}


class SearchTracer(LevelJob[SearchTrace | None, SearchTrace]):
    """Its progress is the trace so far: steps first, then the efforts. `limits.work` counts steps."""

    def __init__(
        self,
        level: Level,
        *,
        position: Position | None = None,
        model: Model | str = Model.SOUND,
        techniques: Techniques | None = None,
        limits: Limits | None = None,
    ) -> None:
        super().__init__(level, limits or Limits())
        if model not in list(Model):
            raise LimitError(f"there is no model {model!r}; choose from {', '.join(Model)}")
        level.require_playable()
        if level.box_count > MAX_BOXES:
            raise LimitError(f"the constraint search takes up to {MAX_BOXES} boxes, not {level.box_count:,}")
        self._position = position or level.start
        level.require_fitting(self._position)
        self._model = Model(model)
        self._techniques = techniques or Techniques()
        self._trace: SearchTrace | None = None

    @property
    def progress(self) -> SearchTrace | None:
        return self._trace

    def _work(self) -> SearchTrace:
        chosen, model = self._techniques, self._model
        try:
            problem = Problem(self._level, self._position, self._checkpoint, static=model is Model.STATIC)
        except (GaveUp, MemoryError) as error:
            cause = "Stopped" if isinstance(error, GaveUp) else "Out of memory"
            text = f"{cause} before the search began."
            return SearchTrace(steps=(SearchStep(kind=StepKind.END, text=text),))
        most_steps = self.limits.work or MOST_STEPS
        recorder = Recorder(problem, self._position, model, chosen, most_steps, self._checkpoint)
        if problem.conflict and model is Model.ORDERED:
            return recorder.close(f"There is nothing to search. {problem.conflict.reason}")
        try:
            ending = (_FOUND if self._search(problem, chosen, recorder) else _NONE)[model]
        except (GaveUp, MemoryError):
            ending = "The recording stops here, with the search still undecided."
        self._trace = trace = recorder.close(ending)
        switched = (replace(chosen, **{f.name: not getattr(chosen, f.name)}) for f in fields(chosen))
        for techniques in (chosen, *switched):
            efforts = {**trace.efforts, techniques: self._effort(problem, techniques)}
            self._trace = trace = replace(trace, efforts=efforts)
        return trace

    def _effort(self, problem: Problem, techniques: Techniques) -> Effort:
        tally = Tally(_MOST_ASSIGNMENTS, self._checkpoint)
        try:
            self._search(problem, techniques, tally)
        except (GaveUp, MemoryError):
            return Effort(tally.counts, finished=False)
        return Effort(tally.counts, finished=True)

    def _search(self, problem: Problem, techniques: Techniques, tally: Tally) -> bool:
        if self._model is Model.ORDERED:
            return OrderedSearch(problem, techniques, tally).run() is not None
        choices = [problem.costs.nearest_first(box) for box in range(len(problem.boxes))]
        return Backtracking(choices, techniques, tally).run() is not None
