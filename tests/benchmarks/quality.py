"""Print one Markdown table of every method's ROUGE-1 / ROUGE-2 F and seconds.

    python tests/benchmarks/quality.py 'amasum --words 30' 'space --words 80 --overall' \\
        --peer 'sumy=python my_sumy_wrapper.py'

Each DATA is a folder with reviews.jsonl and references.jsonl, then the flags to summarize it with.
Each method runs as a whole process: COMMAND reviews.jsonl --format json FLAGS. Scores are those
of `cosum evaluate --stem --combine mean`.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

import cosum

SIDES = ("positive", "negative")
LSA = ("topic", "length", "subtractlength", "invertlength", "murray", "cross")
# `split` picks by importance alone, so these rows show the ranker and nothing else.
RANKERS = ("centroid", "manifold", "regression", "lead", "random", "lexrank", "hits")
SIMILARITIES = ("hal", "word2vec", "sif", "embeddings")
METHODS = [
    "",
    *(f"--preset {name}" for name in ("thesis", "thesis-split", "tfisf", "mrsp", "regression")),
    *(f"--preset thesis -p {name}" for name in LSA if name != "invertlength"),
    *(f"-p {name} -p cosine -p split" for name in RANKERS),
    *(f"-p {name}" for name in SIMILARITIES),
    *(f"--preset thesis -p {name}" for name in ("hal", "word2vec")),
    *(f"--preset thesis -p {name}" for name in ("word2vec-seeds", "word2vec-lexicon")),
]


@dataclass
class Data:
    folder: Path
    flags: list[str]
    references: list[dict]

    @classmethod
    def parse(cls, argument):
        folder, *flags = shlex.split(argument)
        if not all(
            (Path(folder) / f"{name}.jsonl").is_file() for name in ("reviews", "references")
        ):
            raise argparse.ArgumentTypeError(f"{folder} needs reviews.jsonl and references.jsonl")
        with (Path(folder) / "references.jsonl").open(encoding="utf-8") as lines:
            references = [json.loads(line) for line in lines if line.strip()]
        by_side = "--overall" not in flags and "--aspects" not in flags
        return cls(
            Path(folder), flags, [r for r in references if (r["section"] in SIDES) == by_side]
        )

    @property
    def columns(self):
        """Each side has a column; other sections share one."""
        sections = {reference["section"] for reference in self.references}
        return [side for side in SIDES if side in sections] or [""]

    @property
    def words(self):
        return int(self.flags[self.flags.index("--words") + 1]) if "--words" in self.flags else 100


def merge_aspects(result, words):
    """For references with no aspects: the aspects' quotes in turn, within one budget a side."""
    for entity in result["entities"]:
        sides = defaultdict(list)
        for section in entity["sections"]:
            sides[section["polarity"]].append(section["points"])
        entity["sections"] = []
        for side, aspects in sides.items():
            kept, left = {}, words
            for point in filter(None, chain.from_iterable(zip_longest(*aspects))):
                length = len(point["text"].split())
                if point["text"] not in kept and length <= left:
                    kept[point["text"]], left = point, left - length
            entity["sections"].append({"polarity": side, "points": list(kept.values())})


def measure(command, data, timeout):
    """The cells of one method on one folder, and a remark if there is one."""
    call = [*command, str(data.folder / "reviews.jsonl"), "--format", "json", *data.flags]
    start = sum(os.times()[2:4])  # the processor time of finished children
    done = subprocess.run(call, capture_output=True, encoding="utf-8", timeout=timeout, check=False)
    seconds = sum(os.times()[2:4]) - start
    if done.returncode:
        raise ValueError(done.stderr.strip().rpartition("\n")[2] or f"status {done.returncode}")
    result, remark = json.loads(done.stdout), None
    has_aspects = any(s.get("aspect") for e in result["entities"] for s in e["sections"])
    if has_aspects and "--aspects" not in data.flags:
        merge_aspects(result, data.words)
        remark = "its aspects' quotes are taken in turn, within one budget."
    settings = {"measures": "1,2", "stem": True, "combine": "mean", "resamples": 0}
    scores = cosum.evaluate(result, data.references, **settings)
    cells = [
        " / ".join(
            f"{100 * (scores.sections[side][name].f if side else scores.f(name)):.2f}"
            for name in scores.measures
        )
        for side in data.columns
    ]
    return [*cells, f"{seconds:.1f}"], remark


def peer(argument):
    name, _, command = argument.partition("=")
    if not command:
        raise argparse.ArgumentTypeError("expected NAME=COMMAND")
    return name, shlex.split(command)


def print_table(commands, sets, timeout):
    header = ["Method"]
    for data in sets:
        header += [f"{data.folder.name} {side}".strip() for side in data.columns] + ["s"]
    print(f"| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    notes = defaultdict(list)
    for name, command in commands.items():
        row = []
        for data in sets:
            try:
                cells, remark = measure(command, data, timeout)
            except (OSError, ValueError, subprocess.TimeoutExpired, cosum.CosumError) as error:
                cells, remark = [""] * (len(data.columns) + 1), f"skipped. {error}"
            row += cells
            if remark:
                notes[name, remark].append(data.folder.name)
        if any(row):
            print(f"| {' | '.join([name, *row])} |", flush=True)
    print("\nROUGE-1 / ROUGE-2 F in percent, stemmed, mean over references; s is seconds.\n")
    for (name, remark), folders in notes.items():
        print(f"- {name} on {', '.join(folders)}: {remark}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sets", nargs="+", type=Data.parse, metavar="DATA")
    parser.add_argument("--peer", action="append", default=[], type=peer, metavar="NAME=COMMAND")
    parser.add_argument("--only", default="", metavar="TEXT", help="methods whose name has this")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for one run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # Some presets make one overall summary. Here the data's flags alone decide that.
        config = Path(folder) / "sides.toml"
        config.write_text("overall = false\n")
        base = [sys.executable, "-m", "cosum", "--config", str(config)]
        commands = {f"`{m}`" if m else "default": [*base, *m.split()] for m in METHODS}
        commands = {name: command for name, command in commands.items() if arguments.only in name}
        print_table(commands | dict(arguments.peer), arguments.sets, arguments.timeout)


if __name__ == "__main__":
    main()
