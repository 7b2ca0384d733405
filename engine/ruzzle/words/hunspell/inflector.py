"""Makes the forms of a stem: with up to two suffixes and a prefix, as Hunspell strips them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from operator import attrgetter

from engine.ruzzle.words.hunspell.affix_file import NO_FLAGS, AffixFile, Condition, Flags, Rule

_REMEMBERED_FLAG_SETS = 8192
_GROWTH = attrgetter("least_growth")


@dataclass(slots=True, eq=False)
class Affix:
    """A rule, with what its continuation flags mean worked out."""

    flag: str
    cross_product: bool
    cut: int  # letters stripped
    add: str
    conditions: tuple[Condition, ...]  # all must hold
    needs_affix: bool
    circumfix: bool
    next_suffixes: Flags
    next_prefixes: Flags
    least_growth: int  # of a word, by this affix and any second suffix


@dataclass(slots=True)
class _Node:
    """What is known after reading some letters from a word's edge."""

    depth: int
    fitting: list[Affix]  # by least growth
    undecided: list[Affix]
    children: dict[str, "_Node"] = field(default_factory=dict)


class AffixClass:
    """A decision tree over a word's last or first letters, grown as words need it."""

    def __init__(self, affixes: Sequence[Affix], at_end: bool, spend: Callable[[int], None]) -> None:
        """`spend` hears how many affixes each new node has looked at."""
        self.at_end, self._spend = at_end, spend
        self.least_growth = min(affix.least_growth for affix in affixes)
        self._root = _node(0, [], affixes)

    def fitting(self, word: str) -> list[Affix]:
        """Those that make the shortest words come first."""
        node = self._root
        if node.undecided:
            for letter in reversed(word) if self.at_end else word:
                node = node.children.get(letter) or self._grow(node, letter)
                if not node.undecided:
                    break
        return node.fitting

    def _grow(self, node: _Node, letter: str) -> _Node:
        at = node.depth
        self._spend(len(node.fitting) + len(node.undecided))
        possible = [
            affix
            for affix in node.undecided
            if all((letter in each[at][0]) == each[at][1] for each in affix.conditions if at < len(each))
        ]
        child = node.children[letter] = _node(at + 1, node.fitting, possible)
        return child


def _node(depth: int, fitting: list[Affix], possible: Sequence[Affix]) -> _Node:
    decided: list[Affix] = []
    undecided: list[Affix] = []
    for affix in possible:
        (undecided if max(map(len, affix.conditions)) > depth else decided).append(affix)
    if decided:
        fitting = sorted(fitting + decided, key=_GROWTH)
    return _Node(depth, fitting, undecided)


