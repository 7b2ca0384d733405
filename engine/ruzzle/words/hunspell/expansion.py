"""Lists the words that a dictionary accepts, within a word list's limits."""

from collections.abc import Iterator
from itertools import chain, filterfalse, islice

from engine.errors import LimitError
from engine.ruzzle.rules import MAX_WORD_LENGTH
from engine.ruzzle.words.formats.listfile import (
    MAX_AFFIX_BYTES,
    ListFile,
    Report,
    reported,
    unpacked,
    unreported,
)
from engine.ruzzle.words.hunspell.affix_file import NO_FLAGS, AffixFile, Flags, read_affix_file
from engine.ruzzle.words.hunspell.compounds import Compounds, makes_compounds
from engine.ruzzle.words.hunspell.inflector import Inflector
from engine.ruzzle.words.hunspell.playable import Playable
from engine.ruzzle.words.hunspell.stems import Stems, read_stems
from engine.storage.files import check_bytes

MAX_FORMS = 5_000_000
MAX_STEPS = 300_000_000  # affixes tried; it ends a dictionary whose rules make the same forms without end
_STRIDE = 200  # between the stems of a sample
_SAMPLED_STEMS = 2000  # for an estimate
_BATCH = 10_000


class Dictionary:
    """Read in two steps: its stems tell the language, which decides what can be played."""

    def __init__(self, name: str, data: bytes, affix_name: str, affix_data: bytes) -> None:
        affix_data = unpacked(affix_data, affix_name)
        check_bytes(len(affix_data), affix_name, MAX_AFFIX_BYTES)
        self._affixes = read_affix_file(affix_data, affix_name)
        self.stems = read_stems(unpacked(data, name), name, self._affixes)
        self.makes_compounds = makes_compounds(self._affixes)

    def estimated_words(self, language: str) -> int:
        return Expansion(self.stems, self._affixes, language, unreported).estimate()

    def expand(self, language: str, report: Report) -> ListFile:
        return Expansion(self.stems, self._affixes, language, report).run()


class ShortestWords:
    """Holds every word of up to `longest` letters. Lengths go whole, so the order of adding plays no part."""

    def __init__(self, most: int, longest: int) -> None:
        self.most, self.longest = most, longest
        self._by_length: list[dict[str, None]] = [{} for _ in range(longest + 1)]  # sets that keep order

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._by_length)

    def __len__(self) -> int:
        return sum(map(len, self._by_length))

    def __contains__(self, word: str) -> bool:
        return len(word) <= self.longest and word in self._by_length[len(word)]

    def add(self, words: list[str]) -> None:
        by_length, longest = self._by_length, self.longest
        for word in words:
            if len(word) <= longest:
                by_length[len(word)][word] = None
        while len(self) > self.most:
            by_length.pop()
            self.longest -= 1

    def discard(self, word: str) -> None:
        if len(word) <= self.longest:
            self._by_length[len(word)].pop(word, None)


