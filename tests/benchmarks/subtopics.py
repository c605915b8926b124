"""Score topic segmentation, and compare its CPU time with TextTiling's.

python tests/benchmarks/subtopics.py DOCUMENTS.jsonl [--texttiling]
"""

import time
from pathlib import Path

import click

import cosum


def timed(name, documents, **settings):
    started = time.process_time()
    evaluation = cosum.segment(documents, **settings).evaluation
    seconds = time.process_time() - started
    print(f"{name}: {seconds:.1f} CPU s")
    for method, scores in evaluation.items():
        print(f"  {method}:", *(f"{key} {value:.3g}" for key, value in vars(scores).items()))
    return seconds


@click.command(help=__doc__)
@click.argument("documents", type=click.Path(exists=True, path_type=Path))
@click.option("--texttiling", is_flag=True)
def main(documents, texttiling):
    own = timed("default, with imports", documents)
    timed("literal", documents, literal=True)
    if texttiling:
        both = timed("default and TextTiling", documents, texttiling=True)
        print(f"TextTiling takes {(both - own) / own:.0f} times the default's CPU time.")


if __name__ == "__main__":
    main()
