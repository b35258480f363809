"""How long the English parser takes, and how much of Geometry3K's wording it reads.

python benchmarks/english.py [--split train]
"""

import argparse
import statistics
import time

from geokit.datasets.geometry3k import load_geometry3k
from geokit.parsing.english import parse_text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="val", choices=["train", "val", "test"])
    problems = load_geometry3k(parser.parse_args().split, inputs="text")
    times, whole = [], 0
    for problem in problems:
        start = time.process_time()
        parse = parse_text(problem.text, problem)
        times.append(1000 * (time.process_time() - start))
        whole += not parse.unread
    print(f"{len(problems)} texts, {100 * whole / len(problems):.1f}% with no unread words")
    print(f"CPU time a text: median {statistics.median(times):.1f} ms, mean {statistics.fmean(times):.1f} ms")


if __name__ == "__main__":
    main()
