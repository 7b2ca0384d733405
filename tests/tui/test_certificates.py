import json
from pathlib import Path

import pytest

LEVEL = ("microban", "--level", "5")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def certify(cli, *more):
    return cli("sokoban", "solve", *LEVEL, "--optimal", "pushes", "--certificate", "proof.json", *more)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_accepts_what_solve_writes(cli, encoding):
    assert certify(cli)[0] == 0
    Path("proof.json").write_text(Path("proof.json").read_text(), encoding, newline="\r\n")
    assert cli("sokoban", "verify", *LEVEL, "--certificate", "proof.json")[:2] == (
        0,
        "Proven: the fewest is 6 pushes.\n",
    )


def test_a_fault_is_named_and_the_answer_is_no(cli):
    certify(cli)
    status, output, _ = cli(
        "sokoban", "verify", "microban", "--level", "6", "--certificate", "proof.json", "--json"
    )
    record = json.loads(output)
    assert (status, record["valid"], record["pushes"], "solution" in record["problem"]) == (
        1,
        False,
        None,
        True,
    )


def test_a_stored_proof_is_certified_too(cli):
    assert cli("sokoban", "solve", *LEVEL, "--optimal", "pushes", "--output", "out.sok")[0] == 0
    status, output, _ = certify(cli, "--output", "out.sok")
    assert (status, "No search" in output, json.loads(Path("proof.json").read_text())["version"]) == (
        0,
        True,
        1,
    )


def test_an_existing_file_is_spared_before_any_search(cli):
    Path("proof.json").write_text("Buy milk\n")
    status, output, errors = certify(cli)
    assert (status, output, "--overwrite" in errors) == (2, "", True)
    assert Path("proof.json").read_text() == "Buy milk\n"
    assert certify(cli, "--overwrite")[0] == 0


def test_without_a_proof_nothing_is_written(cli):
    arguments = "sasquatch7 --level 40 --optimal pushes --time-limit 0.1 --certificate proof.json"
    status, _, errors = cli("sokoban", "solve", *arguments.split())
    assert (status, "no certificate" in errors, Path("proof.json").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve microban --level 5 --certificate p", "--optimal pushes"),
        ("solve microban --level 1-2 --optimal pushes --certificate p", "one level"),
        ("solve microban --level 5 --optimal pushes --certificate p --output p", "same file"),
        ("solve mine.xsb --optimal pushes --certificate mine.xsb --overwrite", "mine.xsb"),
        ("verify microban --level 5 lurd --certificate mine.xsb", "MOVES"),
        ("verify microban --level 5 --certificate mine.xsb", "mine.xsb is not a certificate"),
    ],
)
def test_a_wrong_use_is_named(cli, arguments, cause):
    Path("mine.xsb").write_text(level := "#####\n#@$.#\n#####\n")
    status, _, errors = cli("sokoban", *arguments.split())
    assert (status, cause in errors, Path("mine.xsb").read_text()) == (2, True, level)
