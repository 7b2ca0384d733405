from hypothesis import given, strategies as st

from engine.ruzzle import Lane
from tui.ruzzle.optimizer.plot import Plot, lane_mark, standings
from tui.ruzzle.optimizer.search import History, Sample
from tui.widgets.canvas import Canvas
from tui.wording.ruzzle import clock_text


def plotted(samples, width, height):
    plot, canvas = Plot(), Canvas(width, height)
    plot.samples = samples
    plot.draw(canvas)
    return canvas


def test_history_stays_small_and_keeps_both_ends():
    history = History()
    for tick in range(50_000):
        history.add(Sample(tick, tick, 0))
    times = [sample.seconds for sample in history.samples]
    assert 500 < len(times) < 1100
    assert (times[0], times[-1]) == (0, 49_999)
    assert times == sorted(set(times))


def test_clock():
    assert [clock_text(7.9), clock_text(61), clock_text(3723)] == ["0:07", "1:01", "1:02:03"]


@given(st.lists(st.integers(0, 20_000), min_size=1, max_size=50), st.integers(30, 90), st.integers(3, 20))
def test_the_best_line_never_falls(values, width, height):
    samples = [Sample(tick, max(values[: tick + 1]), value) for tick, value in enumerate(values)]
    rows = plotted(samples, width, height).cells[:-1]
    best = sorted((x, -y) for y, row in enumerate(rows) for x, cell in enumerate(row) if "best" in cell[1])
    heights = [level for _, level in best]
    assert heights
    assert heights == sorted(heights)


def test_the_plot_runs_from_the_lowest_value_to_the_best():
    canvas = plotted([Sample(0, 100, 100), Sample(60, 1212, 700)], 30, 6)
    lines = ["".join(character for character, _ in row) for row in canvas.cells]
    assert lines[0].startswith("1,212┤")
    assert lines[4].startswith("  100┤⣀")
    assert lines[0][-1] != " "
    assert lines[5].endswith("1:00")


def test_lines_that_run_together_each_show_their_mark():
    plot, canvas = Plot(), Canvas(26, 7)
    plot.samples = [Sample(tick, 900, 0, (900, 900, 900, 900, 100)) for tick in range(10)]
    plot.standings = range(5)
    plot.draw(canvas)
    lines = ["".join(character for character, _ in row) for row in canvas.cells]
    assert all(lane_mark(lane) in lines[0] for lane in range(4))
    assert [y for y, line in enumerate(lines) if lane_mark(4) in line] == [5]


@given(st.lists(st.tuples(st.integers(995, 1000), st.integers(0, 9)), min_size=5, max_size=5, unique=True))
def test_the_winning_line_has_the_winners_colour(results):
    values = tuple(value for value, _ in results)
    winner = results.index(max(results, key=lambda result: (result[0], -result[1])))
    plot, canvas = Plot(), Canvas(60, 7)
    plot.samples = [Sample(0, 1, 0, (1,) * 5), *(Sample(at, max(values), 0, values) for at in range(1, 10))]
    plot.standings = standings([Lane("", *result) for result in results])
    plot.draw(canvas)
    assert {style for sign, style in canvas.cells[0] if "⠁" <= sign <= "⣿"} == {f"plot--lane-{winner}"}
    assert canvas.cells[0][-1] == (lane_mark(winner), f"plot--lane-{winner}")


def test_a_best_value_that_falls_into_its_range_stays_on_the_scale():
    def labels(*samples):
        lines = ("".join(character for character, _ in row) for row in plotted(samples, 40, 14).cells)
        return [int(line.partition("┤")[0]) for line in lines if "┤" in line]

    assert labels(Sample(0, 62, 62), Sample(1, 41, 58)) == [62, 55, 48, 41]
    assert labels(Sample(0, 58, 58)) == [59, 58]
