"""Longest common subsequences, with a column of the usual table in the bits of an integer."""

from collections import Counter
from collections.abc import Hashable, Sequence


def union_hits(
    summary: Sequence[Sequence[Hashable]], reference: Sequence[Sequence[Hashable]]
) -> int:
    """Summary-level ROUGE-L's hits.

    They are the reference's tokens on an LCS of their sentence with any sentence of the summary,
    each word counted no more often than the summary has it.
    """
    found: Counter[Hashable] = Counter()
    for sentence in reference:
        places: dict[Hashable, int] = {}
        for place, word in enumerate(sentence):
            places[word] = places.get(word, 0) | 1 << place
        union = 0
        for other in summary:
            union |= _on_lcs([places.get(word, 0) for word in other], len(sentence))
        found.update(word for place, word in enumerate(sentence) if union >> place & 1)
    return (found & Counter(word for sentence in summary for word in sentence)).total()


def _on_lcs(matches: list[int], length: int) -> int:
    """The reference's places on one LCS, as bits. `matches` has those of each summary token."""
    everywhere = flat = (1 << length) - 1
    # A clear bit of `flat` is a place at which the table's column grows.
    columns = []
    for match in matches:
        if taken := flat & match:
            flat = ((flat + taken) | (flat - taken)) & everywhere
        columns.append(flat)
    # Tracing back, a tie steps back in the reference, so go straight to a match or a growth.
    found, ahead = 0, everywhere
    for match, flat in zip(reversed(matches), reversed(columns), strict=True):
        if not (stops := (match | ~flat) & ahead):
            break
        stop = 1 << (stops.bit_length() - 1)
        found |= match & stop
        ahead = stop - 1 if match & stop else 2 * stop - 1
    return found
