"""The player's choices of what to show and how to analyse, and each level's view, as the store keeps them."""

from dataclasses import asdict

from engine.sokoban.csp.options import Model, Techniques
from engine.sokoban.level import Level, board_key
from engine.sokoban.library.query import Interval, Query
from engine.sokoban.library.records.bests import Standing
from engine.sokoban.play.symmetry import IDENTITY, Symmetry
from engine.store import Store

_VIEWS = "sokoban.views.v1"
_FILTERS = "sokoban.filters.v1"
_MOST_BOUND = 10**6  # as `Interval.parse` has it


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.marks_shown = store.setting("sokoban.marks", True)
        self.refusing = store.setting("sokoban.refuse", False)
        model = store.setting("sokoban.model", "")
        self.model = Model(model) if model in list(Model) else Model.SOUND
        usual = asdict(Techniques())
        saved = store.setting("sokoban.techniques", usual)
        self.techniques = Techniques(**{name: bool(saved.get(name, on)) for name, on in usual.items()})

    def toggle_marks(self) -> None:
        self.marks_shown = not self.marks_shown
        self._store.set_setting("sokoban.marks", self.marks_shown)

    def toggle_refusing(self) -> None:
        self.refusing = not self.refusing
        self._store.set_setting("sokoban.refuse", self.refusing)

    def next_model(self) -> None:
        self.model = self.model.next
        self._store.set_setting("sokoban.model", self.model)

    def toggle_technique(self, name: str) -> None:
        self.techniques = self.techniques.switched(name)
        self._store.set_entry("sokoban.techniques", name, getattr(self.techniques, name))


def stored_view(store: Store, level: Level) -> Symmetry:
    views = store.setting(_VIEWS, dict[str, object]())
    match views and views.get(board_key(level)):
        case [bool(transposed), bool(upside_down), bool(mirrored)]:
            return Symmetry(transposed, upside_down, mirrored)
    return IDENTITY


def keep_view(store: Store, level: Level, view: Symmetry) -> None:
    store.set_entry(_VIEWS, board_key(level), None if view == IDENTITY else list(view))


def stored_filters(store: Store) -> Query:
    """The library's filters, with no text."""
    saved = store.setting(_FILTERS, dict[str, object]())
    size, boxes = (_interval(saved.get(name)) for name in ("size", "boxes"))
    standing = next((each for each in Standing if each.name == saved.get("standing")), None)
    return Query(unsolved=saved.get("unsolved") is True, size=size, boxes=boxes, standing=standing)


def keep_filters(store: Store, query: Query) -> None:
    size, boxes = ([each.least, each.most] for each in (query.size, query.boxes))
    standing = query.standing and query.standing.name
    store.set_setting(
        _FILTERS, {"unsolved": query.unsolved, "size": size, "boxes": boxes, "standing": standing}
    )


def _interval(saved: object) -> Interval:
    match saved:
        case [int(least), int() | None as most] if 0 <= least <= (most or least) < _MOST_BOUND:
            return Interval(least, most)
    return Interval()
