"""Rebuild the models of meaning: python -m training.build_meaning_models PUBLIC

Needs `pip install -e '.[training]'`. PUBLIC is the folder of public sets that docs/locales.md
describes. The teachers are downloaded from huggingface.co. It takes over two hours of one core.
"""

import argparse
import json
import random
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import torch

import cosum
from cosum_plugins.default.meaning.model import MEANING_FILE
from cosum_plugins.default.sides import WEIGHTS_FILE
from training.build_polarity_models import LOCALES
from training.meaning.calibration import fit_sides, side_examples
from training.meaning.course import prepare
from training.meaning.evening import evened
from training.meaning.products import POINTS, Product, read_products
from training.meaning.teacher import Teacher, fine_tune
from training.meaning.teaching import compress, teach
from training.meaning.texts import trimmed


class School(NamedTuple):
    """A teacher, and the languages that share its student."""

    teacher: str
    teacher_codes: list[str]
    teacher_steps: int
    codes: list[str]
    pieces: int
    steps: int


OTHERS = ["cs", "de", "es", "fr", "ru", "zh"]
SCHOOLS = [
    School("all-mpnet-base-v2", ["en"], 500, ["en"], 30_000, 6000),
    School("paraphrase-multilingual-mpnet-base-v2", ["en", *OTHERS], 900, OTHERS, 20_000, 9000),
]


def is_spare(product: Product) -> bool:
    """One product in twenty is kept from the students, to fit the regression of sides on."""
    return zlib.crc32(product.name.encode()) % 20 == 0


def in_turns(products: Mapping[str, Sequence[Product]], codes: list[str]) -> Iterator[Product]:
    """A language at random, and its products in shuffled rounds."""
    chance, left = random.Random(0), {code: list[Product]() for code in codes}
    while True:
        code = chance.choice(codes)
        left[code] = left[code] or chance.sample(products[code], len(products[code]))
        yield left[code].pop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("public", type=Path)
    public = parser.parse_args().public
    locales = {code: cosum.find_locale(code) for code in ["en", *OTHERS]}
    products = {code: read_products(POINTS / code) for code in locales}
    examples = []
    for school in SCHOOLS:
        torch.manual_seed(0)
        teacher = Teacher(f"sentence-transformers/{school.teacher}")
        fine_tune(teacher, in_turns(products, school.teacher_codes), school.teacher_steps)
        courses = {}
        for code in school.codes:
            taught = [trimmed(p, locales[code]) for p in products[code] if not is_spare(p)]
            courses[code] = prepare(locales[code], taught, public, teacher, school.pieces)
        compress(courses)
        student = teach(courses, school.steps)
        for code in school.codes:
            meaning = evened(student.export(locales[code]), products[code], locales[code])
            with (LOCALES / code / MEANING_FILE).open("wb") as stream:
                meaning.save(stream)
            spare = [product for product in products[code] if is_spare(product)]
            examples.append(side_examples(spare, locales[code], meaning))
    WEIGHTS_FILE.write_text(json.dumps(fit_sides(examples).tolist()) + "\n", "utf-8")


if __name__ == "__main__":
    main()
