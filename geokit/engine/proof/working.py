"""The working beside a line of algebra: substitute until one equation is left, simplify it, and reject false roots."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from geokit.engine.algebra import Algebra
from geokit.engine.algebra import polynomials as poly
from geokit.engine.algebra.exact import Exact
from geokit.engine.proof.entailment import Values, solved_together
from geokit.engine.proof.forms import recognised, written
from geokit.engine.proof.lines import TOGETHER, Rejection
from geokit.engine.proof.notation import write
from geokit.engine.proof.rearranging import (
    both_filled,
    cross_multiplied,
    filled,
    roots,
    simplified,
    size,
    subject,
)
from geokit.engine.statements import (
    Equation,
    Operation,
    Quantity,
    Relation,
    Statement,
    Value,
    quantities,
    quantities_in,
)

LARGEST_WORKING = 60  # symbols; putting each equation into the next can double them every time
MOST_EQUATIONS = 16


class Working(NamedTuple):
    reason: str
    put_in: tuple[Equation, ...] = ()  # other quantities in terms of the unknown; or a whole system
    worked: Equation | None = None
    simplified: tuple[Equation, ...] = ()
    rejected: tuple[Rejection, ...] = ()


def explain(claim: Equation, cited: Sequence[Statement]) -> Working:
    """The reason for a line of algebra, and what a student would write for it."""
    known: Values = {}
    equations = []
    for statement in cited:
        if isinstance(statement, Equation):
            if quantity := valued_by(statement):
                known[quantity] = statement.right
            else:
                equations.append(statement)
    unknown = valued_by(claim)
    if not equations or (unknown is None and len(equations) == 1 and claim.left == equations[0].left):
        return Working("substitution", worked=_evaluation(claim, equations, known))
    system = tuple(both_filled(equation, known) for equation in equations)
    if unknown is None:
        return _compared(claim, equations, known, system)
    untouched = list(equations), dict(known)
    put_in = _eliminate(equations, known, {unknown}, until=1)
    if put_in is None:
        return _by_either_root(*untouched, unknown) or Working(TOGETHER, system)
    worked = both_filled(equations[0], known)
    for left, right in (worked, worked[::-1]):
        if left is unknown and not any(quantities(right)):
            return Working("substitution", put_in, Equation(left, right))
    steps = _new_steps(simplified(worked), [worked, claim])
    return Working("solving", put_in, worked, steps, _rejected(claim, worked, known, cited))


def _by_either_root(equations: list[Equation], known: Values, unknown: Quantity) -> Working | None:
    """A side is 5 or 12, and the area is 60 either way."""
    put_in = _eliminate(equations, known, {unknown}, until=2)
    if put_in is None or len(equations) < 2:
        return None
    filled_in = (both_filled(equation, known) for equation in equations)
    quadratic, worked = sorted(filled_in, key=lambda equation: unknown in quantities(*equation))
    if not (steps := _new_steps(simplified(quadratic), [quadratic])):
        return None
    return Working(TOGETHER, (*put_in, quadratic, *steps), worked)


def _compared(claim: Equation, equations: list[Equation], known: Values, system: tuple[Equation, ...]) -> Working:
    """For a claim about unknown quantities, such as ∠A = 2·∠B: write each in terms of one other."""
    changed = tuple(new for new, old in zip(system, equations) if new != old)
    counts = Counter(q for equation in system for q in dict.fromkeys(quantities(*equation)))
    others = [q for q, _ in counts.most_common() if q not in quantities(*claim)]
    if len(equations) == 1 or all(map(is_a_copy, equations)) or not others:
        return Working("substitution", changed)
    if ratios := _by_a_ratio(system):
        return Working("substitution", ratios)
    put_in = _eliminate(equations, known, {others[0]}, until=0)
    if put_in is None or any(q not in known and q is not others[0] for q in quantities(*claim)):
        return Working("substitution", tuple(dict.fromkeys([*changed, *_each_alone(claim, system)])))
    if any(quantities(claim.right)):
        return Working("substitution", put_in)
    return Working("substitution", put_in, Equation(claim.left, filled(claim.left, known)))


def _by_a_ratio(system: Sequence[Equation]) -> tuple[Equation, ...]:
    """Where the other equations fix one side of a proportion: BD/CD = 1, and so the areas' ratio is 1."""
    for proportion in system:
        if not all(isinstance(side, Operation) and side.operator == "/" for side in proportion):
            continue
        algebra = solved_together([one for one in system if one is not proportion], Exact)
        for side, other in (proportion, proportion[::-1]):
            ratio = algebra.value(side) if algebra and any(quantities(side)) else None
            if ratio is not None:
                value = written(recognised(Exact(ratio)))
                return Equation(side, value), Equation(other, value)
    return ()


