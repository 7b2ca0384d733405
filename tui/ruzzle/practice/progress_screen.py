"""The progress screen. It closes with what the player wants to do next, if anything."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from rich.cells import set_cell_size
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from engine.ruzzle import Lexicon
from engine.ruzzle.languages import capitals
from engine.ruzzle.practice.endings import Ending, missed_endings
from engine.ruzzle.practice.export import export_rounds
from engine.ruzzle.practice.history import History
from engine.ruzzle.practice.leitner import LEARNED, Card, missed_cards
from engine.ruzzle.practice.record import RoundRecord
from engine.ruzzle.practice.trend import Measure, Trend
from engine.store import Store
from engine.store.app_settings import keep_choice, stored_choice
from engine.text import percent_text, plural, printable
from tui.commands import Command
from tui.ruzzle.practice.tracing import RoundTiles
from tui.ruzzle.practice.trend import MEASURE_TITLES, TrendPlot, bests, category_text, day_text, kind_text
from tui.ruzzle.practice.wording import limit_text
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet
from tui.widgets.footer import Footer
from tui.widgets.line_list import LineList
from tui.widgets.picker import Action, Choice, confirm
from tui.widgets.prompt import ask_where_to_save
from tui.widgets.top_bar import TopBar

_ROOMY = 34  # columns, from which a list of misses says more
_EXAMPLES = 8
_BESTS_WIDTH = 24  # within the panel's border and padding


@dataclass(frozen=True)
class Report:
    """All that the screen shows, worked out in the background."""

    rounds: list[RoundRecord]  # newest first
    trends: list[Trend]  # for each round, that of its category; for a replay, that of the first play
    cards: list[Card]  # of the words that the list in use has
    endings: list[Ending]
    lexicon: Lexicon

    @classmethod
    def read(cls, history: History, setup: Setup) -> Self:
        return cls.of(history.rounds(), setup.practice_lexicon)

    @classmethod
    def of(cls, rounds: list[RoundRecord], lexicon: Lexicon) -> Self:
        by_category = {category: Trend(rounds, category) for category in {each.category for each in rounds}}
        first = {each.deal.board: each for each in reversed(rounds)}
        trends = [by_category[(first[each.deal.board] if each.replay else each).category] for each in rounds]
        in_language = [each for each in rounds if each.rules.language == lexicon.language]
        cards = [card for card in missed_cards(in_language) if card.word in lexicon]
        endings = [
            ending._replace(words=words)
            for ending in missed_endings(in_language)
            if (words := tuple(word for word in ending.words if word in lexicon))
        ]
        return cls(rounds[::-1], trends[::-1], cards, endings, lexicon)


class _ReportList(LineList):
    empty_text = "None yet."

    def __init__(self, report: Report) -> None:
        super().__init__(classes="panel")
        self.report, self._lexicon = report, report.lexicon


class PastRounds(_ReportList):
    empty_text = "No rounds yet."

    def line(self, index: int, width: int) -> Text:
        record, muted = self.report.rounds[index], self.tone("muted")
        when = f"{day_text(record.ended):>8}" + (f" {record.ended:%H:%M}" if width >= 40 else "")
        score = "-" if record.score is None else f"{record.score:,}"
        text = Text.assemble(
            (when, muted),
            (f"{score:>7}", "bold" if record.counts else muted),
            (f"{len(record.found):>4}", "" if record.counts else muted),
            (f"/{record.word_count:<5}", muted),
            f"{kind_text(record):6}",
        )
        if width >= 60:
            game = "{} {}x{}".format(record.rules.game.title(), *record.deal.board.size)
            text.append(f"  {game}  {limit_text(record.seconds):8} {printable(record.list_name)}", muted)
        return text


class MissedWords(_ReportList):
    def line(self, index: int, width: int) -> Text:
        card, muted = self.report.cards[index], self.tone("muted")
        tail = Text.assemble(
            f"{card.missed:>3}× ",
            ("●" * (card.box - 1), self.tone("good")),
            ("·" * (LEARNED - card.box), muted),
        )
        if width >= _ROOMY:
            days = card.days_left(date.today())
            when = "learned" if days is None else f"in {plural(days, 'day')}" if days else "due"
            tail.append(f" {when:10}", muted)
        word = capitals(self._lexicon.spelling(card.word), self._lexicon.language)
        return Text(set_cell_size(word, max(width - len(tail), 1))) + tail


class MissedEndings(_ReportList):
    def line(self, index: int, width: int) -> Text:
        ending, muted = self.report.endings[index], self.tone("muted")
        text = Text.assemble(
            f"-{capitals(ending.letters, self._lexicon.language):3}{ending.missed:>6,}×",
            (f"{percent_text(ending.missed, ending.missed + ending.found):>5}", muted),
        )
        for word in ending.words[:_EXAMPLES]:
            example = f"  {capitals(self._lexicon.spelling(word), self._lexicon.language)}"
            if len(text) + len(example) <= width:
                text.append(example, muted)
        return text


class NextSteps(NamedTuple):
    study: Callable[[RoundRecord], object]
    replay: Callable[[RoundRecord], object]
    drill: Callable[[Sequence[str]], object]  # given the words to begin with


class ProgressScreen(Screen[Callable[[], object] | None]):
    DEFAULT_CSS = stylesheet(__file__)
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    AUTO_FOCUS = "PastRounds"
    HELP = """Progress

    The plot and the bests cover the rounds that are like the selected one: the same list, rules, size,
    time and difficulty. Replays, and rounds without a word, count for nothing.

    Each round adds up to five missed words. Beside a word are the times that you missed it, and a dot
    for each time that you then found it when it was due. Five dots mean learned.
    Beside an ending are its misses, and their share of its words.

    Enter studies a round, or drills a word or an ending."""

    def __init__(self, report: Report, steps: NextSteps, store: Store) -> None:
        super().__init__()
        self._report, self._steps, self._store = report, steps, store
        self._measure = stored_choice(store, "ruzzle.plot", Measure.POINTS)
        self._plot, self._bests, self._tiles = TrendPlot(), Static(id="bests"), RoundTiles()
        self._rounds, self._words, self._endings = (
            PastRounds(report),
            MissedWords(report),
            MissedEndings(report),
        )
        for panel in (self._plot, self._bests, self._tiles):
            panel.add_class("panel")

    def compose(self) -> ComposeResult:
        yield TopBar()
        yield Horizontal(self._plot, self._bests, self._tiles, id="trend")
        yield Horizontal(self._rounds, self._words, self._endings)
        yield Footer()

    def commands(self) -> Iterator[Command]:
        steps = self._steps
        if self._rounds.cursor is not None:
            record = self._report.rounds[self._rounds.cursor]
            study, replay = (partial(self._close, step, record) for step in (steps.study, steps.replay))
            yield Command("Study board", "8 s", "Study the round's board in the tab", study, footer=1)
            yield Command("Replay", "5 r", "Play the round's board again", replay, footer=1)
            yield Command(
                "Change plot", "m", "Plot points, words or their share", self._next_measure, footer=2
            )
            yield Command("Export", "e", "Save all the rounds as CSV", self._export, footer=3)
            if self._rounds.has_focus:
                yield Command(
                    "Delete", "delete", "Delete the round", partial(self._ask_to_delete, record), footer=3
                )
        yield Command(
            "Drill missed",
            "3 d",
            "Drill the words that are due",
            partial(self._close, steps.drill, ()),
            footer=1,
        )
        yield Command("Next list", "tab right", "Go to the next or previous list", self.focus_next, footer=2)
        yield Command(
            "Previous list", "shift+tab left", "Go to the next or previous list", self.focus_previous
        )
        yield Command("Back", "escape 9", "Back to practice", self.dismiss, footer=1)

    def on_mount(self) -> None:
        self.query_one(TopBar).active = "ruzzle"
        self._show(self._report)

    def _show(self, report: Report) -> None:
        self._report = self._rounds.report = self._words.report = self._endings.report = report
        self._plot.border_title, self._bests.border_title = "Trend", "Bests"
        self._tiles.border_title = "Board"
        self._rounds.border_title = f"Rounds ({len(report.rounds):,})"
        self._words.border_title, self._endings.border_title = "Missed words", "Endings"
        self._rounds.border_subtitle = "points · words found/all" if report.rounds else ""
        learned = sum(card.box == LEARNED for card in report.cards)
        self._words.border_subtitle = f"{learned:,}/{len(report.cards):,} learned" if report.cards else ""
        self._rounds.reset(len(report.rounds), min(self._rounds.cursor or 0, max(len(report.rounds) - 1, 0)))
        self._words.reset(len(report.cards), 0)
        self._endings.reset(len(report.endings), 0)
        self._show_selected()

    def _export(self) -> None:
        rounds = self._report.rounds[::-1]
        count = plural(len(rounds), "round")

        def saved(path: Path, _: None) -> None:
            self.notify(printable(f"Saved {count} to {path}"), markup=False)

        ask_where_to_save(
            self, f"Export {count}", "ruzzle-rounds", ".csv", partial(export_rounds, rounds), saved
        )

    def _ask_to_delete(self, record: RoundRecord) -> None:
        delete: Action = Choice(partial(self._delete, record), "Delete it", "with its bests and missed words")
        when = f"{day_text(record.ended)} {record.ended:%H:%M}"
        confirm(f"The round of {when}, with {plural(len(record.found), 'word')}", "Keep it", delete)

    def _delete(self, record: RoundRecord) -> None:
        History(self._store).delete(record)
        if rounds := [each for each in reversed(self._report.rounds) if each is not record]:
            self._show(Report.of(rounds, self._report.lexicon))
        else:
            self.dismiss()

    def _close(self, step: Callable[..., object], subject: object) -> None:
        if self.is_current:
            self.dismiss(partial(step, subject))

    def _next_measure(self) -> None:
        measures = list(Measure)
        self._measure = measures[(measures.index(self._shown_measure()) + 1) % len(measures)]
        keep_choice(self._store, "ruzzle.plot", self._measure)
        self._show_selected()

    def _shown_measure(self) -> Measure:
        """Words in place of points that are unknown."""
        trend = self._report.trends[self._rounds.cursor or 0]
        return self._measure if trend.best(self._measure) or not trend.rounds else Measure.WORDS

    @on(LineList.Highlighted, "PastRounds")
    def _show_selected(self) -> None:
        if (index := self._rounds.cursor) is None:
            return
        record, trend, measure = self._report.rounds[index], self._report.trends[index], self._shown_measure()
        self._plot.border_title = MEASURE_TITLES[measure]
        self._plot.border_subtitle = Content(category_text(trend.category))
        self._plot.show(trend.series(measure), measure, record)
        self._bests.update(bests(trend, measure, _BESTS_WIDTH))
        self._tiles.show_board(record.deal.board, record.rules, record.deal.bonus)

    @on(LineList.Chosen)
    def _choose(self, message: LineList.Chosen) -> None:
        report, index = self._report, message.index
        if message.lines is self._rounds:
            self._close(self._steps.study, report.rounds[index])
        elif message.lines is self._words:
            self._close(self._steps.drill, [report.cards[index].word])
        else:
            self._close(self._steps.drill, report.endings[index].words)
