from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings, strategies as st

from engine.sokoban import Level
from engine.sokoban.library.records.own_levels import OwnLevels
from engine.store import Store


def corridor(length):
    wall = "#" * (length + 5)
    return Level((wall, f"#@${' ' * length}.#", wall), title=f"Length {length}")


STEP = st.tuples(
    st.sampled_from(["rename", "author", "move", "delete", "save"]), st.integers(0, 9), st.integers(0, 9)
)


@settings(max_examples=12)
@given(st.lists(STEP, max_size=6))
def test_edits_match_a_plain_list_and_undo_retraces_them(steps):
    with TemporaryDirectory() as folder:
        store, model, history = Store(Path(folder, "store")), [corridor(n) for n in range(5)], []
        OwnLevels(store).add(*model)
        edits = OwnLevels(store)
        for count, (kind, first, second) in enumerate(steps):
            if not model:
                break
            at, other = first % len(model), second % len(model)
            if (kind, at) != ("move", other):
                history.append(tuple(model))
            if kind == "rename":
                edits.rename(model[at], f" New  {count}")
                model[at] = replace(model[at], title=f"New {count}")
            elif kind == "author":
                edits.set_author([model[n] for n in {at, other}], "Åsa")
                model = [
                    replace(one, author="Åsa") if n in (at, other) else one for n, one in enumerate(model)
                ]
            elif kind == "move":
                edits.move(model[at], other)
                model.insert(other, model.pop(at))
            elif kind == "delete":
                edits.delete([model[n] for n in {at, other}])
                model = [one for n, one in enumerate(model) if n not in (at, other)]
            else:
                edits.save_over(model[at], corridor(10 + count))
                model[at] = corridor(10 + count)
            assert edits.levels() == tuple(model)
        for earlier in reversed(history):
            edits.undo()
            assert edits.levels() == earlier
        assert not edits.can_undo
        store.close()
