"""A tiny WordNet, in the format of wndb(5)."""

from engine.ruzzle.meanings import lookup

SYNSETS = {
    "noun": [
        ("disparagement", "000", "a slight"),
        ("goose", "000", "a bird"),
        ("goose", "001 ;u 00000012 n 0000", "an insult"),
        ("rating", "000", "a rank"),
        ("TEA", "000", "an agency"),
        ("tea", "000", "a [b]drink\x1b"),
        ("WA", "000", "a state"),
        ("IT", "000", "computing"),
        ("Ate", "001 @i 00000012 n 0000", "a goddess"),
        ("Sat", "000", "a day"),
        ("Frisbee", "000", "a disk"),
        ("hi", "000", "a greeting"),
        ("won", "000", "a coin"),
    ],
    "verb": [
        ("rat", "000", "desert"),
        ("rate", "000", "assign a rank"),
        ("be", "000", "exist"),
        ("eat", "000", "feed"),
        ("win", "000", "beat"),
    ],
    "adj": [("off", "000", "not on")],
    "adv": [],
}


def search_only(folder, monkeypatch):
    monkeypatch.setattr(lookup, "SYSTEM_FOLDERS", (str(folder),))
    for name in ("WNHOME", "WNSEARCHDIR"):
        monkeypatch.delenv(name, raising=False)


def write_wordnet(folder, newline="\n"):
    for part, synsets in SYNSETS.items():
        data, offsets = "  1 Terms  \n", {}
        for word, pointers, gloss in synsets:
            offsets.setdefault(word.lower(), []).append(f"{len(data):08}")
            data += f"{len(data):08} 00 {part[0]} 01 {word} 0 {pointers} | {gloss}  \n"
        index = [f"{word} {part[0]} {len(at)} 0 {len(at)} 0 {' '.join(at)}\n" for word, at in offsets.items()]
        (folder / f"data.{part}").write_text(data, newline=newline)
        (folder / f"index.{part}").write_text("".join(index), newline=newline)
    (folder / "noun.exc").write_text("geese goose\n", newline=newline)
    (folder / "verb.exc").write_text("ate eat\nwas be\nwon win\n", newline=newline)
    (folder / "adj.exc").write_text("offer off\noffer offer\n", newline=newline)
    (folder / "cntlist.rev").write_text("win%2:33:00:: 1 71\n", newline=newline)
