"""Mangle the tests' problems, and read them with and without a diagram: no text may raise an error or take long.

python benchmarks/english_fuzz.py [--count 10000] [--seed 0]
"""

import argparse
import random
import time
import traceback

from rewording import TEXTS

from geokit import Problem
from geokit.language import parse_literal
from geokit.parsing.english import parse_text
from geokit.parsing.english.grammar import GRAMMAR

NOISE = [*sorted(GRAMMAR.vocabulary), *["A", "O", "AB", "ABC", "x", "0", "2", "^", "{", "\\frac", "²", "\n", "\0"] * 40]
DIAGRAM = Problem.from_dict(
    {
        "points": {"O": [0, 0], "A": [-50, 0], "B": [50, 0], "C": [30, 40], "D": [30, 0]},
        "lines": ["AB", "BC", "CA", "CD"],
        "circles": ["O"],
        "literals": [f"PointLiesOnCircle({name},Circle(O))" for name in "ABC"],
    }
)


def mangled(rng: random.Random) -> str:
    """Words are dropped, repeated, or replaced by noise or by a few of another problem's."""
    words = rng.choice(TEXTS).split(" ")
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words) + 1)
        other = rng.choice(TEXTS).split(" ")
        start = rng.randrange(len(other))
        options = [[], [rng.choice(NOISE)], other[start : start + rng.randint(1, 6)], words[at : at + 3] * 3]
        words[at : at + rng.randint(0, 2)] = rng.choice(options)
    return " ".join(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    errors, slowest = 0, 0.0
    for _ in range(options.count):
        text, diagram = mangled(rng), rng.choice([None, None, DIAGRAM])
        start = time.process_time()
        try:
            for each in parse_text(text, diagram).literals:
                parse_literal(each.literal)
        except Exception:
            errors += 1
            print(f"{text!r}, {'with' if diagram else 'without'} the diagram\n{traceback.format_exc(limit=-2)}")
        slowest = max(slowest, time.process_time() - start)
    print(f"{options.count} texts, {errors} errors, slowest {slowest:.2f} s")
    raise SystemExit(bool(errors))


if __name__ == "__main__":
    main()
