import pytest

from engine.ruzzle.words import catalog as measuring
from engine.ruzzle.words.catalog import fullest

PLURAL = "SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n"


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "plain").write_text("casa\nmesa\nsol\n")
    (tmp_path / "es.dic").write_text("2\ncasa/SC\nmesa/SC\n")
    (tmp_path / "es.aff").write_text(PLURAL)
    return [tmp_path / "plain", tmp_path / "es.dic"]


@pytest.mark.parametrize(
    ("aff", "winner"),
    [(PLURAL, "es.dic"), ("SET UTF-8", "plain"), (PLURAL + "COMPOUNDFLAG C", "plain"), ("SET what", "plain")],
)
def test_forms_count_but_made_up_compounds_do_not(lists, aff, winner):
    assert fullest(lists, "es").name == "es.dic"
    lists[1].with_suffix(".aff").write_text(aff)
    assert fullest(lists, "es").name == fullest(lists[::-1], "es").name == winner


def test_a_list_is_measured_once(lists, monkeypatch):
    first = fullest(lists, "es")
    monkeypatch.delattr(measuring, "_measure")
    assert fullest(lists, "es") == first
