import json
from pathlib import Path

import pytest

from engine.ruzzle import WordListError, load_lexicon
from engine.ruzzle.words.formats.listfile import read_entries

CASES = Path(__file__).parent / "cases"
WORDS = ["tea", "eat", "sea", "set"]


def entries(text):
    return [entry.lower() for entry in read_entries(text.encode(), "list").entries]


@pytest.mark.parametrize(
    ("file", "board", "words", "notice"),
    [
        ("spelling-column.txt", "ca/fe", "ace cafe face", "1 line"),
        ("word-marks.txt", "te/as", "ate eat eta sae taes tea", "mark on 3 words"),
        ("csv-tag-column.csv", "te/as", "eat sea set tea", "column “word”"),
        ("json-wrapped.json", "te/as", "eat sea set tea", ""),
        ("cedilla-folded.txt", "aç/oa", "aço coa oca", "Ç is read as C"),
        ("dotless-i.txt", "KIR/SİŞ", "kir kır kış sır şık", "Turkish"),
        ("latin2-polish.txt", "żal/łzs", "las łza żal", "Polish"),
    ],
)
def test_lists_from_the_field(cli, file, board, words, notice):
    _, output, message = cli("ruzzle", "words", board, "--dict", CASES / file, "--json")
    assert {word["word"] for word in json.loads(output)["words"]} == set(words.split())
    assert notice in message


@pytest.mark.parametrize(
    "text",
    [
        "TEA$\nEAT*\n+SEA\nSET#+",
        "TEA# a drink\nEAT to dine\nSEA+ an ocean\nSET to put",
        "- tea\n- eat\n- sea\n- set",
        "id;tag;Word\n1;at;tea\n2;as;eat\n3;to;sea\n4;of;set",
        "My words\n\nlemma\tword\nte\ttea\nea\teat\nse\tsea\nst\tset",
        'meaning,word\n"a drink,\nhot",tea\ndine,eat\n,sea\nput,"set"',
        "Main,Other\nword,tag\ntea,at\neat,as\nsea,to\nset,of",
        f"```json\n{json.dumps(WORDS)}\n```",
        "entry,pos\ntea,noun\neat,verb\nsea,adj\nset,adv",
        "tea,at\neat,as\nsea,at\nset,as",
        "noun\ttea\nverb\teat\nnoun\tsea\nverb\tset",
        "tea, eat\nsea, set",
        json.dumps(WORDS, indent=2),
        json.dumps({"name": "mine", "tags": ["easy"], "words": WORDS}, indent=1),
        json.dumps({"language": "en", "data": {"valid": WORDS}}),
        json.dumps(dict.fromkeys(WORDS, 1)),
        json.dumps(dict.fromkeys(WORDS, "a thing")),
        json.dumps({word: ["noun"] for word in WORDS}),
        json.dumps({"3": WORDS[:2], "4": WORDS[2:]}),
        json.dumps([{"tag": "at", "word": word} for word in WORDS]),
        json.dumps([[word, "noun"] for word in WORDS]),
        "\n".join(json.dumps({"word": word, "count": 1}) for word in WORDS),
        f"export const words = {WORDS};",
        '["tea", "eat",\n "sea", "set",]',
    ],
)
def test_only_the_words_are_taken(text):
    assert entries(text) == WORDS


@pytest.mark.parametrize(
    ("line", "entry"),
    [("cafe café", "cafe"), ("apriori a priori", "apriori"), ("ice cream", "ice cream"), ("so so", "so so")],
)
def test_a_rare_spelling_after_a_word_is_no_phrase(line, entry):
    assert entries("tea\n" * 40 + line)[-1] == entry


@pytest.mark.parametrize("text", ["word,work,worm\nwort,yak,zoo", "sun,form,cat\ncount,word,zoo\nup,to,it"])
def test_words_that_could_name_columns_make_no_table(text):
    assert set(text.replace("\n", ",").split(",")[3:]) <= set(entries(text))


def test_damaged_json_is_refused_with_the_place():
    with pytest.raises(WordListError, match=r"list: damaged JSON near .*eat"):
        entries('{"words": ["tea", "eat')


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    ("language", "encoding", "words"),
    [
        ("pl", "cp1250", "źle kąt śnieg żal łza mąka świat coś ząb książka"),
        ("pl", "iso-8859-2", "źle kąt śnieg żal łza mąka świat coś ząb książka"),
        ("ru", "iso-8859-5", "слово вода лист ёж"),
        ("tr", "iso-8859-9", "kır şık çiğ göz"),
        ("ru", "koi8-r", "слово вода лист ёж"),
        ("ru", "cp1251", "слово вода лист ёж"),
        ("el", "iso-8859-7", "νερό σπίτι ήλιος"),
        ("sv", "latin-1", "stöd på där"),
        ("da", "latin-1", "øl æble på"),
    ],
)
def test_old_encodings_give_the_same_list(tmp_path, language, encoding, words, named):
    path = tmp_path / "list.txt"
    path.write_text(words.replace(" ", "\n"), encoding=encoding)
    lexicon = load_lexicon(path, language=language if named else None)
    assert (lexicon.language, len(lexicon)) == (language, len(words.split()))
    assert all(word in lexicon for word in words.split())
