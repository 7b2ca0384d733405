"""The keys that a release documents do what they did, whatever the screens say."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from engine.store import Store
from tests.promises.screen import open_app


def sections():
    for path in sorted(Path(__file__).parent.glob("*/keys.txt")):
        _, *parts = re.split(r"^\[(\w[\w ]*)\]$", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for title, text in zip(parts[::2], parts[1::2], strict=True):
            yield pytest.param(text.strip().splitlines(), id=f"{path.parent.name} {title}")


async def try_key(user, keys, meaning, effect):
    if not meaning:
        await user.press(keys)
        return await user.finds(effect)
    before, _, key = keys.rpartition(" ")
    await user.press(before)
    if effect == "a command":
        return await user.wait(lambda: user.has_command(key), "a command on that key")
    await user.wait(lambda: not user.holds(effect), "a state in which the key can show its effect")
    await user.press(key)
    await user.finds(effect)


@pytest.mark.parametrize("lines", list(sections()))
async def test_the_documented_keys_keep_their_meaning(lines, monkeypatch):
    monkeypatch.setattr("tui.widgets.clipboard._copy_to_system", lambda _: None)
    with closing(Store()) as store:
        store.set_setting("ruzzle.list", "english")  # the list that the figures are of
    async with open_app() as user:
        for line in lines:
            try:
                await try_key(user, *(part.strip() for part in re.split(r" \|(?= )", line, maxsplit=2)))
            except AssertionError as error:
                error.add_note(f"keys.txt: {line}")
                raise
