"""Lists the words that a dictionary accepts, within a word list's limits."""

from collections.abc import Iterator
from itertools import chain, filterfalse, islice

from engine.errors import LimitError
from engine.ruzzle.rules import MAX_WORD_LENGTH
from engine.ruzzle.words.formats.listfile import ListFile, Report, reported
from engine.ruzzle.words.hunspell.affix_file import Flags
from engine.ruzzle.words.hunspell.compounds import Compounds, makes_compounds
from engine.ruzzle.words.hunspell.inflector import Inflector
from engine.ruzzle.words.hunspell.playable import Playable
from engine.ruzzle.words.hunspell.stems import Dictionary

MAX_FORMS = 5_000_000
MAX_STEPS = 300_000_000  # affixes tried; it ends a dictionary whose rules make the same forms without end
_STRIDE = 200  # between the stems of a sample
_SAMPLED_STEMS = 2000  # for an estimate
_BATCH = 10_000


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
    def __init__(self, dictionary: Dictionary, language: str, report: Report) -> None:
        self._dictionary, self._report = dictionary, report
        self._stem_count, affixes = len(dictionary.stems), dictionary.affixes
        self._affixes, self._playable = affixes, Playable(dictionary.stems, affixes, language)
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
        notices = list(self._dictionary.notices)
        if forms.longest < MAX_WORD_LENGTH:
            notices.append(
                f"This dictionary makes more than the limit of {MAX_FORMS:,} words, "
                f"so forms of more than {forms.longest} letters are left out, but for the stems themselves."
            )
        if makes_compounds(self._affixes):
            notices.append(self._add_compounds(forms, forbidden))
        elif self._affixes.options.keys() & {"COMPOUNDFLAG", "COMPOUNDBEGIN", "COMPOUNDRULE"}:
            notices.append(
                "Compounds count only if the dictionary lists them; Hunspell would also join words freely."
            )
        del self._inflector  # it refers back to us, which would keep our tables until a collection
        # Long stems stay in any case. Unplayable ones go along, so that the user is told how many, and why.
        others = (
            stem
            for stem, allowed in self._listed.items()
            if allowed and (len(stem) > forms.longest or self._playable.fault(stem))
        )
        entries = list(chain(forms, others))
        if self._affixes.input_conversion.table or self._affixes.output_conversion.table:
            written = (self._written(form, forms) for form in reported(entries, "respelling", self._report))
            entries = list(filter(None, written))
        return ListFile(entries, notices=notices, capitals_mark_names=self._playable.capitals_mark_names)

    def estimate(self) -> int:
        """About how many words there are, compounds apart, from a sample of the stems."""
        stride = 1 + self._stem_count // _SAMPLED_STEMS
        return stride * len(self._collect(ShortestWords(MAX_FORMS // stride, MAX_WORD_LENGTH), stride))

    def _shortest_forms(self) -> ShortestWords:
        """A sample tells which lengths are surely too many, so that no time goes into making them."""
        room = MAX_FORMS - self._stem_count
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
        file = self._affixes
        forbidding = {file.flag("FORBIDDENWORD"), file.flag("WARN") if "FORBIDWARN" in file.options else ""}
        in_compounds, needs_affix, keeps_case = map(file.flag, ("ONLYINCOMPOUND", "NEEDAFFIX", "KEEPCASE"))
        for done, (stem, flags) in enumerate(self._dictionary.flagged_stems(stride)):
            self._share_done = done / self._stem_count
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

    def _add_compounds(self, forms: ShortestWords, forbidden: set[str]) -> str:
        """They get the room that the other forms leave. It returns the notice on them."""
        compounds = Compounds(self._dictionary, self._playable, forbidden, self._spend)
        words, longest = compounds.shortest(forms.most - len(forms), forms.longest)
        forms.add(words)
        limit = f" and up to {longest} letters" if longest < MAX_WORD_LENGTH else ""
        return f"Compounds of two parts{limit} count, as Hunspell joins them, even if nobody uses them."

    def _written(self, form: str, forms: ShortestWords) -> str | None:
        """The form as people write it, or None if ICONV turns that into something that is no word."""
        for written in (self._affixes.output_conversion(form), form):
            held = self._affixes.input_conversion(written)
            if held == form or held in forms:
                return written
        return None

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