class Inflector:
    def __init__(self, file: AffixFile, wanted: Callable[[Rule], bool], spend: Callable[[int], None]) -> None:
        """It uses only the `wanted` rules, and tells `spend` how many it tries."""
        self.longest = 0  # longer forms are not made; the caller may lower it at any time
        self._file, self._spend = file, spend
        prefix_rules, suffix_rules = (list(filter(wanted, rules)) for rules in (file.prefixes, file.suffixes))
        self._prefix_flags = frozenset(rule.flag for rule in prefix_rules)
        self._suffix_flags = frozenset(rule.flag for rule in suffix_rules)
        prefixes, suffixes = self._affixes(prefix_rules, False), self._affixes(suffix_rules, True)
        _allow_for_second_suffixes(suffixes)
        self._prefixes, self._suffixes = self._classes(prefixes, False), self._classes(suffixes, True)
        # A prefix that strips more than it adds makes room for a longer suffix.
        self._slack = -min([0, *(affix.least_growth for group in prefixes.values() for affix in group)])
        self._suffixes_of_prefixes = {
            flag: NO_FLAGS.union(*(affix.next_suffixes for affix in group))
            for flag, group in prefixes.items()
        }

    def affixed(self, stem: str, flags: Flags) -> Iterator[str]:
        """The same form may come more than once."""
        if self._file.backwards:
            return (form[::-1] for form in self._affixed(stem[::-1], flags))
        return self._affixed(stem, flags)

    def _affixed(self, stem: str, flags: Flags) -> Iterator[str]:
        prefixes = flags & self._prefix_flags
        for prefix, form in self._attach(self._prefixes(prefixes), stem, 0):
            if not (prefix.needs_affix or prefix.circumfix):
                yield form
        # A prefix's continuation can allow a suffix that the stem does not.
        through_prefix = NO_FLAGS.union(*map(self._suffixes_of_prefixes.__getitem__, prefixes))
        for first, form in self._attach(self._suffixes(flags | through_prefix), stem, self._slack):
            own = first.flag in flags
            if own and not (first.needs_affix or first.circumfix):
                yield form
            if first.cross_product and (prefixes or first.next_prefixes):
                yield from self._prefixed(form, prefixes | first.next_prefixes, first, first, own)
            if first.next_suffixes:
                yield from self._twofold(form, prefixes, first, own)

    def _twofold(self, word: str, prefixes: Flags, first: Affix, own: bool) -> Iterator[str]:
        prefixes = prefixes | first.next_prefixes if first.cross_product else NO_FLAGS
        for second, form in self._attach(self._suffixes(first.next_suffixes), word, self._slack):
            if own and not (second.needs_affix or second.circumfix or first.circumfix):
                yield form
            if second.cross_product and (prefixes or second.next_prefixes):
                yield from self._prefixed(form, prefixes | second.next_prefixes, first, second, own)

    def _prefixed(self, word: str, prefixes: Flags, first: Affix, last: Affix, own: bool) -> list[str]:
        """The cross products of a word that has the suffixes `first` and `last`, which may be the same."""
        circumfix = first.circumfix or last.circumfix
        incomplete = first.needs_affix and last.needs_affix
        return [
            form
            for prefix, form in self._attach(self._prefixes(prefixes), word, 0)
            if prefix.cross_product
            and prefix.circumfix == circumfix
            and not (incomplete and prefix.needs_affix)
            and (own or first.flag in prefix.next_suffixes)
        ]

    def _attach(self, classes: list[AffixClass], word: str, slack: int) -> list[tuple[Affix, str]]:
        length = len(word)
        room = self.longest + slack - length
        forms = []
        tried = 1
        for group in classes:
            if group.least_growth > room:
                break
            tried += 1
            for affix in group.fitting(word):
                if affix.least_growth > room:
                    break
                if group.at_end:
                    forms.append((affix, word[: length - affix.cut] + affix.add))
                else:
                    forms.append((affix, affix.add + word[affix.cut :]))
        self._spend(tried + len(forms))
        return forms

    def _affixes(self, rules: list[Rule], at_end: bool) -> dict[str, list[Affix]]:
        needs_affix, circumfix = self._file.flag("NEEDAFFIX"), self._file.flag("CIRCUMFIX")
        one_more = () if "FULLSTRIP" in self._file.options else (("", False),)  # a letter must be left
        among = cache(frozenset.intersection)  # so that rules share their sets
        by_flag = defaultdict(list)
        for rule in rules:
            stripped = tuple((letter, True) for letter in (rule.strip[::-1] if at_end else rule.strip))
            affix = Affix(
                flag=rule.flag,
                cross_product=rule.cross_product,
                cut=len(rule.strip),
                add=rule.add,
                conditions=(rule.condition, stripped and stripped + one_more),
                needs_affix=needs_affix in rule.continuation,
                circumfix=circumfix in rule.continuation,
                next_suffixes=among(rule.continuation, self._suffix_flags),
                next_prefixes=among(rule.continuation, self._prefix_flags),
                least_growth=len(rule.add) - len(rule.strip),
            )
            by_flag[rule.flag].append(affix)
        return by_flag

    def _classes(self, by_flag: dict[str, list[Affix]], at_end: bool) -> Callable[[Flags], list[AffixClass]]:
        """By least growth. Ties go by flag, so that every run makes the forms in one order."""
        classes = {flag: AffixClass(group, at_end, self._spend) for flag, group in by_flag.items()}
        return lru_cache(_REMEMBERED_FLAG_SETS)(
            lambda flags: sorted((classes[flag] for flag in sorted(flags) if flag in classes), key=_GROWTH)
        )


def _allow_for_second_suffixes(suffixes: dict[str, list[Affix]]) -> None:
    """A second suffix can shorten a word again."""
    least = {flag: min(affix.least_growth for affix in group) for flag, group in suffixes.items()}
    shrinking = cache(lambda flags: min([0, *(least[flag] for flag in flags)]))
    for group in suffixes.values():
        for affix in group:
            affix.least_growth += shrinking(affix.next_suffixes)
