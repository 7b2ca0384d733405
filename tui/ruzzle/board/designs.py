"""The dialogs that keep a board under a name, open it again, and make its sheet."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.widget import Widget

from engine.errors import PuzzleError
from engine.ruzzle import (
    LANGUAGES,
    Board,
    Bonus,
    Square,
    Word,
    list_for_language,
    load_lexicon,
)
from engine.ruzzle.finder import required_paths
from engine.ruzzle.scoring import check_objective
from engine.ruzzle.sharing.designs import Design, Designs
from engine.ruzzle.sharing.headings import HEADINGS, read_clues, read_headings, write_pairs
from engine.ruzzle.words.player import read_rulings, saved_values
from engine.storage.outputs import write_output
from engine.text import plural, printable
from tui.commands import Command, Topic
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.optimizer.search_runner import SearchRunner
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.list_controller import ListController
from tui.widgets.job_runner import JobRunner
from tui.widgets.notes_prompt import NotesPrompt
from tui.widgets.picker import Action, Choice, confirm, offer_actions
from tui.widgets.prompt import Prompt, ask_where_to_save


def _summary(design: Design) -> str:
    return f"{design.board} · {os.path.basename(design.source)}"  # noqa: PTH119


class DesignsController:
    def __init__(
        self,
        state: RuzzleState,
        tab: Widget,
        lists: ListController,
        apply_preferences: Callable[[], None],
        put: Callable[[Board, Mapping[Square, Bonus]], None],
        search: SearchRunner,
    ) -> None:
        self.runner = JobRunner()
        self._state, self._tab, self._lists, self._search = state, tab, lists, search
        self._apply_preferences, self._put = apply_preferences, put
        self._designs = Designs(state.store)

    def commands(self) -> Iterator[Command]:
        sentence = "Keep a board by name, open one, print its sheet"
        yield Command("Kept boards", "K", sentence, self._choose, topic=Topic.FILES)

    def _choose(self) -> None:
        actions: list[Action] = [
            Choice(partial(self._offer, design), design.name, _summary(design))
            for design in self._designs.all()
        ]
        if self._state.board:
            keep = partial(self._lists.with_setup, "keep", self._name)
            actions.insert(0, Choice(keep, "Keep this board…", "with its goal and list, to open or print"))
        if actions:
            offer_actions("Kept boards", actions)
        else:
            self._tab.notify("No board is kept yet. Type one, or load the best found, and press K again.")

    def _offer(self, design: Design) -> None:
        counted = "common word" if design.common else "word"
        language = LANGUAGES[design.rules.language]
        clues = plural(sum(map(bool, design.clues.values())), "clue")
        delete: Action = Choice(partial(self._designs.delete, design), "Delete it", "with its goal and clues")
        actions: list[tuple[str, str, Callable[[], object]]] = [
            ("Open", "with its goal, list and rules", partial(self._open, design)),
            ("Print for pupils", f"a blank for each {counted}", partial(self._print, design, True)),
            ("Print with lines", "to write any words on", partial(self._print, design, False)),
            ("Clues", clues, partial(self._edit_clues, design)),
            ("Headings", f"of all kept boards in {language}", partial(self._edit_headings, design)),
            ("Rename", "", partial(self._rename, design)),
            ("Delete", "", partial(confirm, f"Delete {design.name}?", "Keep it", delete)),
        ]
        if not design.common:  # all the words may be hundreds
            easier = design.common_only()
            actions.insert(
                2, ("Print common", "a blank for each common word", partial(self._print, easier, True))
            )
        offer_actions(design.name, [Choice(run, label.ljust(16), detail) for label, detail, run in actions])

    def _name(self, setup: Setup) -> None:
        state = self._state
        if not (board := state.board):
            return
        design = Design(
            name=next((each.name for each in self._designs.all() if each.board == board), ""),
            board=board,
            bonus=state.bonus,
            source=setup.source,
            rules=setup.rules,
            goal=state.desk.goal,
        )

        def named(name: str) -> None:
            if old := self._designs.find(name):
                keep = partial(self._keep, replace(design, name=name, clues=old.clues))
                action: Action = Choice(keep, "Replace it", f"loses {old.board} and its goal; the clues stay")
                confirm(f"{old.name} exists", "Keep the old one", action)
            else:
                self._keep(replace(design, name=name))

        self._ask_line("Name this board", design.name, named)

    def _keep(self, design: Design) -> None:
        design = self._designs.keep(design)
        if design.notice:
            self._tab.notify(printable(design.notice), severity="warning", markup=False, timeout=10)
        self._offer(design)

    def _rename(self, design: Design) -> None:
        self._ask_line("Rename", design.name, lambda name: self._offer(self._designs.rename(design, name)))

    def _edit_clues(self, design: Design) -> None:
        def use(lines: list[str]) -> None:
            clues = read_clues(lines, design.rules.language)
            required_paths(set(clues) - set(design.wanted), design.board, design.rules)
            self._keep(replace(design, clues=clues))

        shown = write_pairs({word: design.clues.get(word, "") for word in design.wanted})
        self._ask_lines("Clues: word = clue. With none, pupils get the first letter", shown, use)

    def _edit_headings(self, design: Design) -> None:
        language = design.rules.language

        def use(lines: list[str]) -> None:
            self._designs.set_headings(language, read_headings(lines))
            self._offer(design)

        shown = write_pairs(HEADINGS | self._designs.headings(language))
        self._ask_lines("Headings: {n} is a number, and | ends the form for 1", shown, use)

    def _ask_line(self, title: str, text: str, use: Callable[[str], None]) -> None:
        again = partial(self._ask_line, title, use=use)
        Prompt(title, text).ask(partial(self._attempt, use, again))

    def _ask_lines(self, title: str, text: str, use: Callable[[list[str]], None]) -> None:
        again = partial(self._ask_lines, title, use=use)
        attempt = partial(self._attempt, lambda typed: use(typed.split("\n")), again)
        self._tab.app.push_screen(NotesPrompt(title, text, attempt))

    def _attempt(self, use: Callable[[str], None], again: Callable[[str], None], typed: str) -> None:
        """Text that is refused comes back to be mended."""
        try:
            use(typed)
        except PuzzleError as error:
            self._tab.notify(printable(str(error)), severity="error", markup=False, timeout=10)
            again(typed)

    def _open(self, design: Design) -> None:
        """Another list of its language may stand in for one that is gone. No other has its tiles."""
        language, setup = design.rules.language, self._state.setup

        def open_with(source: str) -> None:
            self._lists.load(source, language)
            self._lists.with_setup("open", lambda _: self._adopt(design))

        def stand_in(source: str) -> None:
            self._tell_gone(design, f"It opens with {Path(source).name}; keep it again to print with that.")
            open_with(source)

        if design.has_list:
            open_with(design.source)
        elif setup and setup.rules.language == language:
            stand_in(setup.source)
        else:
            advice = f"Choose a list in {LANGUAGES[language]} with F9, then open it again."
            self.runner.call(
                partial(list_for_language, language, self._state.store),
                lambda found: stand_in(found.source),
                lambda _: self._tell_gone(design, advice),
            )

    def _tell_gone(self, design: Design, advice: str) -> None:
        text = f"Its list, {design.source}, is gone. {advice}"
        self._tab.notify(printable(text), severity="warning", markup=False, timeout=15)

    def _adopt(self, design: Design) -> None:
        chosen, saved = self._state.preferences, design.goal
        chosen.game, chosen.min_length = design.rules.game, design.rules.min_length
        chosen.size = design.board.size
        chosen.drop_unfit_dice()
        self._apply_preferences()
        self._put(design.board, design.bonus)
        if setup := self._state.setup:
            goal = Goal(saved.objective, saved.constraints)
            if obstacle := goal.obstacle(setup):
                self._tab.notify(f"Its goal is not taken up, since {obstacle}.", severity="warning")
            else:
                size = saved.size if saved.constraints.locked else setup.size
                self._search.set_problem(replace(setup, size=size), goal)

    def _print(self, design: Design, pupils: bool) -> None:
        if not design.has_list:
            self._tell_gone(design, "Open the board with another list, and keep it again.")
            return
        # Imported on first use, so that the tab does not wait for it.
        from engine.ruzzle.sharing.sheet import make_puzzle, sheet_html

        store, language = self._state.store, design.rules.language
        rules = replace(design.rules, values=saved_values(store, language))
        rulings, headings = read_rulings(store, design.source), self._designs.headings(language)

        def write(path: Path, overwrite: bool) -> Sequence[Word]:
            listed = load_lexicon(design.source, language=language)
            lexicon = Setup(design.source, listed, rules, design.board.size, rulings=rulings).practice_lexicon
            if design.common:
                check_objective(design.goal.objective, lexicon)
            puzzle = make_puzzle(
                design.board,
                lexicon,
                rules,
                design.bonus,
                required=design.required,
                common=design.common,
                clues=design.clues,
                name=design.name,
            )
            html = sheet_html([puzzle], rules, word_list=lexicon.name, pupils=pupils, headings=headings)
            write_output(path, html.encode(errors="replace"), overwrite=overwrite)
            return puzzle.words

        def written(path: Path, answers: Sequence[Word]) -> None:
            text = f"Wrote {plural(len(answers), 'answer')} to {path}. Open it in a browser to print."
            self._tab.notify(printable(text), markup=False, timeout=15)
            for notice in filter(None, (design.notice, design.off_goal(answers))):
                self._tab.notify(printable(notice), severity="warning", markup=False, timeout=20)

        ask_where_to_save(self._tab, "Save the sheet", design.name, ".html", write, written, self.runner.call)
