"""How large an input may be. docs/input.md states these to users."""

from cosum import InputError

MB = 1_000_000
REVIEW_BYTES = 5 * MB
JSON_DEPTH = 100
# Past this many different keys, records keep only those with a known name.
RECORD_FIELDS = 200
SHEET_CELLS = 50_000_000
# Reviews pack about fourfold, so only a file that is made to explode is past both of these.
UNPACKED_BYTES = 250 * MB
UNPACKED_RATIO = 50

# Files are parsed a block at a time, and only the used columns of each block are kept.
BLOCK_BYTES = 4 * MB


def check_unpacked(unpacked: int, packed: int, advice: str) -> None:
    if unpacked > max(UNPACKED_BYTES, UNPACKED_RATIO * packed):
        raise InputError(
            f"It unpacks to more than {UNPACKED_BYTES // MB} MB and more than {UNPACKED_RATIO} "
            f"times its size, which is the limit. If it really holds reviews, {advice}."
        )