def _each_alone(claim: Equation, system: Sequence[Equation]) -> Iterator[Equation]:
    """A claim's quantities, each made the subject of the only equation that has it. No equation is turned twice."""
    turned = set()
    for quantity in dict.fromkeys(quantities(*claim)):
        having = [equation for equation in system if quantity in quantities(*equation)]
        if len(having) != 1 or having[0] in turned:
            continue
        turned.add(having[0])
        if quantity not in having[0] and (value := subject(quantity, having[0])) is not None:
            yield Equation(quantity, value)


def valued_by(statement: Statement) -> Quantity | None:
    """The quantity of a statement such as AB = 6√2."""
    match statement:
        case Equation(Quantity() as quantity, value) if not any(quantities(value)):
            return quantity
    return None


def is_label(statement: Statement) -> bool:
    """Whether it only names a measure, as AB = 3x + 1 and ∠ABC = ∠1 do."""
    match statement:
        case Equation(Quantity(), label):
            return all(quantity.kind in ("variable", "label") for quantity in quantities(label))
    return False


def is_a_copy(equation: Equation) -> bool:
    return type(equation.left) is type(equation.right) is Quantity


def _evaluation(claim: Equation, equations: list[Equation], known: Values) -> Equation | None:
    """For a claim such as x + y = 9, or tan ∠A = 0.75 by way of tan ∠A = BC/AB."""
    left, formula = equations[0] if equations else (claim.left, claim.left)
    number = filled(formula, known)
    if any(quantities(claim.right)):
        both = both_filled(claim, known)
        return None if any(quantities(*both)) or is_a_copy(claim) else both
    return None if any(quantities(number)) else Equation(left, number)


def _eliminate(
    equations: list[Equation], known: Values, kept: set[Quantity], until: int
) -> tuple[Equation, ...] | None:
    """Use up equations until so many are left, each to write a quantity in terms of the rest. Returns the steps."""
    if len(equations) > MOST_EQUATIONS:
        return None
    steps = []
    while len(equations) > until:
        choice = _next_subject(equations, known, kept)
        if choice is None:
            return None
        equation, quantity, value = choice
        equations.remove(equation)
        is_stated = Equation(quantity, value) in (equation, equation[::-1])
        if not is_stated and not (is_a_copy(equation) and isinstance(value, Quantity)):
            steps.append(_as_shown(quantity, value))
        still_wanted = set(quantities(*chain(*equations)))
        for other in [other for other in known if quantity in quantities(known[other])]:
            updated = Equation(other, filled(known[other], {quantity: value}))
            was_a_copy = known[other] is quantity
            known[other] = subject(other, updated) or updated.right
            if size(known[other]) > LARGEST_WORKING:
                return None
            if other in still_wanted and not was_a_copy:
                steps.append(_as_shown(other, known[other]))
        known[quantity] = value
    is_too_long = any(size(*both_filled(equation, known)) > LARGEST_WORKING for equation in equations)
    return None if steps and is_too_long else tuple(steps)


