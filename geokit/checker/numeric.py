"""Algebra checked by experiment, with none of the engine's algebra.

Newton's method finds numbers that satisfy the premises, from many random starts. A conclusion that does not follow
fails at some of them: at the other root, or wherever a quantity was left free. This is strong evidence, not a proof.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence

import numpy as np

from geokit.engine.algebra.linear import DOMAINS, POSITIVE, STATED_RANGES
from geokit.engine.operators import OPERATORS, TRIGONOMETRY
from geokit.engine.proof.notation import write_value
from geokit.engine.statements import Equation, Operation, Quantity, Relation, Statement, Value, quantities

Numbers = dict[Quantity, float]
Range = tuple[float, float]

SOLUTIONS = 16  # how many must agree with a conclusion
STARTS = 120  # at most, to find them
ITERATIONS = 80
SATISFIED = 1e-11  # a premise's error, as a share of its terms
AGREES = 1e-6  # a conclusion's; looser, since a double root is found to half the digits
EXACTLY = 1e-9  # a value's, at any other root
PADDING = 1000  # how many times larger than they need be a line's terms may be
ROUNDED = 0.02  # how far a given may be from one that has a solution

UNDEFINED = (ArithmeticError, ValueError, KeyError, TypeError)


def evaluate(value: Value, numbers: Numbers) -> float:
    """NaN where the expression has no value."""
    if isinstance(value, Operation):
        try:
            return OPERATORS[value.operator](*[evaluate(operand, numbers) for operand in value.operands])
        except UNDEFINED:
            return math.nan
    if isinstance(value, Quantity):
        return numbers.get(value, math.nan)
    return float(value)  # type: ignore[arg-type]


def objection(premises: Sequence[Statement], conclusions: Sequence[Equation]) -> str | None:
    """Why the conclusions do not follow from the premises; None if they do."""
    found = None
    for numbers in _solutions(premises, conclusions):
        found = numbers
        if any(_is_padded(conclusion, premises, numbers) for conclusion in conclusions):
            return "it is padded: its terms are so large, and cancel so nearly, that they could hide an error"
        if not all(_agrees(conclusion, numbers) for conclusion in conclusions):
            shown = dict.fromkeys(quantity for conclusion in conclusions for quantity in quantities(*conclusion))
            example = ", ".join(f"{write_value(quantity)} = {numbers[quantity]:.7g}" for quantity in shown)
            if not example:
                return "it is false"
            return f"it does not follow: the cited lines allow {example}"
    if found is None:
        return None if _nearest_miss(premises, conclusions) else "no numbers satisfy the cited lines"
    claim = conclusions[0]
    # A value that is only close must be as good a root as the one found, which it is where two roots meet.
    if _stated([claim]) and _error(claim, found) > EXACTLY and not any(_solutions([*premises, claim], [claim])):
        return f"it is only nearly true: the cited lines give {evaluate(claim.left, found):.12g}"
    return None


def _effects(equation: Equation, numbers: Numbers) -> list[float]:
    """For each quantity that the equation depends on, how far a change of a tenth in it moves the sides apart."""
    gap, noise = _gap(equation, numbers), 1e-15 * _terms(equation, numbers)
    effects = []
    for quantity in dict.fromkeys(quantities(*equation)):
        step = 0.1 * _size(quantity, numbers)
        moved = (_gap(equation, numbers | {quantity: numbers[quantity] + change}) for change in (step, -step))
        effects.append(max((abs(new - gap) for new in moved if math.isfinite(new)), default=0.0))
    return [effect for effect in effects if effect > noise]


def _agrees(equation: Equation, numbers: Numbers) -> bool:
    """The gap is compared with what the quantities contribute, which no padding on both sides can swell."""
    terms = _terms(equation, numbers)
    weight = min([terms, *(20 * effect for effect in _effects(equation, numbers))])
    return abs(_gap(equation, numbers)) <= AGREES * weight + 10 * SATISFIED * terms


def _is_padded(equation: Equation, premises: Sequence[Statement], numbers: Numbers) -> bool:
    """Whether its terms dwarf both what a quantity contributes to it and every term of the lines that it cites."""
    cited = [_terms(premise, numbers) for premise in premises if isinstance(premise, Equation)]
    terms = _terms(equation, numbers)
    return terms > PADDING * max(cited, default=1) and terms > PADDING * min(_effects(equation, numbers), default=0)


def _nearest_miss(premises: Sequence[Statement], conclusions: Sequence[Equation]) -> bool:
    """Whether rounding has put a double root just out of reach, as sin B = 1.004 does, and the claim is that root.

    Then a small change to one cited value makes the claim true, and any other claim would need a larger change.
    """
    if not (claimed := _stated(conclusions[:1])):
        return False
    ((unknown, root),) = claimed.items()
    stated = _stated([premise for premise in premises if isinstance(premise, Equation)])

    def change(given: Quantity, claim: float) -> float:
        rest = [p for p in premises if not (isinstance(p, Equation) and given in _stated([p]))]
        fits = _solutions([*rest, Equation(unknown, claim)], [Equation(given, stated[given]), *conclusions])
        near = (numbers for numbers in fits if all(_error(each, numbers) <= ROUNDED for each in conclusions))
        return min((abs(numbers[given] / stated[given] - 1) for numbers in near), default=math.inf)

    for given in (quantity for quantity, number in stated.items() if number and quantity is not unknown):
        least = change(given, root)
        if least <= ROUNDED and all(least < change(given, root * nudge) < math.inf for nudge in (0.9999, 1.0001)):
            return True
    return False


def _size(value: Value, numbers: Numbers) -> float:
    """What an error is compared with: the terms of a sum, however much they cancel."""
    if isinstance(value, Operation) and value.operator in ("+", "-", "neg", "°"):
        return sum(_size(operand, numbers) for operand in value.operands)
    if isinstance(value, Operation) and value.operator == "*":
        return math.prod(_size(operand, numbers) for operand in value.operands)
    size = abs(evaluate(value, numbers))
    match value:
        case Quantity(kind="variable") | Operation(operator="cos"):  # these may be zero
            return size + 1
    return size


def _gap(equation: Equation, numbers: Numbers) -> float:
    return evaluate(equation.left, numbers) - evaluate(equation.right, numbers)


def _terms(equation: Equation, numbers: Numbers) -> float:
    return _size(equation.left, numbers) + _size(equation.right, numbers) or 1


def _error(equation: Equation, numbers: Numbers) -> float:
    return abs(_gap(equation, numbers)) / _terms(equation, numbers)


def _obeys(premise: Statement, numbers: Numbers) -> bool:
    """A bound on a quantity that no equation mentions rules nothing out, and nor does a shape."""
    match premise:
        case Equation():
            return _error(premise, numbers) <= 100 * SATISFIED
        case Relation("less" | "at most" as kind, (smaller, larger)):
            spare = evaluate(larger, numbers) - evaluate(smaller, numbers)
            return not spare < (1e-7 if kind == "less" else -1e-7)
        case Relation("whole", (count,)):
            number = evaluate(count, numbers)
            return not math.isfinite(number) or abs(number - round(number)) < ROUNDED
    return True


def _solutions(premises: Sequence[Statement], conclusions: Sequence[Equation]) -> Iterator[Numbers]:
    equations = [premise for premise in premises if isinstance(premise, Equation)]
    ranges = _ranges(premises, [side for equation in (*equations, *conclusions) for side in equation])
    stated, claimed = _stated(equations), _stated(conclusions)
    free = {quantity: limits for quantity, limits in ranges.items() if quantity not in stated}
    unsettled = [equation for equation in equations if not free.keys().isdisjoint(quantities(*equation))]
    scales = [abs(x) for q, x in (stated | claimed).items() if x and q.kind not in DOMAINS] or [10.0]
    chance = random.Random(0)
    found = 0
    for start in range(STARTS if free else 1):
        numbers = stated | {quantity: _guess(chance, limits, scales) for quantity, limits in free.items()}
        if start % 4 == 3:  # near the claim, in case its root is hard to find from afar
            numbers |= {q: x * chance.uniform(0.97, 1) for q, x in claimed.items() if q in free}
        within = _newton(unsettled, numbers, free) and all(low < numbers[q] < high for q, (low, high) in ranges.items())
        if within and all(_obeys(premise, numbers) for premise in premises):
            yield numbers
            found += 1
            if found == SOLUTIONS:
                return


def _stated(equations: Sequence[Equation]) -> Numbers:
    """The quantities that some equation gives outright."""
    pairs = ((left, evaluate(right, {})) for left, right in equations)
    return {left: number for left, number in pairs if isinstance(left, Quantity) and math.isfinite(number)}


def _ranges(premises: Sequence[Statement], values: list[Value]) -> dict[Quantity, Range]:
    """Measures are positive and angles have their limits, as has a variable whose sine or tangent is taken."""
    ranges = {quantity: DOMAINS.get(quantity.kind, POSITIVE) for quantity in quantities(*values)}
    while values:
        match values.pop():
            case Operation(operator=name, operands=[Quantity(kind="variable") as angle]) if name in TRIGONOMETRY:
                ranges[angle] = DOMAINS["angle"]
            case Operation(operands=operands):
                values += operands
    for premise in premises:
        if isinstance(premise, Relation) and premise.kind in STATED_RANGES:
            ranges.update({part: STATED_RANGES[premise.kind] for part in premise.parts if part in ranges})
    return {quantity: (low, high + 1e-7) for quantity, (low, high) in ranges.items()}


def _guess(chance: random.Random, limits: Range, scales: list[float]) -> float:
    low, high = limits
    if high < math.inf:
        return chance.uniform(low, high)
    number = chance.choice(scales) * math.exp(chance.gauss(0, 1.5))
    return number if low == 0 else number * chance.choice((1, -1))


def _newton(equations: list[Equation], numbers: Numbers, free: dict[Quantity, Range]) -> bool:
    """Move the free numbers, within their ranges, until they come to rest; say whether they did."""
    if not equations:
        return True
    columns = {quantity: column for column, quantity in enumerate(free)}
    involved = [[q for q in dict.fromkeys(quantities(*equation)) if q in free] for equation in equations]
    for _ in range(ITERATIONS):
        units = [abs(numbers[quantity]) + (low < 0) for quantity, (low, _) in free.items()]
        gaps = np.array([_gap(equation, numbers) for equation in equations])
        slopes = np.zeros((len(equations), len(free)))
        for row, equation in enumerate(equations):
            for quantity in involved[row]:
                nudge = 1e-6 * units[columns[quantity]]
                up, down = (_gap(equation, numbers | {quantity: numbers[quantity] + d}) for d in (nudge, -nudge))
                slopes[row, columns[quantity]] = (up - down) / 2e-6
        if not (np.isfinite(slopes).all() and np.isfinite(gaps).all()):
            return False
        weights = 1 / np.maximum(np.abs(slopes).max(axis=1), 1e-300)
        steps = np.linalg.lstsq(slopes * weights[:, None], -gaps * weights, rcond=1e-8)[0].tolist()
        for (quantity, (low, high)), step, unit in zip(free.items(), steps, units, strict=True):
            here = numbers[quantity]
            move = max(step * unit, 0.8 * (low - here))  # at most 80% of the way to either limit
            numbers[quantity] = here + min(move, 0.8 * (high - here))
            if numbers[quantity] - low < 1e-7 or abs(numbers[quantity]) > 1e18:
                return False  # the figure is collapsing, or flying apart
        if max(map(abs, steps)) < 1e-7 and all(_error(equation, numbers) <= SATISFIED for equation in equations):
            return True
    return False
