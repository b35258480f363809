"""The cheapest way to the goal through a pool of lines, by Dijkstra's search.

It does the algebra that a student does: an equation gives one value from those found so far; or one unknown is held,
other quantities are written in terms of it, and a last equation fixes it.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from geokit.engine import clock
from geokit.engine.algebra.linear import STATED_RANGES
from geokit.engine.polish import costs
from geokit.engine.polish.pool import Line, Pool, is_reordered
from geokit.engine.polish.slopes import Point, Slopes, cancel
from geokit.engine.proof.entailment import Values, entails, filled_in, same_crossing
from geokit.engine.proof.routes import under_a_sine
from geokit.engine.proof.working import is_a_copy, is_label, valued_by
from geokit.engine.statements import Equation, Quantity, Relation, Statement, Value, quantities

# Equations looked at before no more unknowns are held. It is no time, so the proof is the same on every run.
MOST_WORK = 25_000
MOST_HELD = 7  # equations that are written in terms of one unknown


@dataclass(eq=False)
class Way:
    """How something is shown. Each unit of cost is a bit of `behind`, so a line that is used twice counts once."""

    behind: int
    parts: Sequence[Way] = ()
    line: Line | None = None  # None for algebra
    equations: tuple[Equation, ...] = ()  # that the algebra solves together
    slope: float = 1.0  # of a quantity that is written in terms of an unknown
    instead: Statement | None = None  # another right angle of the same crossing, which a theorem takes as well


class Stated(NamedTuple):
    statement: Statement


class Right(NamedTuple):
    """The premise that two lines are perpendicular, by any of their angles."""

    angle: Quantity
    degrees: int = 90


class Link(NamedTuple):
    quantity: Quantity
    unknown: Quantity


@dataclass(eq=False)
class Row:
    """An equation that has been shown, or else a premise that waits to be."""

    equation: Equation
    slopes: Slopes
    way: Way | None
    degrees: dict[tuple[Quantity, ...], int] = field(default_factory=dict)

    def degree(self, unknowns: tuple[Quantity, ...]) -> int:
        if unknowns not in self.degrees:
            self.degrees[unknowns] = costs.degree(self.equation, unknowns)
        return self.degrees[unknowns]


def key_of(claim: Statement) -> Hashable:
    """What has to be reached for a claim to be shown: a relation, a quantity's value, or an equation either way."""
    if isinstance(claim, Relation):
        return Stated(claim)
    return valued_by(claim) or frozenset(claim)


def is_trivial(statement: Statement) -> bool:
    return statement[0] == statement[1]