def _next_subject(
    equations: list[Equation], known: Values, kept: set[Quantity]
) -> tuple[Equation, Quantity, Value] | None:
    """Labels such as AB = 3x + 1 go first, and then whatever leaves the fewest unknowns and the simplest formula."""
    choices = []
    for equation in equations:
        current = both_filled(equation, known)
        others = [q for q in dict.fromkeys(quantities(*current)) if q not in kept]
        for quantity in others:
            if is_label(equation) and equation.left is quantity:
                return equation, quantity, current.right
            value = subject(quantity, current)
            if value is not None and size(value) <= LARGEST_WORKING:
                is_root = isinstance(value, Operation) and value.operator == "sqrt"
                is_the_last = len(others) > 1 and not kept.isdisjoint(equation)  # a formula for the unknown
                is_variable = quantity.kind == "variable"
                rank = is_root, is_the_last, len(others), is_variable, not is_a_copy(equation), size(value)
                choices.append((rank, (equation, quantity, value)))
    return min(choices, key=lambda choice: choice[0])[1] if choices else None


def _as_shown(quantity: Quantity, value: Value) -> Equation:
    if isinstance(value, Operation) and value.operator == "sqrt" and any(quantities(value)):
        return Equation(quantity**2, value.operands[0])
    return Equation(quantity, value)


def _new_steps(steps: list[Equation], shown: list[Equation]) -> tuple[Equation, ...]:
    """Without those that only say again, in another order, what is there already."""

    def symbols(equation: Equation) -> str:
        return "".join(sorted(set(write(equation)) - set(" ()·°"))) + str(sum(map(str.isalnum, write(equation))))

    seen = set(map(symbols, shown))
    new = {symbols(step): step for step in steps if symbols(step) not in seen}
    return tuple(new.values())


def _rejected(claim: Equation, worked: Equation, known: Values, cited: Sequence[Statement]) -> tuple[Rejection, ...]:
    """The other solutions of the equation. No one writes that the root of AB² = 25 is not −5."""
    unknown, answer = valued_by(claim), Algebra().value(claim.right)
    sides = cross_multiplied(worked)
    if sides is None or unknown is None or answer is None:
        return ()
    difference = poly.plus(*sides, -1)
    others: list[float] = []
    match poly.unknowns(difference):
        case [Quantity(kind="sin", names=(angle,))] if angle is unknown and unknown.kind != "variable":
            others = [180 - (Algebra(Exact).value(claim.right) or 0)]
        case [only] if only is unknown and ((unknown,) in difference or _may_be_negative(unknown, known)):
            others = roots(unknown, difference) if poly.degree(difference) == 2 else []
    return tuple(
        _rejection(Equation(unknown, written(recognised(Exact(root)))), known, cited)
        for root in others
        if not math.isclose(root, answer, rel_tol=1e-6, abs_tol=1e-9)
    )


def _may_be_negative(unknown: Quantity, known: Values) -> bool:
    """Not a measure, nor a variable that plainly stands for one, as in AB = x or AB = 6x."""
    for measure, label in known.items():
        match label:
            case Operation(operator="*", operands=[int() | Fraction() as factor, multiplied]) if factor > 0:
                label = multiplied
        if label is unknown and measure.kind != "variable":
            return False
    return unknown.kind == "variable"


def _rejection(root: Equation, known: Values, cited: Sequence[Statement]) -> Rejection:
    """What rules a root out: a measure that cannot have the value that it would get, or a bound."""
    algebra = Algebra(Exact)
    values: Values = {root.left: root.right}  # type: ignore[dict-item]
    values |= {quantity: filled(value, values) for quantity, value in known.items()}
    for quantity, value in values.items():
        number = algebra.value(value)
        if number is not None and not algebra.allows(quantity, number):
            return Rejection(root, Equation(quantity, written(recognised(Exact(number)))))
    for statement in cited:
        about = [q for q in quantities_in(statement) if q in values]
        if (
            isinstance(statement, Relation)
            and solved_together([statement, *(Equation(q, values[q]) for q in about)]) is None
        ):
            return Rejection(root, statement)
    return Rejection(root, None)
