"""Drives the app by keys. Only `FACTS` knows how the app is built: mend that after a rearrangement."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from textual.css.query import NoMatches

from engine.sokoban import OwnLevels, Progress
from tests.tui.driving import key_event, screen_text
from tui.app import PuzzleApp
from tui.commands.table import entries
from tui.ruzzle.tab import RuzzleTab
from tui.ruzzle.words.word_list import WordList
from tui.sokoban.tab import SokobanTab

PATIENCE_SECONDS = 30
TABS = {SokobanTab: "sokoban", RuzzleTab: "ruzzle"}


def sokoban(app):
    return app.screen_stack[0].query_one(SokobanTab)


def ruzzle(app):
    return app.screen_stack[0].query_one(RuzzleTab)


def words(app):
    return ruzzle(app).query_one(WordList)


FACTS = {
    "exit": lambda app: app.return_code,
    "tab": lambda app: next(TABS[type(each)] for each in app.focused.ancestors if type(each) in TABS),
    "dark": lambda app: app.current_theme.dark,
    "dialogs": lambda app: len(app.screen_stack) - 1,
    "typing": lambda app: app.focused.check_consume_key("a", "a"),
    "clipboard": lambda app: app.clipboard,
    "level": lambda app: sokoban(app).state.level.title,
    "moves": lambda app: sokoban(app).state.game.moves,
    "best": lambda app: min(len(b.solution) for b in Progress(app.store).best(sokoban(app).state.level)),
    "my levels": lambda app: " ".join(level.title for level in OwnLevels(app.store).collection().levels),
    "box": lambda app: sokoban(app).view.selected.number,
    "cursor": lambda app: sokoban(app).mode.cursor,
    "hint": lambda app: sokoban(app).mode.hint.pushes_left,
    "lost at": lambda app: sokoban(app).mode.review.first_lost,
    "replay": lambda app: sokoban(app).mode.playback.moves_made,
    "step": lambda app: sokoban(app).mode.trace and sokoban(app).mode.index,
    "drawing": lambda app: "/".join(sokoban(app).mode.draft.level.rows),
    "board": lambda app: ruzzle(app).state.board,
    "bonus": lambda app: " ".join(ruzzle(app).state.bonus.values()),
    "words": lambda app: len(words(app).words),
    "word": lambda app: words(app).words[words(app).selected].text,
    "list": lambda app: ruzzle(app).state.setup.lexicon.name,
    "search": lambda app: ruzzle(app).state.search.status,
    "top": lambda app: ruzzle(app).state.search.top_boards[0].value,
    "proven": lambda app: ruzzle(app).state.search.proven_value,
    "objective": lambda app: ruzzle(app).state.search.goal.objective,
    "excluded": lambda app: "".join(ruzzle(app).state.search.goal.constraints.excluded),
    "round": lambda app: app.screen.session.phase,
    "round board": lambda app: app.screen.session.round.board,
    "found": lambda app: len(app.screen.session.round.found),
}


class User:
    def __init__(self, app):
        self.app = app

    def sees(self, pattern):
        """A regular expression, in which any run of spaces on the screen is one space."""
        return bool(re.search(pattern, re.sub(" +", " ", screen_text(self.app))))

    def fact(self, name):
        """One of `FACTS`, or else a stored setting. None where it does not apply."""
        if name not in FACTS:
            return next(iter(self.app.store.read("SELECT value FROM settings WHERE name = ?", name)), [None])[
                0
            ]
        try:
            return FACTS[name](self.app)
        except (AttributeError, IndexError, NoMatches, StopIteration, ValueError):
            return None

    def holds(self, effect):
        """`fact = pattern`, or several parted by `&`."""
        claims = (claim.split(" =", 1) for claim in effect.split(" & "))
        return all(re.fullmatch(pattern.strip(), str(self.fact(name))) for name, pattern in claims)

    def has_command(self, key):
        return any(key_event(key).key in entry.arriving for entry in entries(self.app.screen))

    async def finds(self, effect):
        try:
            await self.wait(lambda: self.holds(effect), effect)
        except AssertionError as error:
            error.add_note(str({name: self.fact(name) for name in re.findall(r"(?:^|& )(.+?) =", effect)}))
            raise

    async def wait(self, condition, what):
        """Pilot's own pauses wait for an idle process, which takes a second whenever a search runs."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        await asyncio.sleep(0.005)
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{screen_text(self.app)}"
            await asyncio.sleep(0.02)

    async def press(self, keys, *patterns):
        """Then wait to see each pattern. Spaces part the keys, and `'abc'` types those letters."""
        app = self.app
        for word in keys.split():
            for key in word[1:-1] if word[0] == "'" else [word]:
                app.post_message(key_event(" " if key == "space" else key))
        await self.wait(lambda: not app.is_running or not (app.message_queue_size or app.typed_ahead), keys)
        await self.wait(lambda: all(map(self.sees, patterns)), patterns)


@asynccontextmanager
async def open_app():
    async with PuzzleApp().run_test(size=(130, 40), notifications=True) as pilot:
        yield User(pilot.app)
