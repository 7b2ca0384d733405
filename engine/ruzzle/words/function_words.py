"""The small words of English grammar. WordNet leaves them out, and their endings are no inflections."""

from collections import defaultdict

# For each part of speech, words and what they mean. The glosses are model-written.
_GLOSSES = {
    "article": "a an: one, or any | the: marks what is already known, or the only one",
    "pronoun": """
        i me: the speaker | we us: the speaker and others | you: whoever is spoken to
        | thou thee ye: you (old) | he him: that man or boy | she her: that woman or girl
        | it: that thing, animal or matter | they them: those people or things; that person
        | mine: what belongs to me | ours: what belongs to us | yours: what belongs to you
        | thine: yours (old) | hers: what belongs to her | theirs: what belongs to them
        | myself ourselves yourself yourselves thyself himself herself itself oneself themselves:
            the same as the subject; in person
        | who whom: which person; the person that | whoever whomever: any person who
        | what: which thing; the thing that | which: what one of several; the one that
        | this: the one here | these: the ones here | that: the one there; which | those: the ones there
        | something: some thing, not named | anything: any thing at all | everything: all things
        | anyone anybody: any person | everyone everybody: every person | others: the other ones
    """,
    "determiner": """
        my: belonging to me | our: belonging to us | your: belonging to you | thy: your (old)
        | his: belonging to him | her: belonging to her | its: belonging to it | their: belonging to them
        | whose: belonging to whom or which
    """,
    "preposition": """
        about: on the subject of | above over: higher than; more than | across: from side to side of
        | after: later than | against: opposed to; touching | along: following the length of
        | amid amidst among amongst: in the middle of | around: on every side of | as: in the role of
        | at: in the place or time of | before: earlier than; in front of | behind: at the back of
        | below beneath under: lower than; less than | beside: next to | between: in the space that parts
        | beyond: on the far side of | by: near; through the means of | despite: in spite of
        | during: in the time of | except: other than | for: meant to reach or serve; because of
        | from: starting at | in within: inside | into: to the inside of | like: similar to
        | of: belonging to; made from | off: away from | on upon: resting against the top or side of
        | onto: to a place on | per: for each | since: from the time of | through: from end to end of
        | to unto toward towards: in the direction of | until till: up to the time of | versus: against
        | via: by way of | with: accompanied by; using | without: not having
    """,
    "conjunction": """
        and: also; together with | or: joins alternatives | nor: and not | but: on the other hand; except
        | as: in the way, or at the time, that | because since: for the reason that | so: therefore
        | if: on condition that | unless: except if | whether: if it is or is not so | lest: for fear that
        | although though albeit: in spite of the fact that | whereas: while on the contrary
        | while whilst: during the time that | than: brings in the second part of a comparison
    """,
    "adverb": """
        how: in what way | when: at what time; at the time that | whenever: at any time that
        | where: in what place; in the place that | why: for what reason | whereby: by which
        | else: besides; otherwise | thus: in this way
    """,
    "verb": """
        am is are was were: a form of "be" | has: a form of "have" | does: a form of "do"
        | can: is able or allowed to | could: was, or would be, able to | cannot: can not
        | may might: is allowed to; perhaps will | must: has to | will shall: marks the future
        | would: marks what is imagined, or was to come | should ought: has a duty, or is likely, to
    """,
    "interjection": "oh ah: a cry of surprise or feeling | ha: a cry of triumph or laughter",
}


def _by_word() -> dict[str, list[tuple[str, str]]]:
    words = defaultdict(list)
    for part, text in _GLOSSES.items():
        for entry in text.split("|"):
            heads, _, gloss = entry.partition(":")
            for word in heads.split():
                words[word].append((part, gloss.strip()))
    return dict(words)


FUNCTION_WORDS = _by_word()  # each one's parts of speech, with a gloss
