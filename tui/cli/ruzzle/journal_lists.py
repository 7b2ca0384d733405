"""Finds the word list of a proof's journal, which holds only the list's fingerprint."""

import shlex
from dataclasses import replace
from pathlib import Path

from engine.ruzzle import BUNDLED_LISTS, BoardProblem, JournalError, Lexicon, family_friendly, load_lexicon
from engine.ruzzle.proof.journal import own_path
from engine.ruzzle.proof.journal_format import wanted_list
from engine.ruzzle.proof.parts import Part
from engine.ruzzle.words.choice import ListChoice, find_choice
from tui.cli.output import complain
from tui.cli.ruzzle.display import list_arguments, load_with_progress
from tui.cli.ruzzle.stored import app_store


def other_list(journal: Path, lexicon: Lexicon, *, named: bool) -> ListChoice | None:
    """The journal's list, if it can be found and is not this one. It never overrules a `named` list."""
    if not (wanted := wanted_list(journal)):
        return None
    fits, letters = wanted
    if fits(lexicon):
        return None
    with app_store() as store:
        found = find_choice(fits, letters, store, load_with_progress)
    if not found:
        return None
    options = shlex.join(list_arguments(found))
    if not named:
        complain(f"{journal} is of a proof with {options}, so that list is used")
        return found
    if fits(family_friendly(lexicon)):  # a check applies the filter itself
        return None
    raise JournalError(f"{journal} is the journal of a proof with another word list: give {options}")


def tell_of_other_proofs(problem: BoardProblem, choice: ListChoice, part: Part | None) -> None:
    """Before a proof begins anew, of one that is saved for the same question with the other bundled list."""
    if choice.source not in BUNDLED_LISTS or choice.my_words or own_path(problem, part).exists():
        return
    if not any(own_path(problem).parent.glob("*.journal")):
        return
    for name in set(BUNDLED_LISTS) - {choice.source}:
        lexicon = load_lexicon(name, language=choice.language)
        twin = replace(problem, lexicon=family_friendly(lexicon) if choice.family else lexicon)
        if own_path(twin, part).exists():
            options = shlex.join(list_arguments(replace(choice, source=name)))
            complain(
                f"this proof is new for {choice.source}. To resume the one saved for {name}, give {options}"
            )
