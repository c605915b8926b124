"""Tell nouns by their neighbours, with no tagger."""

import numpy as np

from cosum import Floats, Ints, Mask, Passages
from cosum_plugins.shared.text.opinions import opinions_of
from cosum_plugins.shared.text.words import words_of


def noun_cues(passages: Passages, start: Ints, end: Ints) -> Floats:
    """For each range of tokens: 1 where it stands as a noun would, -1 where none would, else 0."""
    words, tokens = words_of(passages), passages.tokens
    ids, owner = np.append(tokens.ids, -1), np.append(tokens.owner, -1)

    def at(place: Ints, mask: Mask) -> Mask:
        found: Mask = np.append(mask, False)[ids[place]] & (owner[place] == owner[start])
        return found

    is_opinion = opinions_of(passages).word_score != 0
    functional = words.listed("stopwords", "negators", "intensifiers", "copulas")
    is_plain_content = tokens.is_word & ~functional & ~is_opinion
    determiners = words.listed("determiners")
    # "This works" is as common as "this battery", so a demonstrative says nothing.
    introduces = (determiners & ~words.listed("demonstratives")) | is_opinion
    heads_phrase = at(start - 1, introduces) & ~at(end, is_plain_content)
    is_subject = at(end, words.listed("copulas"))
    follows = words.listed("copulas", "negators", "intensifiers", "pronouns", "irrealis")
    is_predicate = at(start - 1, follows & ~determiners)
    return np.where(heads_phrase | is_subject, 1.0, -1.0 * is_predicate)
