"""Seeded fuzzing. For a long run: GEOKIT_FUZZ_SECONDS=600 pytest -s tests/test_language_fuzz.py"""

import math
import os
import random
import time
from fractions import Fraction
from itertools import count

import pytest

from geokit.language import PREDICATES, LanguageError, Term, parse_expression, parse_literal, read_literals, show

VALUES = {"x": 3, "y": Fraction(7, 2), "theta": 11}
PIECES = [
    *"()(){}[],,+-*/^$'_. 019xyAB\\=°√π²½−×∠′é٣𝑥\x00\n\ud800",
    *("\\frac", "\\sqrt", "\\pi", "^\\circ", "angle ", "sin", "pi", "Point(", "cm", "1/2", "9" * 23, "_{a}", "**"),
    *("Pi()", "Neg(", "Pow(", "SquareOf(", "Line(", "Find(", "Circle(", "AB", "xy", "x1", "\\left", "$1"),
]


def rounds():
    seconds = float(os.environ.get("GEOKIT_FUZZ_SECONDS", 0))
    rng, stop = random.Random(seconds), time.monotonic() + seconds
    for number in count():
        if time.monotonic() > stop if seconds else number == 2500:
            print(f"{number} inputs, {time.process_time():.0f} s of CPU")
            return
        yield rng


def expression(rng, depth):
    """Text in a random mix of spellings, and its value."""
    if depth == 0:
        n = rng.randint(1, 40)
        return rng.choice(
            [
                (str(n), n),
                (f"{n}.25", n + Fraction(1, 4)),
                (f"{n}\\frac{{2}}{{3}}", n + Fraction(2, 3)),
                (f"{n}½", n + Fraction(1, 2)),
                (f"{n}x^2", n * 9),
                (f"{n}y-x-1", n * VALUES["y"] - 4),
                (f"-x²+{n}°", n - 9),
                (f"{n}/2*x/y", Fraction(3 * n, 7)),
                ("2xy", 21),
                ("\\theta", 11),
            ]
        )
    (a, u), (b, v) = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    forms = [(f"{a} + ({b})", u + v), (f"{a}−({b})", u - v), (f"({a})({b})", u * v), (f"-({a})", -u)]
    forms += [(f"Mul({a},{b})", u * v), (f"({a})\\cdot\\left({b}\\right)", u * v), (f"Sub({a}, {b})", u - v)]
    return rng.choice(
        forms + ([(f"\\frac{{{a}}}{{{b}}}", Fraction(u) / v), (f"({a})/({b})", Fraction(u) / v)] if v else [])
    )


def value(node):
    if not isinstance(node, Term):
        return Fraction(VALUES.get(node, node))
    a, *rest = map(value, node.args)
    return {
        "Add": lambda: a + sum(rest),
        "Mul": lambda: a * math.prod(rest),
        "Sub": lambda: a - rest[0],
        "Div": lambda: a / rest[0],
        "Pow": lambda: a ** rest[0],
        "Neg": lambda: -a,
    }[node.head]()


def term(rng, depth, kinds):
    head = rng.choice([name for name, predicate in PREDICATES.items() if predicate.kind in kinds])
    arity = rng.choice(sorted(PREDICATES[head].arities)[:3])
    if PREDICATES[head].kind == "shape":
        return f"{head}({','.join(rng.sample('ABCDEFGHJKLM', arity))})"
    inner = ("shape", "wrapper", "measure", "arithmetic") if depth else ("shape",)
    arguments = (term(rng, depth - 1, inner) if rng.random() < 0.7 else expression(rng, 1)[0] for _ in range(arity))
    return f"{head}({', '.join(arguments)})"


def damaged(rng, text):
    if rng.random() < 0.25:
        return "".join(rng.choices(PIECES, k=rng.randint(0, 7)))
    for _ in range(rng.randint(0, 3)):
        start = rng.randint(0, len(text))
        stop = start + rng.choice([0, 0, 1, 4])
        piece = rng.choice([rng.choice(PIECES), "", text[start:stop] * 2]) * rng.choice([1] * 20 + [50, 400])
        text = text[:start] + piece + text[stop:]
    return text


def check(parse, text):
    """The text is refused quickly with a place, or what it is read as prints and reads back the same."""
    start = time.process_time()
    try:
        node = parse(text)
    except LanguageError as error:
        assert 0 <= error.column <= len(text) and str(error), text
    else:
        try:
            assert parse(show(node)) == node, text
        except LanguageError as error:
            assert "limit" in error.reason, (text, show(node))
    assert time.process_time() - start < 1, text


def test_expressions():
    for rng in rounds():
        text, expected = expression(rng, rng.randrange(4))
        assert value(parse_expression(text)) == expected, text
        check(parse_expression, damaged(rng, text))


def test_literals():
    for rng in rounds():
        text = damaged(rng, term(rng, 2, ("relation", "shape", "wrapper")))
        if rng.random() < 0.2:
            text = f"Equals(x,{text})"
        check(parse_literal, text)
        try:
            literals, warnings = read_literals([text])
        except LanguageError as error:
            assert "goal" in str(error), text
        else:
            assert literals or warnings or not text.strip(), text


@pytest.mark.parametrize("piece", PIECES, ids=ascii)
def test_a_long_run_of_one_piece(piece):
    check(parse_expression, piece * (990 // len(piece)))
    check(parse_literal, f"Find(x{(piece + 'x') * (980 // (len(piece) + 1))})")
