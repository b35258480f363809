"""What a few statements give on their own, and which of them are needed for it."""

from collections.abc import Callable, Iterable
from itertools import product

from geokit.engine import clock
from geokit.engine.algebra import Algebra, Contradiction
from geokit.engine.figure import Figure
from geokit.engine.statements import Equation, Quantity, Statement, Value, quantities, substitute

Values = dict[Quantity, Value]

MOST_PRUNED = 40  # trying to drop each premise in turn is quadratic, so a longer list is left as it is


def filled_in(equation: Equation, values: Values) -> Equation:
    return Equation(*(substitute(side, values) for side in equation))


def solved_together(statements: Iterable[Statement], number: type = float, *, rounded: bool = True) -> Algebra | None:
    """An algebra that knows just these statements, or None if they conflict.

    Bit i of a support is the i-th statement.
    """
    algebra = Algebra(number)
    algebra.rounded = rounded
    # Ranges go in first, since they choose between an equation's roots.
    numbered = sorted(enumerate(statements), key=lambda item: isinstance(item[1], Equation))
    try:
        for i, statement in numbered:
            if isinstance(statement, Equation):
                algebra.add(statement, 1 << i)
            else:
                algebra.restrict(statement, 1 << i)
        algebra.settle()
    except Contradiction:
        return None
    return algebra


def entails(statements: Iterable[Statement], claim: Equation, *, rounded: bool = True) -> bool:
    algebra = solved_together(statements, rounded=rounded)
    return algebra is not None and algebra.implies(claim) is not None


def same_crossing(statement: Statement, figure: Figure) -> list[Equation]:
    """If it says that an angle is right, the other right angles of those two lines. A theorem takes any of them."""
    match statement:
        case Equation(Quantity(kind="angle", names=(a, vertex, b)), 90):
            ends = product((a, figure.beyond(a, vertex)), (b, figure.beyond(b, vertex)))
            return [Equation(figure.angle(p, vertex, q), 90) for p, q in ends if p and q][1:]
    return []


def minimal(items: Iterable[int], enough: Callable[[list[int]], bool]) -> list[int]:
    """Drop each item in turn, latest first, if the rest are still enough."""
    kept = list(items)
    if len(kept) > MOST_PRUNED:
        return kept
    for i in reversed(range(len(kept))):
        clock.check()
        rest = kept[:i] + kept[i + 1 :]
        if enough(rest):
            kept = rest
    return kept


def needed_for(claim: Equation, statements: dict[int, Statement], *, rounded: bool = True) -> list[int]:
    """The numbers of the statements that the claim cannot do without."""
    wanted = set(quantities(*claim))
    about = {n: set(quantities(*statement)) for n, statement in statements.items()}

    def enough(some: list[int]) -> bool:
        possible = _might_fix(wanted, [about[n] for n in some])
        return possible and entails([statements[n] for n in some], claim, rounded=rounded)

    return minimal(statements, enough)


def _might_fix(wanted: set[Quantity], equations: list[set[Quantity]]) -> bool:
    """A quick test that spares most of the algebra: an equation with an unknown all its own says nothing of others."""
    while True:
        seen: set[Quantity] = set()
        shared = set(wanted)
        for equation in equations:
            shared |= seen & equation
            seen |= equation
        if not wanted <= seen or seen <= shared:
            return wanted <= seen
        equations = [equation for equation in equations if equation <= shared]
