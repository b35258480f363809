"""What several non-linear equations give together. Each is a polynomial that equals zero, with its support."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import permutations

from geokit.engine import clock
from geokit.engine.algebra import polynomials as poly
from geokit.engine.algebra.linear import Row
from geokit.engine.algebra.polynomials import Monomial
from geokit.engine.statements import Quantity

MOST_ELIMINATED = 24  # equations; the shortest are taken


def consequences(rows: list[Row], share: float) -> Iterator[Row]:
    """Simpler equations that follow, the cheapest first. Two that agree to within a share count as one."""
    if len(rows) < 2:
        return
    yield from _cancellations(rows, share)
    yield from _comparisons(rows, share)
    small = _with_unknowns(rows, 0, 3)
    fewer = []
    for row in _substitutions(small, share):
        fewer.append(row)
        yield row
    if fewer:
        yield from _substitutions(_distinct(_with_unknowns(fewer + small, 2, 2)), share)


def combination(target: Row, rows: list[Row]) -> int | None:
    """The support of a polynomial that is a sum of multiples of the rows; None if it is not."""
    pivots: dict[Monomial, Row] = {}

    def reduced(row: Row) -> Row:
        polynomial, support = row
        for monomial, pivot in pivots.items():
            if monomial in polynomial:
                polynomial = poly.plus(polynomial, pivot.polynomial, -polynomial[monomial])
                support |= pivot.support
        return Row(polynomial, support)

    if not set().union(*(row.polynomial for row in rows)).issuperset(target.polynomial):
        return None
    for polynomial, support in map(reduced, rows):
        clock.check()
        if polynomial:
            pivots[poly.leading(polynomial)] = Row(poly.monic(polynomial), support)
    rest, support = reduced(target)
    return None if rest else support


def elimination(target: Row, rows: list[Row], nonzero: Callable[[Quantity], int | None]) -> int | None:
    """The support of a polynomial that vanishes once the rows are put into it, one unknown at a time (Wu's method).

    `nonzero` gives the support of the fact that an unknown is not zero, so that one may multiply through by it.
    """
    rows = sorted(rows, key=lambda row: len(row.polynomial))[:MOST_ELIMINATED]
    while target.polynomial:
        clock.check()
        wanted = poly.unknowns(target.polynomial)
        ways = [way for row in rows for unknown in wanted if (way := _solved_for(unknown, row, nonzero))]
        if not ways:
            return None
        _, unknown, pivot = min(ways, key=lambda way: way[0])
        others = (_put_into(row, unknown, pivot) for row in rows if row.polynomial is not pivot.polynomial)
        rows = [row for row in others if len(row.polynomial) > 1]
        target = _put_into(target, unknown, pivot)
    return target.support


def _solved_for(
    unknown: Quantity, row: Row, nonzero: Callable[[Quantity], int | None]
) -> tuple[tuple[int, ...], Quantity, Row] | None:
    """A row that has the unknown in just one term, and how awkward it would be to solve for that."""
    terms = [monomial for monomial in row.polynomial if unknown in monomial]
    if len(terms) != 1:
        return None
    support = row.support
    beside = [other for other in terms[0] if other is not unknown]
    for reason in map(nonzero, beside):
        if reason is None:
            return None
        support |= reason
    is_plain = unknown.kind in ("length", "radius", "variable")  # a sine or an area is put in first
    return (
        (is_plain, unknown.kind == "variable", len(beside), len(row.polynomial)),
        unknown,
        Row(row.polynomial, support),
    )


def _put_into(row: Row, unknown: Quantity, pivot: Row) -> Row:
    """The pseudo-remainder: with a·uᵏ + b = 0, each uᵏ of the row becomes −b/a."""
    rest, *_, factor = powers = poly.in_powers_of(unknown, pivot.polynomial)
    degree = len(powers) - 1
    polynomial, support = row
    while polynomial and len(own := poly.in_powers_of(unknown, polynomial)) > degree:
        highest = len(own) - 1
        lower = {monomial: c for monomial, c in polynomial.items() if monomial.count(unknown) < highest}
        replaced = poly.times(poly.times(own[-1], rest), {(unknown,) * (highest - degree): 1.0})
        polynomial = poly.plus(poly.times(lower, factor), replaced, -1)
        support |= pivot.support
    return Row(polynomial, support)


def _distinct(rows: list[Row]) -> list[Row]:
    found: dict[Hashable, Row] = {}
    for row in rows:
        found.setdefault(poly.fingerprint(poly.monic(row.polynomial)), row)
    return list(found.values())


def _with_unknowns(rows: list[Row], least: int, most: int) -> list[Row]:
    return [row for row in rows if least <= len(poly.unknowns(row.polynomial)) <= most]


def _are_one_equation(first: poly.Polynomial, second: poly.Polynomial, share: float) -> bool:
    return poly.nearly_equal(poly.monic(first), poly.monic(second), share)


def _cancellations(rows: list[Row], share: float) -> Iterator[Row]:
    """Gaussian elimination on the non-linear terms."""
    pivots: dict[Monomial, Row] = {}
    for original in rows:
        clock.check()
        polynomial, support = original
        for monomial, pivot in pivots.items():
            if monomial in polynomial:
                if _are_one_equation(polynomial, pivot.polynomial, share):
                    polynomial = {}
                    break
                polynomial = poly.plus(polynomial, pivot.polynomial, -polynomial[monomial])
                support |= pivot.support
        if polynomial and polynomial is not original.polynomial:
            yield Row(polynomial, support)
        if poly.degree(polynomial) > 1:
            pivots[poly.leading(polynomial)] = Row(poly.monic(polynomial), support)


def _comparisons(rows: list[Row], share: float) -> Iterator[Row]:
    """Two equations that each give one quantity, as u = r·a and u = r·b do."""
    defined: dict[Monomial, Row] = {}
    for row in rows:
        for monomial in row.polynomial:
            if len(row.polynomial) != 2 or len(monomial) != 1:
                continue
            first = defined.setdefault(monomial, row)
            if not _are_one_equation(row.polynomial, first.polynomial, share):
                factor = -row.polynomial[monomial] / first.polynomial[monomial]
                yield Row(poly.plus(row.polynomial, first.polynomial, factor), row.support | first.support)


def _substitutions(rows: list[Row], share: float) -> Iterator[Row]:
    """Solve one equation for an unknown in which it is linear, and put that into another."""
    with_unknowns = [(row, poly.unknowns(row.polynomial)) for row in rows]
    for (first, in_first), (second, in_second) in permutations(with_unknowns, 2):
        clock.check()
        if len({*in_first, *in_second}) > 3 or poly.degree(first.polynomial) * poly.degree(second.polynomial) > 6:
            continue
        if _are_one_equation(first.polynomial, second.polynomial, share):
            continue
        for unknown in in_first:
            if unknown in in_second and all(monomial.count(unknown) <= 1 for monomial in first.polynomial):
                if result := poly.eliminate(unknown, first.polynomial, second.polynomial):
                    yield Row(result, first.support | second.support)
                break
