"""Reads a Hunspell dictionary: the stems of a `.dic` file, with the affixes of its `.aff` file.

No library does this: the bindings of Hunspell and Nuspell, and spylls, check a word but list none, and
`unmunch` lists forbidden words and fragments too. `benchmarks/ruzzle_hunspell.py` checks against `hunspell`.

Affixes that cannot be played, such as `l'`, are dropped before any form is made. Compounds have two parts,
and fill the room that other forms leave. None are made from COMPOUNDRULE, nor with CHECKCOMPOUNDPATTERN,
CHECKCOMPOUNDREP, COMPOUNDSYLLABLE, COMPOUNDROOT, FORCEUCASE or COMPLEXPREFIXES.
"""
