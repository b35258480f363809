"""Change one meaningful word or symbol in a solved problem: the answer follows it, or the problem is refused.

python benchmarks/rewording.py [--count 1000] [--seed 0]

Two tests. In the first, the tests' problems are changed at random, and a change that leaves the same literals was
ignored. In the second, each problem has a formula, and so the new answer is known.
"""

import argparse
import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import geokit
from geokit.parsing.english import parse_text

PROBLEMS = Path(__file__).parent.parent / "tests" / "data" / "english_problems.txt"
LINES = PROBLEMS.read_text(encoding="utf-8").splitlines()
TEXTS = [line.split(" | ", 1)[1].replace("\\n", "\n") for line in LINES if " | " in line]
CONTRASTS = """
    area perimeter; radius diameter; parallel perpendicular; interior exterior; sum difference product;
    largest smallest; larger smaller; longer shorter; longest shortest; more less; inside outside; major minor;
    twice half; complement supplement; complementary supplementary; median altitude; similar congruent;
    square rhombus; rectangle parallelogram; pentagon hexagon octagon; circle semicircle; tangent secant;
    equilateral isosceles; hypotenuse leg; side diagonal; bisects trisects; midpoint centroid; two three;
    inscribed circumscribed; adjacent opposite; plus minus; minute hour;
    sin cos tan; increased decreased; original new; cm mm; feet inches; ∥ ⊥; + -; = ≠ >
"""
INSERTIONS = {
    r"\b(is|are) ": ["not", "almost", "twice", "never", "half"],
    r"\b(the|its) (?=(area|perimeter|length|radius|circumference))": ["unshaded", "new", "inner", "squared", "average"],
    r"\b(the|its) (?=(angle|side|diagonal|chord|arc|triangle|circle))": ["reflex", "outer", "fifth", "skew"],
    r"\b(Find|What is) ": ["twice", "half of", "the square of", "a third of", "the reciprocal of"],
    r"= \d+\b(?!\.\d)": ["²", "%", "!", "π", "√2", " or 7"],
}


# These change nothing: an exercise's number, a rectangle called a parallelogram, and the other pair of equal angles.
IDLE = re.compile(r"^(Problem )?\d+[.:]|rectangle.*[Tt]he parallelogram|alternate exterior")
UNASKED = re.compile(r"(\(\d+ marks\)|(\(A\)|\bA\.) \d.*)$")  # nor do the marks, or the choices of answer


def changes(text: str) -> Iterator[str]:
    for contrast in CONTRASTS.split(";"):
        words = contrast.split()
        for word in words:
            pattern = rf"\b{word}\b" if word.isalpha() else rf"(?<= ){re.escape(word)}(?= )"
            for match in re.finditer(pattern, text):
                yield from (text[: match.start()] + other + text[match.end() :] for other in words if other != word)
    for pattern, words in INSERTIONS.items():
        for match in re.finditer(pattern, text):
            space = " " * match[0].endswith(" ")
            yield from (text[: match.end()] + word + space + text[match.end() :] for word in words)
    for match in re.finditer(r"(?<![\w.^{-])\d+(?![\w,.-]\d)", UNASKED.sub("", text)):
        yield f"{text[: match.start()]}{int(match[0]) + 1}{text[match.end() :]}"


def reading(text: str) -> object:
    """None if it is refused."""
    parse = parse_text(text)
    return ({each.literal for each in parse.literals}, parse.goals) if parse.goals else None


def at_random(count: int, seed: int) -> Counter[str]:
    pairs = [(text, changed) for text in TEXTS for changed in changes(text) if not IDLE.search(changed)]
    verdicts: Counter[str] = Counter()
    for text, changed in random.Random(seed).sample(pairs, min(count, len(pairs))):
        after = reading(changed)
        verdict = "refused" if after is None else "ignored" if after == reading(text) else "followed"
        verdicts[verdict] += 1
        if verdict == "ignored":
            print(f"ignored: {changed!r}\n    was: {text!r}")
    return verdicts


