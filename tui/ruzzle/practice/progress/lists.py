"""The past rounds, the words missed and the endings missed."""

from collections.abc import Sequence
from datetime import date

from rich.cells import set_cell_size
from rich.text import Text

from engine.ruzzle.languages import capitals
from engine.ruzzle.practice.endings import Ending
from engine.ruzzle.practice.leitner import LEARNED, Card
from engine.ruzzle.practice.record import RoundRecord
from engine.text import plural, printable
from tui.ruzzle.practice.progress.report import Report
from tui.ruzzle.practice.progress.wording import day_text, kind_text
from tui.ruzzle.practice.wording import limit_text, share_text
from tui.widgets.line_list import LineList

_ROOMY = 34  # columns, from which a list of misses says more
_EXAMPLES = 8


class PastRounds(LineList):
    empty_text = "No rounds yet."
    rounds: Sequence[RoundRecord] = ()

    def show(self, report: Report) -> None:
        self.rounds = report.rounds
        self.reset(len(self.rounds), 0)

    def line(self, index: int, width: int) -> Text:
        record, muted = self.rounds[index], self.tone("muted")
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


class MissedWords(LineList):
    empty_text = "None yet."
    cards: Sequence[Card] = ()

    def show(self, report: Report) -> None:
        self.cards, self._lexicon = report.cards, report.lexicon
        self.reset(len(self.cards), 0)

    def line(self, index: int, width: int) -> Text:
        card, muted = self.cards[index], self.tone("muted")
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


class MissedEndings(LineList):
    empty_text = "None yet."
    endings: Sequence[Ending] = ()

    def show(self, report: Report) -> None:
        self.endings, self._lexicon = report.endings, report.lexicon
        self.reset(len(self.endings), 0)

    def line(self, index: int, width: int) -> Text:
        ending, muted = self.endings[index], self.tone("muted")
        text = Text.assemble(
            f"-{capitals(ending.letters, self._lexicon.language):3}{ending.missed:>6,}×",
            (f"{share_text(ending.missed, ending.missed + ending.found):>5}", muted),
        )
        for word in ending.words[:_EXAMPLES]:
            example = f"  {capitals(self._lexicon.spelling(word), self._lexicon.language)}"
            if len(text) + len(example) <= width:
                text.append(example, muted)
        return text
