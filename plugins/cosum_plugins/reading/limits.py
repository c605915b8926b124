"""How large an input may be. docs/input.md states these to users."""

from cosum import InputError

MB = 1_000_000
REVIEW_BYTES = 5 * MB
NESTING = 100
# Past this many different keys, records keep only those with a known name.
RECORD_FIELDS = 200
# What a Parquet row or a sheet's cell takes in memory, even if it is empty.
CELL_BYTES = 50
# Reviews pack about fourfold, so only a file that is made to explode is past both of these.
UNPACKED_BYTES = 250 * MB
UNPACKED_RATIO = 50

# Files are parsed a block at a time, and only the used columns of each block are kept.
BLOCK_BYTES = 4 * MB


def explodes(unpacked: int, packed: int) -> bool:
    return unpacked > max(UNPACKED_BYTES, UNPACKED_RATIO * packed)


def check_unpacked(unpacked: int, packed: int, advice: str) -> None:
    if explodes(unpacked, packed):
        raise InputError(
            f"It unpacks to more than {UNPACKED_BYTES // MB} MB and more than {UNPACKED_RATIO} "
            f"times its size, which is the limit. If it really holds reviews, {advice}."
        )


def too_deep() -> InputError:
    return InputError(f"It is nested more than {NESTING} deep, which is the limit.")
