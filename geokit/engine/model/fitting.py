"""Guess a formula for the goal from many models. It is only a proposal: nothing here is proved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np

from geokit.engine import clock
from geokit.engine.model.families import Family
from geokit.engine.model.features import alike
from geokit.engine.model.measuring import Array
from geokit.engine.statements import variable

SAMPLES = 160
SPREADS = (0.2, 0.07, 0.02)  # how far they are moved from the first model: as far as its arrangement allows
CLOSE = 1e-8  # by how much a formula may miss
MOST_LETTERS = 3
# (the goal's power, the degree of the numerator, that of the denominator), the simplest first
SHAPES = ((1, 1, 0), (1, 2, 0), (2, 2, 0), (1, 2, 1), (1, 3, 0), (2, 4, 0), (1, 3, 2), (2, 4, 2))
# A coefficient is a sum of rational multiples of 1 and of these.
CONSTANTS = (("pi",), (2,), (3,), (5,), (3, "pi"), (2, "pi"), (2, 3, 6))


def formula(family: Family, letters: Sequence[str]) -> str | None:
    """The goal in terms of some variables, near the family's first model, in SymPy's notation."""
    if len(letters) > MOST_LETTERS:
        return None
    with np.errstate(all="ignore"):
        for near in filter(None, (_neighbours(family, spread) for spread in SPREADS)):
            for found in _guesses(near, letters):
                return str(found)
    return None


def _guesses(near: Family, letters: Sequence[str]) -> Iterator[Any]:
    import sympy

    values = {sympy.Symbol(name): near.model.evaluate(variable(name)) + np.zeros(len(near)) for name in letters}
    values = {symbol: column for symbol, column in values.items() if np.ptp(column) > 1e-6 * abs(column[0])}
    yield from _rational(near.goals, values)
    yield from _product(near.goals, values)


def _neighbours(family: Family, spread: float) -> Family | None:
    sampler = family.sampler
    start = np.repeat(family.rows[:1], SAMPLES, axis=0)
    rows, _ = sampler.descend(start + np.random.default_rng(0).normal(0, spread, start.shape), 0.0, 60)
    is_binding = sampler.weights > 0  # the rest only make a figure legible
    is_equation = sampler.system.is_equation & is_binding
    for _ in range(2):  # Newton's steps, for more digits than a model needs
        residuals, jacobian = map(np.nan_to_num, sampler.system.linearise(rows))
        rows = rows - (np.linalg.pinv(jacobian[:, is_equation], rcond=1e-8) @ residuals[:, is_equation, None])[..., 0]
    fits = (abs(residuals[:, is_equation]) < 1e-11).all(axis=1)
    fits &= (residuals[:, is_binding & ~is_equation] > 0).all(axis=1)
    if fits.sum() < SAMPLES / 3:
        return None
    near = Family(sampler, np.vstack([family.rows[:1], rows[fits]]))
    same_way = alike(near, 0)[1:]
    return Family(sampler, rows[fits][same_way] if same_way.sum() >= SAMPLES / 3 else rows[fits])


def _rational(goal: Array, values: dict[Any, Array]) -> Iterator[Any]:
    """The goal or its square as a quotient of polynomials: a linear relation between the terms."""
    import sympy

    def terms(degree: int) -> list[tuple[Any, ...]]:
        return [term for size in range(degree + 1) for term in combinations_with_replacement(values, size)]

    def column(term: tuple[Any, ...]) -> Array:
        return np.prod([np.ones_like(goal), *(values[symbol] for symbol in term)], axis=0)

    for power, top, bottom in SHAPES:
        clock.check()
        above, below = terms(top), terms(bottom)
        table = np.transpose([*map(column, above), *(-(goal**power) * column(term) for term in below)])
        sizes = np.linalg.norm(table, axis=0)
        if len(table) <= len(sizes) + 2 or not (np.isfinite(sizes) & (sizes > 0)).all():
            continue
        _, singular, vectors = np.linalg.svd(table / sizes, full_matrices=False)
        if singular[-1] > CLOSE / 100 or singular[-2] < 100 * singular[-1]:
            continue
        # Without the terms that have next to no weight, the others' weights come out to more digits.
        used = abs(vectors[-1]) > 1e-4
        weights = np.zeros(len(sizes))
        weights[used] = np.linalg.svd((table / sizes)[:, used], full_matrices=False)[2][-1] / sizes[used]
        if not weights[len(above) :].any():  # it ties the variables to each other
            return
        numbers = list(map(_exact, weights / weights[weights != 0][-1]))
        if None not in numbers:
            parts = [number * sympy.Mul(*term) for number, term in zip(numbers, above + below)]
            quotient = sympy.Add(*parts[: len(above)]) / sympy.Add(*parts[len(above) :])
            yield quotient if power == 1 else _root(quotient)


def _root(square: Any) -> Any:
    """With the square factors taken out. The variables stand for sizes, and so are positive."""
    import sympy

    positive, variables = sympy.posify(square)
    top, bottom = sympy.fraction(sympy.factor(positive))
    whole = (sympy.sqrt(top) / sympy.sqrt(bottom)).subs(variables)
    # √(p·q) follows from the product alone, while √p·√q would need each sign.
    roots = [part for part in sympy.Mul.make_args(whole) if part.free_symbols and part.as_base_exp()[1] == sympy.S.Half]
    return whole / sympy.Mul(*roots) * sympy.sqrt(sympy.expand(sympy.Mul(*roots) ** 2))


def _product(goal: Array, values: dict[Any, Array]) -> Iterator[Any]:
    """A product of powers, with the sine and cosine of an angle or of its half: a linear relation of logarithms."""
    import sympy

    for angle, share in [(None, 1), *product(values, (1, 2))]:
        factors = {symbol: column for symbol, column in values.items() if symbol != angle}
        if angle is not None:
            turn = np.radians(values[angle] / share)
            factors |= {sympy.sin(angle / share): np.sin(turn), sympy.cos(angle / share): np.cos(turn)}
        table = np.log(abs(np.transpose([np.full_like(goal, np.e), *factors.values()])))
        if not (np.isfinite(table).all() and (goal > 0).all()):
            continue
        powers = np.round(2 * np.linalg.lstsq(table, np.log(goal), rcond=None)[0][1:]) / 2
        rest = goal / np.prod([np.ones_like(goal), *(c**power for c, power in zip(factors.values(), powers))], axis=0)
        if np.ptp(rest) < CLOSE * abs(rest[0]) and (number := _exact(rest[0])) is not None:
            whole = number * sympy.Mul(*(factor ** sympy.Rational(p) for factor, p in zip(factors, powers)))
            is_tangent = angle is not None and powers[-2] == -powers[-1]
            yield sympy.trigsimp(whole) if is_tangent else whole


def _exact(number: float) -> Any:
    """A number that a school problem may have: rational, a root, or a short sum of roots and π. Else None."""
    import mpmath
    import sympy

    for power in (1, 2):
        near = Fraction(number**power).limit_denominator(1000)
        if abs(near - number**power) <= CLOSE / 10 * abs(number**power):
            return sympy.Rational(near) if power == 1 else int(np.sign(number)) * sympy.sqrt(sympy.Rational(near))
    for names in CONSTANTS:
        basis = [sympy.S.One, *(sympy.pi if name == "pi" else sympy.sqrt(name) for name in names)]
        largest = round(10 ** (6 / (len(basis) + 1)))  # larger ones would fit any number
        relation = mpmath.pslq([number, *map(float, basis)], tol=CLOSE / 10, maxcoeff=largest, maxsteps=1000)
        if relation and relation[0]:
            return -sympy.Add(*(weight * part for weight, part in zip(relation[1:], basis))) / relation[0]
    return None