class Expansion:
    def __init__(self, stems: Stems, affixes: AffixFile, language: str, report: Report) -> None:
        self._stems, self._affixes, self._report = stems, affixes, report
        self._playable = Playable(stems.words, affixes, language)
        self._steps = self._next_report = 0
        self._share_done = 0.0
        in_compounds = affixes.flag("ONLYINCOMPOUND")
        self._inflector = Inflector(
            affixes,
            lambda rule: in_compounds not in rule.continuation and self._playable.rule(rule),
            self._spend,
        )
        self._listed: dict[str, bool] = {}  # each stem that is forbidden or a word; True for a word
        self._forbidden: list[tuple[str, Flags]] = []

    def run(self) -> ListFile:
        forms = self._shortest_forms()
        forbidden = self._forbidden_forms()
        for form in forbidden:
            forms.discard(form)
        compound_notice = self._add_compounds(forms, forbidden)
        del self._inflector  # it refers back to us, which would keep our tables until a collection
        # Long stems stay in any case. Unplayable ones go along, so that the user is told how many, and why.
        others = (
            stem
            for stem, allowed in self._listed.items()
            if allowed and (len(stem) > forms.longest or self._playable.fault(stem))
        )
        entries = list(chain(forms, others))
        if self._affixes.input_conversion or self._affixes.output_conversion:
            written = (self._written(form, forms) for form in reported(entries, "respelling", self._report))
            entries = list(filter(None, written))
        notices = [
            *self._affixes.notices,
            *self._stems.notices,
            *self._notices(forms.longest),
            *compound_notice,
        ]
        return ListFile(entries, notices=notices, capitals_mark_names=self._playable.capitals_mark_names)

    def estimate(self) -> int:
        """About how many words there are, compounds apart, from a sample of the stems."""
        stride = 1 + len(self._stems.words) // _SAMPLED_STEMS
        return stride * len(self._collect(ShortestWords(MAX_FORMS // stride, MAX_WORD_LENGTH), stride))

    def _shortest_forms(self) -> ShortestWords:
        """A sample tells which lengths are surely too many, so that no time goes into making them."""
        room = MAX_FORMS - len(self._stems.words)
        sample = self._collect(ShortestWords(2 * MAX_FORMS // _STRIDE, MAX_WORD_LENGTH), _STRIDE)
        too_long = min(sample.longest + 1, MAX_WORD_LENGTH)
        forms = self._collect(ShortestWords(room, too_long))
        if forms.longest == too_long < MAX_WORD_LENGTH:  # the sample misled
            del forms
            return self._collect(ShortestWords(room, MAX_WORD_LENGTH))
        return forms

    def _collect(self, forms: ShortestWords, stride: int = 1) -> ShortestWords:
        self._listed, self._forbidden = {}, []
        self._inflector.longest = forms.longest
        playable = filterfalse(self._playable.fault, self._allowed_forms(stride))
        while batch := list(islice(playable, _BATCH)):
            forms.add(batch)
            self._inflector.longest = forms.longest
        return forms

    def _allowed_forms(self, stride: int) -> Iterator[str]:
        """It sets the forbidden stems aside as it goes."""
        file, stems = self._affixes, self._stems
        forbidding = {file.flag("FORBIDDENWORD"), file.flag("WARN") if "FORBIDWARN" in file.options else ""}
        in_compounds, needs_affix, keeps_case = map(file.flag, ("ONLYINCOMPOUND", "NEEDAFFIX", "KEEPCASE"))
        for index in range(0, len(stems.words), stride):
            stem, flags = stems.words[index], file.flags.many(stems.flag_fields[index]) or NO_FLAGS
            self._share_done = index / stride / len(stems.words)
            self._spend(1)
            if not forbidding.isdisjoint(flags):
                self._listed.setdefault(stem, False)  # of homonyms, Hunspell heeds the first
                self._forbidden.append((stem, flags))
            elif in_compounds not in flags and not (keeps_case in flags and _is_symbol(stem)):
                if needs_affix not in flags and self._listed.setdefault(stem, True):
                    yield stem
                if flags and self._playable.stem(stem):
                    yield from self._inflector.affixed(stem, flags)

    def _forbidden_forms(self) -> set[str]:
        """A forbidden stem's affixed forms are forbidden too, unless they have a line of their own."""
        return {
            form
            for stem, flags in self._forbidden
            for form in chain([stem], self._inflector.affixed(stem, flags))
            if not self._listed.get(form)
        }

    def _add_compounds(self, forms: ShortestWords, forbidden: set[str]) -> list[str]:
        """They get the room that the other forms leave. It returns the notice on them, if there is one."""
        if not makes_compounds(self._affixes):
            listed = (
                "Compounds count only if the dictionary lists them; Hunspell would also join words freely."
            )
            return [listed] if self._affixes.compounds else []
        compounds = Compounds(self._stems, self._affixes, self._playable, forbidden, self._spend)
        words, longest = compounds.shortest(forms.most - len(forms), forms.longest)
        forms.add(words)
        limit = f" and up to {longest} letters" if longest < MAX_WORD_LENGTH else ""
        return [f"Compounds of two parts{limit} count, as Hunspell joins them, even if nobody uses them."]

    def _written(self, form: str, forms: ShortestWords) -> str | None:
        """The form as people write it, or None if ICONV turns that into something that is no word."""
        for written in (self._affixes.output_conversion(form), form):
            held = self._affixes.input_conversion(written)
            if held == form or held in forms:
                return written
        return None

    def _notices(self, longest: int) -> Iterator[str]:
        if longest < MAX_WORD_LENGTH:
            yield (
                f"This dictionary makes more than the limit of {MAX_FORMS:,} words, "
                f"so forms of more than {longest} letters are left out, but for the stems themselves."
            )

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise LimitError(
                f"{self._affixes.name}: its rules take more than the limit of {MAX_STEPS:,} steps"
            )
        if self._steps >= self._next_report:
            self._next_report = self._steps + 5 * _BATCH
            self._report("adding affixes", self._share_done)


def _is_symbol(stem: str) -> bool:
    """Of a KEEPCASE stem: Hz is no German noun. Straße has the flag only for the sake of its ß."""
    return stem != stem.lower() and "ß" not in stem
