"""Which facts a proof should rest on.

The search reaches a value by whatever it met first. But it also keeps the facts that were no news, and these often
give a shorter way. So go through the facts in order, and remember for each quantity the way to its value that
needs the fewest lines, as in a shortest-path search. No algebra is done here: the tracing confirms each route.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from geokit.engine.algebra import Algebra
from geokit.engine.proof.entailment import same_crossing
from geokit.engine.state import State, facts_in
from geokit.engine.statements import Equation, Operation, Quantity, Relation, Statement, Value, quantities, substitute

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


class Step(NamedTuple):
    """An equation that gives one of its quantities from the others."""

    route: Route
    about: tuple[Quantity, ...]
    hidden: tuple[Quantity, ...]  # those that it leaves with two values


class Routes:
    def __init__(self, state: State) -> None:
        self.state = state
        self.behind: list[int] = []  # for each fact
        self.premises: list[list[Premise]] = []  # for each fact
        self.best: dict[Quantity, Route] = {}
        self.costs: dict[Quantity, int] = {}  # of the best routes
        self.steps: dict[Quantity, list[Step]] = {}
        self.labels: dict[Quantity, tuple[Value, int]] = {}  # AB = 3x + 1, and the fact that says so
        self.bounds: dict[Quantity, Route] = {}  # that an angle is acute or obtuse
        self.values = {q: number for q in state.mentioned if (number := state.known(q)) is not None}
        # No part of a better proof is longer than the whole of the search's own.
        self.limit = 2 * min(len(state.behind(facts_in(state.algebra.support_of(state.goal)))), LONGEST) + 2
        completed: dict[int, list[Quantity]] = {}  # the values that the search knew once it had each fact
        for quantity in self.values:
            completed.setdefault(state.algebra.support_of(quantity).bit_length() - 1, []).append(quantity)
        for number, fact in enumerate(state.facts):
            premises = [self._premise(claim, support) for claim, support in fact.premises]
            self.premises.append(premises)
            self.behind.append(1 << number | (_joined(p.route for p in premises).behind if premises else 0))
            self._take_in(number, fact.statement)
            for quantity in completed.get(number, ()):
                if (support := state.algebra.support_of(quantity)).bit_count() <= LONGEST:
                    self._offer(quantity, self._as_found(support))

    def to(self, claim: Statement, support: int) -> Route:
        """The shortest route to a claim among the facts seen so far. The search's own route is its support."""
        routes = [self._as_found(support)]
        if isinstance(claim, Equation) and routes[0].behind.bit_count() > 1:
            routes += filter(None, map(self._stated, (claim, Equation(claim.right, claim.left))))
            if all(quantity in self.best for quantity in quantities(*claim)):
                by_values = _joined(self.best[quantity] for quantity in quantities(*claim))
                # To show AB = CD by their values takes extra lines, so that route loses a tie.
                routes.append(by_values._replace(stepwise=False) if any(quantities(claim.right)) else by_values)
        return min(routes, key=lambda route: route.cost)

    def _premise(self, claim: Statement, support: int) -> Premise:
        options = [Premise(claim, self.to(claim, support), support)]
        for other in same_crossing(claim, self.state.figure) if options[0].route.behind.bit_count() > 1 else ():
            if route := self._stated(other):
                options.append(Premise(other, route, route.facts))
        return min(options, key=lambda premise: premise.route.cost)

    def _stated(self, claim: Equation) -> Route | None:
        number = self.state.index.get(claim, len(self.behind))
        return Route(1 << number, self.behind[number]) if number < len(self.behind) else None

    def _as_found(self, support: int) -> Route:
        behind = 0
        for number in facts_in(support):
            behind |= self.behind[number]
        return Route(support, behind, support.bit_count() <= 1)

    def _take_in(self, number: int, statement: Statement) -> None:
        own = Route(1 << number, self.behind[number])
        if isinstance(statement, Relation):
            if statement.kind in ("acute", "obtuse"):
                self.bounds[statement.parts[0]] = own
                for step in self.steps.get(statement.parts[0], ()):
                    self._follow(step)
            return
        about = tuple(dict.fromkeys(quantities(*statement)))
        if own.cost >= self.limit or not all(quantity in self.values for quantity in about):
            return
        self._add_step(Step(own, about, tuple(_under_a_sine(*statement))))
        if labels := {q: self.labels[q] for q in about if q in self.labels}:
            # With its labels put in, AB = CD is one equation in x.
            labelled = Equation(*(substitute(x, {q: label for q, (label, _) in labels.items()}) for x in statement))
            if self._depends_on_variables(labelled):
                route = _joined([own, *(Route(1 << n, self.behind[n]) for _, n in labels.values())])
                about = tuple(dict.fromkeys(quantities(*labelled)))
                self._add_step(Step(route, about, tuple(_under_a_sine(*labelled))))
        elif len(about) > 1 and statement.left is about[0] and all(q.kind == "variable" for q in about[1:]):
            self.labels[about[0]] = statement.right, number

    def _depends_on_variables(self, equation: Equation) -> bool:
        """False of x + (180 − x) = 180, which holds whatever x is."""
        known: dict[Quantity, Value] = {q: self.values[q] for q in quantities(*equation) if q.kind != "variable"}
        return Algebra().why(Equation(*(substitute(side, known) for side in equation))) is None

    def _add_step(self, step: Step) -> None:
        for quantity in step.about:
            self.steps.setdefault(quantity, []).append(step)
        self._follow(step)

    def _follow(self, step: Step) -> None:
        if outcome := self._outcome(step):
            self._offer(*outcome)

    def _outcome(self, step: Step) -> tuple[Quantity, Route] | None:
        """Only the dearest of a step's quantities can gain from it, and only if the others are known."""
        costs = [self.costs.get(quantity, self.limit) for quantity in step.about]
        dearest = max(costs, default=0)
        if dearest <= step.route.cost or costs.count(dearest) > 1:
            return None
        target = step.about[costs.index(dearest)]
        if target in step.hidden and target not in self.bounds:
            return None
        bound = [self.bounds[target]] if target in step.hidden else []
        return target, _joined([step.route, *bound, *(self.best[q] for q in step.about if q is not target)])

    def _offer(self, quantity: Quantity, route: Route) -> None:
        """Take a route if it is the best so far, and see what it leads to."""
        pending = [(quantity, route)]
        for quantity, route in pending:
            if route.cost < self.costs.get(quantity, self.limit):
                self.best[quantity], self.costs[quantity] = route, route.cost
                pending += filter(None, map(self._outcome, self.steps.get(quantity, ())))


def _joined(routes: Iterable[Route]) -> Route:
    facts, behind, stepwise = 0, 0, True
    for route in routes:
        facts, behind, stepwise = facts | route.facts, behind | route.behind, stepwise and route.stepwise
    return Route(facts, behind, stepwise)


def _under_a_sine(*values: Value) -> Iterator[Quantity]:
    for value in values:
        if type(value) is Operation:
            yield from quantities(value) if value.operator == "sin" else _under_a_sine(*value.operands)
