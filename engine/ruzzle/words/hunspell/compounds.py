"""Joins two parts into the compounds that Hunspell accepts, for a dictionary that leaves words to them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from engine.ruzzle.words.hunspell.affix_file import AffixFile, Rule
from engine.ruzzle.words.hunspell.inflector import Inflector
from engine.ruzzle.words.hunspell.playable import Playable
from engine.ruzzle.words.hunspell.stems import Dictionary

_FIRST, _LAST = ("COMPOUNDFLAG", "COMPOUNDBEGIN"), ("COMPOUNDFLAG", "COMPOUNDEND")
# Each refuses or respells some compounds in a way that is not followed here.
_NOT_FOLLOWED = {
    *("CHECKCOMPOUNDPATTERN", "CHECKCOMPOUNDREP", "COMPOUNDSYLLABLE", "COMPOUNDROOT"),
    *("FORCEUCASE", "COMPLEXPREFIXES"),
}
_USUAL_SHORTEST = 3

Parts = dict[str, list[str]]  # each with the stems that it is a form of


def makes_compounds(file: AffixFile) -> bool:
    joins = all(any(map(file.flag, keywords)) for keywords in (_FIRST, _LAST))
    return joins and file.options.get("COMPOUNDWORDMAX") != "1" and _NOT_FOLLOWED.isdisjoint(file.options)


class Compounds:
    def __init__(
        self, dictionary: Dictionary, playable: Playable, forbidden: set[str], spend: Callable[[int], None]
    ) -> None:
        """No compound is one of the `forbidden` forms, or has one as a part."""
        self._dictionary, self._file, self._playable, self._spend = (
            dictionary,
            dictionary.affixes,
            playable,
            spend,
        )
        # Hunspell refuses to join two words that the dictionary lists with a space between them.
        self._forbidden = forbidden | {s.replace(" ", "") for s in dictionary.stems if s.count(" ") == 1}
        least = self._file.options.get("COMPOUNDMIN", "")
        self._shortest = max(int(least[:9]), 1) if least.isdecimal() else _USUAL_SHORTEST

    def shortest(self, room: int, longest: int) -> tuple[list[str], int]:
        """Those that fit, a whole length at a time, and the length up to which none is left out."""
        firsts, lasts = (self._parts(longest - self._shortest, last=last) for last in (False, True))
        words: list[str] = []
        for length in range(1, longest + 1):
            pairs = [
                (parts, lasts[length - size]) for size, parts in firsts.items() if length - size in lasts
            ]
            if len(words) + sum(len(left) * len(right) for left, right in pairs) > room:
                return words, length - 1
            words += dict.fromkeys(word for left, right in pairs for word in self._joined(left, right))
        return words, longest

    def _joined(self, firsts: Parts, lasts: Parts) -> Iterator[str]:
        no_double, no_triple = (f"CHECKCOMPOUND{each}" in self._file.options for each in ("DUP", "TRIPLE"))
        for first, stems in firsts.items():
            self._spend(len(lasts))
            for last in lasts:
                if not (
                    (word := first + last) in self._forbidden
                    or (no_double and any(stem in stems for stem in lasts[last]))
                    or (no_triple and 3 * last[0] in first[-2:] + last[:2])
                ):
                    yield word

    def _parts(self, longest: int, *, last: bool) -> dict[int, Parts]:
        """By length. A last part may not begin with a capital, so `fault` sees it after a letter."""
        by_length = defaultdict[int, Parts](dict)
        for part, stem in self._forms(longest, last=last):
            fits = self._shortest <= len(part) <= longest and part not in self._forbidden
            if fits and not self._playable.fault(part[0].lower() * last + part):
                by_length[len(part)].setdefault(part, []).append(stem)
        return dict(by_length)

    def _forms(self, longest: int, *, last: bool) -> Iterator[tuple[str, str]]:
        """A part has its place's flag from its stem, or else from its affixes."""
        file, marks = self._file, set(map(self._file.flag, _LAST if last else _FIRST))
        allowed = self._rules_for_parts(last=last)
        of_marked = Inflector(allowed, self._playable.rule, self._spend)
        marking = Inflector(allowed, lambda rule: not marks.isdisjoint(rule.continuation), self._spend)
        of_marked.longest = marking.longest = longest
        barring = set(map(file.flag, ("FORBIDDENWORD", "COMPOUNDFORBIDFLAG")))
        needs_affix = file.flag("NEEDAFFIX")
        for stem, flags in self._dictionary.flagged_stems():
            if flags and barring.isdisjoint(flags):
                marked = not marks.isdisjoint(flags)
                if marked and needs_affix not in flags:
                    yield stem, stem
                yield from ((form, stem) for form in (of_marked if marked else marking).affixed(stem, flags))

    def _rules_for_parts(self, *, last: bool) -> AffixFile:
        """An affix at the joint needs a permit. A part gets one suffix at most."""
        file = self._file
        permit, forbid, inner = map(file.flag, ("COMPOUNDPERMITFLAG", "COMPOUNDFORBIDFLAG", "ONLYINCOMPOUND"))
        classes = {rule.flag for rule in file.suffixes}

        barred = {forbid}
        if not last and file.flag("COMPOUNDFLAG"):  # Hunspell then refuses an affix meant for a later part
            barred |= {file.flag("COMPOUNDMIDDLE"), file.flag("COMPOUNDEND")}

        def kept(rules: list[Rule], *, at_joint: bool, barring: set[str]) -> list[Rule]:
            return [
                replace(rule, continuation=rule.continuation - classes)
                for rule in rules
                if barring.isdisjoint(rule.continuation) and (not at_joint or permit in rule.continuation)
            ]

        return replace(
            file,
            prefixes=kept(file.prefixes, at_joint=last, barring=barred),
            suffixes=kept(file.suffixes, at_joint=not last, barring=barred | {inner} if last else barred),
        )
