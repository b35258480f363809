"""Which facts a proof should rest on.

The search reaches a value by whatever it met first. But it also keeps the facts that were no news, and these often
give a shorter way. So go through the facts in order, and remember for each quantity the way to its value that
needs the fewest lines, as in a shortest-path search. No algebra is done here: the tracing confirms each route.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from geokit.engine import clock
from geokit.engine.algebra import Algebra
from geokit.engine.algebra.linear import STATED_RANGES
from geokit.engine.proof.entailment import Values, filled_in, same_crossing
from geokit.engine.state import State, facts_in
from geokit.engine.statements import Equation, Operation, Quantity, Relation, Statement, Value, quantities

LONGEST = 100  # facts; in a huge figure, routes longer than this are many and are not worth comparing


class Route(NamedTuple):
    """Sets of facts, as bits."""

    facts: int  # those from which a claim follows by algebra
    behind: int  # those, and all that they rest on
    stepwise: bool = True  # one equation and one unknown at a time, so that none is to spare

    @property
    def cost(self) -> int:
        """Of two routes with as many facts, the stepwise one reads better."""
        return 2 * self.behind.bit_count() + (not self.stepwise)


class Premise(NamedTuple):
    claim: Statement
    route: Route
    support: int  # the search's own route


class Inference(NamedTuple):
    """An equation that gives one of its quantities from the others."""

    route: Route
    about: tuple[Quantity, ...]
    ambiguous: tuple[Quantity, ...]  # those that it leaves with two values


class Routes:
    def __init__(self, state: State) -> None:
        self.state = state
        self.behind: list[int] = []  # for each fact
        self.premises: list[list[Premise]] = []  # for each fact
        self.best: dict[Quantity, Route] = {}
        self.costs: dict[Quantity, int] = {}  # of the best routes
        self.steps: dict[Quantity, list[Inference]] = {}
        self.labels: dict[Quantity, tuple[Value, Route]] = {}  # AB = 3x + 1, and what says so
        self.bounds: dict[Quantity, Route] = {}  # that an angle is acute or obtuse
        known = {quantity: state.known(quantity) for quantity in state.mentioned}
        self.values = {quantity: value for quantity, value in known.items() if value is not None}
        # No part of a better proof is longer than the whole of the search's own.
        own_proof = state.behind(facts_in(state.algebra.support_of(state.goal)))
        self.limit = 2 * min(len(own_proof), LONGEST) + 2
        self._go_through_facts()

    def _go_through_facts(self) -> None:
        completed: dict[int, dict[Quantity, int]] = {}  # the supports that each fact is the last of
        for quantity in self.values:
            support = self.state.algebra.support_of(quantity)
            if support.bit_count() <= LONGEST:
                completed.setdefault(support.bit_length() - 1, {})[quantity] = support
        for number, fact in enumerate(self.state.facts):
            clock.check()
            self.premises.append([self._premise(*premise) for premise in fact.premises])
            behind = 1 << number
            for premise in self.premises[number]:
                behind |= premise.route.behind
            self.behind.append(behind)
            self._take_in(number, fact.statement)
            for quantity, support in completed.get(number, {}).items():
                self._offer(quantity, self._as_found(support))

    def to(self, claim: Statement, support: int) -> Route:
        """The shortest route to a claim among the facts so far. Its support is the search's own."""
        found = self._as_found(support)
        if isinstance(claim, Relation) or found.behind.bit_count() <= 1:
            return found
        routes = [found, self._stated(claim), self._stated(Equation(claim.right, claim.left))]
        if all(quantity in self.best for quantity in quantities(*claim)):
            by_values = _joined(self.best[quantity] for quantity in quantities(*claim))
            if any(quantities(claim.right)):  # AB = CD by values takes extra lines, so it loses a tie
                by_values = by_values._replace(stepwise=False)
            routes.append(by_values)
        return min(filter(None, routes), key=lambda route: route.cost)

    def _premise(self, claim: Statement, support: int) -> Premise:
        best = Premise(claim, self.to(claim, support), support)
        if best.route.behind.bit_count() > 1:
            for other in same_crossing(claim, self.state.figure):
                route = self._stated(other)
                if route and route.cost < best.route.cost:
                    best = Premise(other, route, route.facts)
        return best

    def _by_fact(self, number: int) -> Route:
        return Route(1 << number, self.behind[number])

    def _stated(self, claim: Equation) -> Route | None:
        number = self.state.index.get(claim, len(self.behind))
        return self._by_fact(number) if number < len(self.behind) else None

    def _as_found(self, support: int) -> Route:
        behind = 0
        for number in facts_in(support):
            behind |= self.behind[number]
        return Route(support, behind, support.bit_count() <= 1)

    def _take_in(self, number: int, statement: Statement) -> None:
        own = self._by_fact(number)
        if isinstance(statement, Relation):
            if statement.kind in STATED_RANGES:
                self.bounds[statement.parts[0]] = own
                for step in self.steps.get(statement.parts[0], ()):
                    self._follow(step)
            return
        about = _about(statement)
        if own.cost >= self.limit or not all(quantity in self.values for quantity in about):
            return
        self._add_step(own, statement)
        labelled = [quantity for quantity in about if quantity in self.labels]
        if labelled:
            # With its labels put in, AB = CD is one equation in x.
            equation = filled_in(statement, {q: self.labels[q][0] for q in labelled})
            if self._depends_on_variables(equation):
                self._add_step(_joined([own, *(self.labels[q][1] for q in labelled)]), equation)
        elif {q.kind for q in about[1:]} == {"variable"} and statement.left is about[0]:
            self.labels[about[0]] = statement.right, own

    def _depends_on_variables(self, equation: Equation) -> bool:
        """False of x + (180 − x) = 180, which holds whatever x is."""
        known: Values = {q: self.values[q] for q in quantities(*equation) if q.kind != "variable"}
        return Algebra().why(filled_in(equation, known)) is None

    def _add_step(self, route: Route, equation: Equation) -> None:
        step = Inference(route, _about(equation), tuple(under_a_sine(*equation)))
        for quantity in step.about:
            self.steps.setdefault(quantity, []).append(step)
        self._follow(step)

    def _follow(self, step: Inference) -> None:
        if outcome := self._outcome(step):
            self._offer(*outcome)

    def _outcome(self, step: Inference) -> tuple[Quantity, Route] | None:
        """Only the dearest of a step's quantities can gain from it, and only if the others are known."""
        costs = [self.costs.get(quantity, self.limit) for quantity in step.about]
        dearest = max(costs, default=0)
        if dearest <= step.route.cost or costs.count(dearest) > 1:
            return None
        target = step.about[costs.index(dearest)]
        routes = [self.best[quantity] for quantity in step.about if quantity is not target]
        if target in step.ambiguous:
            if target not in self.bounds:
                return None
            routes.append(self.bounds[target])
        return target, _joined([step.route, *routes])

    def _offer(self, quantity: Quantity, route: Route) -> None:
        """Take a route if it is the best so far, and see what it leads to."""
        pending = [(quantity, route)]
        for quantity, route in pending:
            if route.cost < self.costs.get(quantity, self.limit):
                self.best[quantity], self.costs[quantity] = route, route.cost
                pending += filter(None, map(self._outcome, self.steps.get(quantity, ())))


def _joined(routes: Iterable[Route]) -> Route:
    facts = behind = 0
    stepwise = True
    for route in routes:
        facts |= route.facts
        behind |= route.behind
        stepwise &= route.stepwise
    return Route(facts, behind, stepwise)


def _about(equation: Equation) -> tuple[Quantity, ...]:
    return tuple(dict.fromkeys(quantities(*equation)))


def under_a_sine(*values: Value) -> Iterator[Quantity]:
    for value in values:
        if type(value) is Operation:
            if value.operator == "sin":
                yield from quantities(value)
            else:
                yield from under_a_sine(*value.operands)
