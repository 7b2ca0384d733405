"""What the commands take from the app's store, and that they leave it alone otherwise."""

import json
import subprocess
import sys
from contextlib import closing

from engine.ruzzle.words.player import save_values
from engine.storage.files import store_path
from engine.store import Store


def test_the_apps_tile_values_count_only_when_asked_for(cli, tmp_path):
    (tmp_path / "swedish.txt").write_text("tå\n", encoding="utf-8")
    (tmp_path / "values.txt").write_text("T 7\n")

    def points(*flags):
        _, out, err = cli("ruzzle", "words", "tå/tå", "--json", "--dict", tmp_path / "swedish.txt", *flags)
        return json.loads(out)["points"], "no Swedish tile values have been loaded" in err

    assert points("--my-values") == (None, True)
    assert not store_path().exists()
    with closing(Store()) as store:
        save_values(store, "sv", {"t": 1, "å": 4})
    assert points() == (None, False)
    assert points("--my-values") == (5, False)
    assert points("--my-values", "--values", tmp_path / "values.txt") == (11, False)
    assert cli("ruzzle", "words", "ta/ta", "--rules", "boggle", "--my-values")[0] == 2


def test_words_loads_no_store_optimizer_or_prover(tmp_path):
    (tmp_path / "list.txt").write_text("tak\n")
    script = "import sys; from tui.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    command = ["ruzzle", "words", "ta/ke", "--dict", tmp_path / "list.txt", "--language", "it"]
    done = subprocess.run(
        [sys.executable, "-c", script, *command], capture_output=True, check=True, text=True
    )
    loaded = set(done.stdout.split())
    assert "engine.ruzzle.finder" in loaded
    assert not {"engine.ruzzle.optimize", "engine.ruzzle.proof", "engine.jobs", "sqlite3"} & loaded