ANGLE_A = math.degrees(math.atan2(8, 6))
Slots = list[dict[str, float | Callable[[float], float]]]
# A text, the wordings of each gap with what they stand for (the first is the unchanged one), and the answer.
FORMULAS: list[tuple[str, Slots, Callable[..., float]]] = [
    (
        "A circle has {} {} {}. Find {}its {} in cm.",
        [
            {"radius": 1, "diameter": 1 / 2, "circumference": 1 / math.tau},
            {"6": 6, "6π": 6 * math.pi, "√6": 6**0.5, "6½": 6.5, "0.6": 0.6, "6²": 36, "1/6": 1 / 6, "six": 6},
            {"cm": 1, "mm": 0.1, "m": 100, "inches": 2.54},
            {"": 1, "twice ": 2, "half ": 0.5, "a quarter of ": 0.25, "three times ": 3, "20% of ": 0.2},
            {"circumference": math.tau, "diameter": 2, "radius": 1},
        ],
        lambda *factors: math.prod(factors),
    ),
    (
        "In triangle ABC, angle B = 90°, AB = 6 and BC = 8. Find {}.",
        [
            {"AC": 10, "AC²": 100, "2AC": 20, "AC/2": 5, "AC - AB": 4, "AB : AC": 0.6, "its area": 24}
            | {"sin A": 0.8, "cos A": 0.6, "tan C": 0.75, "sin 2A": 0.96, "sin² A": 0.64, "sec A": 5 / 3}
            | {"cos 2A": -0.28, "2 sin A": 1.6, "tan(A/2)": 0.5, "sin(A + C)": 1, "sin A cos A": 0.48}
            | {"angle A": ANGLE_A, "reflex angle A": 360 - ANGLE_A, "the exterior angle at A": 180 - ANGLE_A}
            | {"the smallest angle": 90 - ANGLE_A, "the largest angle": 90, "the second largest angle": ANGLE_A}
            | {"the longest altitude": 8, "the shortest altitude": 4.8, "the shortest median": 5, "its inradius": 2}
            | {"the shorter leg": 6, "the longer leg": 8, "the second longest side": 8, "its circumradius": 5}
            | {"the complement of angle A": 90 - ANGLE_A, "the supplement of angle A": 180 - ANGLE_A}
        ],
        lambda goal: goal,
    ),
    (
        "CD = 8, and AB is {} CD. Find AB.",
        [
            {"twice": 16, "half": 4, "half of": 4, "a quarter of": 2, "3 more than": 11, "3 less than": 5}
            | {"3 times": 24, "25% of": 2, "25% more than": 10, "25% less than": 6, "3 more than twice": 19}
            | {"3 less than half": 1, "two thirds of": 16 / 3, "equal to": 8, "the square of": 64}
            | {"2 times smaller than": 4, "1 plus twice": 17}
            | {"longer than": math.nan, "not equal to": math.nan, "parallel to": math.nan, "at most": math.nan}
        ],
        lambda size: size,
    ),
    (
        "Find {} of a regular {}.",
        [
            {"each interior angle": lambda n: 180 - 360 / n, "each exterior angle": lambda n: 360 / n}
            | {"the sum of the interior angles": lambda n: 180 * (n - 2), "the number of sides": lambda n: n}
            | {"the sum of the exterior angles": lambda _: 360, "the number of diagonals": lambda n: n * (n - 3) / 2},
            {"octagon": 8, "pentagon": 5, "hexagon": 6, "decagon": 10, "15-gon": 15, "polygon with 20 sides": 20},
        ],
        lambda measure, sides: measure(sides),
    ),
    (
        "A square has side 10. Its side is {}. Find the {} area.",
        [
            {"doubled": 20, "halved": 5, "tripled": 30, "increased by 2": 12, "decreased by 2": 8}
            | {"increased by 30%": 13, "reduced by 30%": 7},
            {"new": lambda side: side**2, "original": lambda _: 100, "increase in": lambda side: side**2 - 100},
        ],
        lambda side, area: area(side),
    ),
    (
        "A regular hexagon has side 2. Find the distance between {}.",
        [
            {"two adjacent vertices": 2, "two opposite vertices": 4, "two opposite sides": 12**0.5}
            | {"the midpoints of two adjacent sides": 3**0.5, "the midpoints of two opposite sides": 12**0.5}
            | {"two vertices": math.nan, "two adjacent sides": math.nan, "its center and a vertex": 2}
        ],
        lambda size: size,
    ),
    (
        "A and B lie on circle O, and angle AOB = 100°. C lies on the {} arc AB. Find {}angle ACB.",
        [{"major": 50, "minor": 130}, {"": lambda size: size, "reflex ": lambda size: 360 - size}],
        lambda size, way: way(size),
    ),
]


def by_formula() -> Counter[str]:
    verdicts: Counter[str] = Counter()
    for template, slots, formula in FORMULAS:
        first = [next(iter(slot)) for slot in slots]
        for words in ([*first[:at], word, *first[at + 1 :]] for at, slot in enumerate(slots) for word in slot):
            text = template.format(*words)
            value = geokit.solve(text, seconds=60).value
            expected = formula(*(slot[word] for slot, word in zip(slots, words)))
            verdict = "refused" if value is None else "followed" if math.isclose(value, expected) else "wrong"
            verdicts[verdict] += 1
            if verdict == "wrong":
                print(f"wrong: {text!r} gave {value}, not {expected}")
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random_changes, known_answers = at_random(options.count, options.seed), by_formula()
    print(f"at random: {dict(random_changes)}\nby formula: {dict(known_answers)}")
    raise SystemExit(bool(random_changes["ignored"] or known_answers["wrong"]))


if __name__ == "__main__":
    main()
