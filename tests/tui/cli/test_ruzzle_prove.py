import json
import signal
import subprocess
import sys
import time
from itertools import product

import pytest

from engine.ruzzle import Board, Estimate, ProofProgress, find_words, load_lexicon
from tui.wording import ruzzle as wording

LONGER = ("--lock", "..s/.a./.e.", "--jobs", 1, "--seed", 1)


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "few.txt"
    path.write_text("cat\ncats\nat\nset\ntea\nsea\neat\nace\n")
    return path


@pytest.fixture
def prove(cli, source):
    return lambda *arguments: cli("ruzzle", "prove", "--dict", source, "--jobs", 1, *arguments)


def test_a_proof_agrees_with_trying_every_board(prove, source):
    lexicon = load_lexicon(source)
    boards = [Board((f"c{a}{b}", f"{c}{d}e")) for a, b, c, d in product("acet", repeat=4)]
    values = {str(board): len(find_words(board, lexicon)) for board in boards}
    best = max(values.values())
    status, out, _ = prove("--lock", "c../..e", "--exclude", "s", "--json")
    record = json.loads(out)
    assert (status, record["proven"], record["value"]) == (0, True, best)
    assert record["boards"] == sorted(board for board, value in values.items() if value == best)
    status, out, _ = prove("--lock", "c../..e", "--exclude", "s")
    assert status == 0
    assert all(text in out for text in (f"Proven best: {best} words", "Resumed with", *record["boards"]))


def test_an_unfinished_proof_claims_nothing(prove):
    status, out, err = prove("--size", "4x4", "--time-limit", 0.05)
    assert status == 1
    assert "proven" not in out.lower()
    assert "not finished" in out
    assert "same command again" in err


def test_a_journal_of_other_rules_is_refused_until_discarded(prove, tmp_path):
    journal = tmp_path / "journal"
    assert prove("--size", "2x2", "--journal", journal)[0] == 0
    saved = journal.read_bytes()
    status, out, err = prove("--size", "2x2", "--journal", journal, "--rules", "boggle")
    assert (status, out, journal.read_bytes()) == (2, "", saved)
    assert str(journal) in err
    assert prove("--size", "2x2", "--journal", journal, "--rules", "boggle", "--fresh")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--threshold", 3), "--estimate"),
        (("--estimate", "--fresh"), "no journal"),
        (("--part", "9/8"), "no part 9/8"),
        (("--part", "3"), "as in 3/8"),
        (("--part", "1/2", "--estimate"), "--part"),
        (("--size", "2x2", "--lock", "a../..."), "--lock is 2x3"),
        (("--dict", "english", "--language", "pt", "--objective", "points"), "cannot count points"),
    ],
)
def test_bad_usage_names_its_cause(prove, arguments, cause):
    status, out, err = prove(*arguments)
    assert (status, out) == (2, "")
    assert cause in err


def test_an_estimate_has_a_range(cli):
    status, out, _ = cli(
        "ruzzle", "prove", *LONGER, "--estimate", "--threshold", 400, "--samples", 5, "--json"
    )
    record = json.loads(out)
    assert (status, record["threshold"], record["sampled"]) == (0, 400, 5)
    assert 0 <= record["low"] <= record["core_seconds"] <= record["high"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_proof_resumes_after_an_interrupt_and_a_kill(cli, tmp_path):
    journal = tmp_path / "journal"
    arguments = ["ruzzle", "prove", *map(str, LONGER), "--json", "--journal", str(journal)]

    def entries():
        return journal.read_bytes().count(b"\n") if journal.exists() else 0

    def end_with(ending):
        wanted, deadline = entries() + 5, time.monotonic() + 60
        command = [sys.executable, "-c", "from tui.cli.main import main; main()", *arguments]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            while entries() < wanted and process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.002)
            process.send_signal(ending)
            return process.stdout.read(), process.wait()

    out, status = end_with(signal.SIGINT)
    stopped = json.loads(out)
    assert (status, stopped["proven"]) == (130, False)
    assert end_with(signal.SIGKILL) == ("", -signal.SIGKILL)
    resumed = json.loads(cli(*arguments)[1])
    whole = json.loads(cli(*arguments, "--fresh")[1])
    assert whole["resumed"] == 0 < stopped["closed"] < resumed["resumed"] < resumed["classes"]
    assert (resumed["proven"], resumed["value"], resumed["boards"]) == (True, whole["value"], whole["boards"])


def test_wording_never_rounds_up_to_all_and_tells_of_a_raised_threshold():
    progress = ProofProgress(value=12, first_threshold=10, classes=100_000, closed=99_999)
    assert wording.share_closed(progress) == "99.9% of 100,000 classes closed"
    assert wording.events(progress, "word") == [
        "Met a better board: raised the threshold from 10 to 12 words."
    ]
    assert "4,000 h on one core (95% range 30 min to 9,000 h)" in wording.cost(
        Estimate(core_seconds=4000 * 3600, low=1800, high=9000 * 3600)
    )


def test_parts_are_merged_and_checked_with_only_the_list(prove, cli, source, tmp_path):
    def run(*arguments):
        return cli("ruzzle", *arguments, "--dict", source)

    question, merged = ("--lock", "c../...", "--exclude", "s", "--rules", "boggle"), tmp_path / "merged"
    status, out, err = prove(*question, "--part", "1/2")
    assert (status, "proven" in (out + err).lower(), "Part 1/2 is finished" in out) == (0, False, True)
    parts = [json.loads(prove(*question, "--part", part, "--json")[1]) for part in ("1/2", "2/2")]
    assert [(each["proven"], each["finished"], each["part"][0]) for each in parts] == [
        (False, True, 1),
        (False, True, 2),
    ]
    status, out, _ = run("merge", parts[0]["journal"], "--output", merged)
    assert (status, "proven" in out.lower(), "unfinished: 2/2" in out) == (1, False, True)
    status, out, _ = run("check", merged)
    assert (status, "no board of this problem" in out) == (1, False)
    status, out, _ = run("merge", *(each["journal"] for each in parts), "--output", merged, "--json")
    record, whole = json.loads(out), json.loads(prove(*question, "--json")[1])
    assert (status, record["proven"], record["boards"]) == (0, True, whole["boards"])
    status, out, _ = run("check", merged, "--samples", 3, "--seed", 5)
    assert status == 0
    assert all(
        text in out for text in ("locked c../..., without s", "Boggle", "3 classes again", "Check passed")
    )
    assert f"no board of this problem has more than {whole['value']} words" in out
    assert record["list"]["sha256"] in out and "of CPU time" in out
    assert tmp_path.name not in merged.read_text()
    merged.write_bytes(merged.read_bytes().replace(b"false", b"true", 1))
    status, out, err = run("check", merged)
    assert (status, out, f"{merged}, line 4" in err) == (2, "", True)