class Search:
    def __init__(self, pool: Pool, goal: Statement, admits: Callable[[Statement], bool]) -> None:
        self.figure = pool.state.figure
        self.point = Point(pool.state.algebra)
        self.claim = goal
        self.goal = key_of(goal)
        self.admits = admits
        self.takes_any_root = pool.takes_a_root
        self.reached: dict[Hashable, Way] = {}
        self.offered: dict[Hashable, int] = {}
        self.heap: list[tuple[int, int, Hashable, Way, int]] = []
        self.turn = count()
        self.bits = 0
        self.work = 0
        self.rows: dict[Quantity, list[Row]] = defaultdict(list)
        self.links: dict[Quantity, dict[Quantity, Way]] = defaultdict(dict)  # by quantity, and then by unknown
        self.bounds: dict[Quantity, Way] = {}
        self.waiting: dict[Hashable, list[tuple[Line, list[Hashable]]]] = defaultdict(list)
        self.expressions: dict[Value, Hashable] = {}  # whose values are claimed, as in sin ∠A = 3/5
        self.asked: set[Hashable] = set()
        self._ask(goal)
        for line in pool.lines:
            self._wait(line)

    def run(self) -> Way | None:
        """None if the work ran out."""
        while self.heap and self.work < 2 * MOST_WORK:
            clock.check()
            *_, key, way, own = heapq.heappop(self.heap)
            if key in self.reached:
                continue
            if not self._is_sound(key, way):
                self.offered.pop(key, None)
                continue
            way.behind |= (1 << own) - 1 << self.bits
            self.bits += own
            self.reached[key] = way
            if key == self.goal:
                return way
            self._go_on_from(key, way)
        return None

    def _wait(self, line: Line) -> None:
        keys: list[Hashable] = []
        for premise in line.premises:
            if is_trivial(premise):
                continue
            if line.kind == "theorem" and premise[1] == 90 and same_crossing(premise, self.figure):
                keys.append(Right(premise[0]))  # type: ignore[arg-type]
            else:
                keys.append(self._ask(premise))
        for key in dict.fromkeys(keys):
            self.waiting[key].append((line, keys))
        if not keys:
            self._offer_line(line, keys)

    def _ask(self, claim: Statement) -> Hashable:
        key = key_of(claim)
        if isinstance(claim, Equation) and isinstance(key, frozenset) and key not in self.asked:
            self.asked.add(key)
            if not any(quantities(claim.right)):
                self.expressions[claim.left] = key
            self._add_row(claim, None)
        return key

    def _add_row(self, equation: Equation, way: Way | None) -> None:
        if slopes := self.point.slopes(equation):
            row = Row(equation, slopes, way)
            for quantity in slopes:
                self.rows[quantity].append(row)
            self._follow(row)

    def _offer(self, key: Hashable, own: int, parts: Sequence[Way], **details: object) -> None:
        behind = 0
        for part in parts:
            behind |= part.behind
        cost = behind.bit_count() + own
        if key not in self.reached and cost < self.offered.get(key, cost + 1):
            self.offered[key] = cost
            way = Way(behind, parts, **details)  # type: ignore[arg-type]
            heapq.heappush(self.heap, (cost, next(self.turn), key, way, own))

    def _offer_line(self, line: Line, keys: list[Hashable]) -> None:
        if all(key in self.reached for key in keys):
            key = key_of(line.statement) if line.kind == "algebra" else Stated(line.statement)
            common = costs.COPY * (len(line.premises) - len(keys))
            self._offer(key, line.cost + common, [self.reached[one] for one in keys], line=line)

    def _is_sound(self, key: Hashable, way: Way) -> bool:
        """Slopes cannot tell that an equation has a second root, so the algebra confirms what is not linear."""
        if way.line is not None:
            return way.line.kind in ("given", "algebra") or self.admits(way.line.statement)
        if isinstance(key, Link) or not way.equations or self.takes_any_root:
            return True
        known: Values = {q: self.point[q] for q in _unknowns(way.equations) if self._is_put_in(q, way)}
        if all(costs.degree(one, _unknowns([one]) - known.keys()) <= 1 for one in way.equations):
            return True
        claim = Equation(key, self.point[key]) if isinstance(key, Quantity) else way.equations[-1]
        equations = way.equations if isinstance(key, Quantity) else way.equations[:-1]
        bounds = [part.line.statement for part in way.parts if part.line and part.line.statement[0] in STATED_RANGES]
        self.work += 20
        return entails([*bounds, *(filled_in(one, known) for one in equations)], filled_in(claim, known), rounded=False)

    def _is_put_in(self, quantity: Quantity, way: Way) -> bool:
        value = self.reached.get(quantity)
        return value is not None and not value.behind & ~way.behind

    def _go_on_from(self, key: Hashable, way: Way) -> None:
        for line, keys in self.waiting.get(key, ()):
            self._offer_line(line, keys)
        match key:
            case Stated(Equation() as equation):
                self._offer(key_of(equation), 0, [way])
                if not valued_by(equation):
                    self._add_row(equation, way)
                    self._rearrange(equation, way)
            case Stated(Relation(kind, (Quantity() as angle,))) if kind in STATED_RANGES:
                self.bounds[angle] = way
                for row in self.rows[angle]:
                    self._follow(row)
            case Link(quantity, unknown) if self.work < MOST_WORK and not self.reached.keys() & {quantity, unknown}:
                self.links[quantity][unknown] = way
                for row in self.rows[quantity]:
                    self._follow(row, None if unknown in row.slopes else [unknown])
            case Quantity():
                if key.kind == "angle" and abs(self.point[key] - 90) < 1e-7:
                    right = Equation(key, 90)
                    for one in (right, *same_crossing(right, self.figure)):
                        self._offer(Right(one.left), 0, [way], instead=right)  # type: ignore[arg-type]
                for row in self.rows[key]:
                    self._follow(row)

    def _rearrange(self, equation: Equation, way: Way) -> None:
        """The statement to prove may be this proportion, cross-multiplied."""
        claim = self.claim
        if isinstance(claim, Equation) and is_reordered(equation, claim) and entails([equation], claim, rounded=False):
            self._offer(self.goal, costs.SUBSTITUTION, [way])

    def _follow(self, row: Row, unknowns: Iterable[Quantity] | None = None) -> None:
        """See what a row gives now, holding each of these unknowns in turn; by default, each that it has to do with."""
        self.work += 1
        if row.way is None and frozenset(row.equation) in self.reached:
            return
        left = tuple(q for q in row.slopes if q not in self.reached)
        parts = [self.reached[q] for q in row.slopes if q in self.reached]
        if row.way is not None and (claim := self.expressions.get(row.equation.left)):
            self._evaluate(claim, row, row.way)
        if row.way is None and not left:
            self._offer(frozenset(row.equation), costs.VALUE, parts)
        elif row.way is not None and len(left) == 1:
            self._solve_alone(row, left[0], [row.way, *parts])
        elif left and self.work < MOST_WORK:
            if unknowns is None:
                unknowns = dict.fromkeys([*left, *(unknown for q in left for unknown in self.links[q])])
            for unknown in unknowns:
                if unknown not in self.reached:
                    self._holding(unknown, row, left, parts)

    def _evaluate(self, claim: Hashable, row: Row, way: Way) -> None:
        """With BC and AB known, sin ∠A = BC/AB gives sin ∠A with no need to find ∠A."""
        needed = list(quantities(row.equation.right))
        if all(quantity in self.reached for quantity in needed):
            bounds = [self.bounds[angle] for angle in under_a_sine(row.equation.left) if angle in self.bounds]
            self._offer(claim, costs.SUBSTITUTION, [way, *bounds, *(self.reached[quantity] for quantity in needed)])

    def _solve_alone(self, row: Row, quantity: Quantity, parts: list[Way]) -> None:
        own = costs.COPY
        if not is_a_copy(row.equation):
            own = costs.SUBSTITUTION if quantity in row.equation else costs.VALUE
            own += costs.of_a_number(self.point[quantity])
        if quantity.kind != "variable" and quantity in under_a_sine(*row.equation):
            if quantity not in self.bounds:
                return
            parts.append(self.bounds[quantity])
        if row.degree((quantity,)) >= costs.NO_POLYNOMIAL:
            own += costs.INVERSE_TRIGONOMETRY
            if costs.of_a_number(self.point[quantity]):
                own += costs.UNTIDY_ANGLE
        self._offer(quantity, own, parts, equations=(row.equation,))

    def _holding(self, unknown: Quantity, row: Row, left: tuple[Quantity, ...], parts: list[Way]) -> None:
        self.work += 1
        missing = [q for q in left if q is not unknown and unknown not in self.links[q]]
        if len(missing) > 2 or (missing and row.way is None) or len(missing) == len(left):
            return
        links = {q: self.links[q][unknown] for q in left if q is not unknown and q not in missing}
        drift = [row.slopes[q] * link.slope for q, link in links.items()] + [row.slopes.get(unknown, 0.0)]
        pivot = [row.slopes[q] for q in missing[:1]]
        if len(missing) == 2:  # they count as one if either is known in terms of the other, as two halves are
            if not (tie := self.links[missing[1]].get(missing[0])):
                return
            links[missing[1]] = tie
            pivot.append(row.slopes[missing[1]] * tie.slope)
        equations = (*dict.fromkeys(one for link in links.values() for one in link.equations), row.equation)
        if len(equations) > MOST_HELD:
            return
        parts = [*parts, *links.values()]
        if row.way is None:
            if cancel(drift):
                self._offer(frozenset(row.equation), costs.VALUE, parts, equations=equations)
            return
        parts.append(row.way)
        degree = row.degree(left)
        if not missing:
            if degree <= 2 and not cancel(drift):
                holding = costs.SEEN_TWICE if all(map(is_a_copy, equations[:-1])) else costs.HOLDING
                own = costs.VALUE + holding + costs.QUADRATIC * (degree - 1)
                self._offer(unknown, own + costs.of_a_number(self.point[unknown]), parts, equations=equations)
        elif degree == 1 and not cancel(pivot):
            if cancel(drift):  # the unknown drops out
                self._offer(missing[0], costs.VALUE + costs.HOLDING + costs.DROPPING_OUT, parts, equations=equations)
            else:
                own = 0 if is_a_copy(row.equation) or is_label(row.equation) else costs.IN_TERMS_OF_IT
                slope = -sum(drift) / sum(pivot)
                own += costs.of_a_number(60 * slope)
                self._offer(Link(missing[0], unknown), own, parts, equations=equations, slope=slope)


def _unknowns(equations: Iterable[Equation]) -> set[Quantity]:
    return {quantity for equation in equations for quantity in quantities(*equation)}


def lines_of(way: Way) -> Iterator[Way]:
    """The ways behind this one that are a rule's line, each after those that it rests on."""
    seen: set[Way] = set()
    pending = [way]
    while pending:
        if unseen := [part for part in pending[-1].parts if part not in seen]:
            pending.append(unseen[0])
            continue
        seen.add(last := pending.pop())
        if last.line is not None and last.line.kind != "algebra":
            yield last
