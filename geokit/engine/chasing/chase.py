"""The three tables of a state, and what passes between them and the rest of its algebra."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, TypeVar

from geokit.engine import clock
from geokit.engine.algebra import Algebra
from geokit.engine.algebra import polynomials as poly
from geokit.engine.algebra.exact import Exact
from geokit.engine.algebra.misses import is_linear
from geokit.engine.chasing import vectors
from geokit.engine.chasing.table import Table, Vector
from geokit.engine.figure import Figure
from geokit.engine.proof.forms import recognised, written
from geokit.engine.statements import Equation, Quantity, Statement, Value, length, quantities

# Each is the reason on a line of a proof.
ANGLES, RATIOS, SQUARES = "angle chasing", "ratio chasing", "adding squares"
CHASES = (ANGLES, RATIOS, SQUARES)

Found = TypeVar("Found")


def same(first: float, second: float = 0.0) -> bool:
    """Whether two sums of fingerprints agree."""
    return abs(first - second) < 1e-9


def exactly(number: float) -> Value:
    """As a simple fraction or the root of one, if it is."""
    near = Fraction(number).limit_denominator(1000)
    if math.isclose(near, number, rel_tol=1e-12):
        return near.numerator if near.denominator == 1 else near
    return written(recognised(Exact(number)))


def stays_in_tables(statement: Statement) -> bool:
    """The rest of the algebra wants values, and the lengths that it can add. More would only slow it down."""
    if not isinstance(statement, Equation):
        return False
    about = set(quantities(*statement))
    if any(quantity.kind == "angle" for quantity in about):
        return len(about) > 1
    return not all(map(is_linear, statement)) and (len(about) > 2 or not vectors.in_logarithms(statement))


def in_ratio(first: Quantity, second: Quantity, ratio: float) -> Equation:
    if ratio < 1 - 1e-9:
        first, second, ratio = second, first, 1 / ratio
    factor = exactly(ratio)
    return Equation(first, second if factor == 1 else factor * second)


def sums(reason: str, figure: Figure, statement: Statement) -> list[Vector]:
    """What a statement makes zero, in the unknowns of one chase."""
    if reason == ANGLES:
        return vectors.in_directions(figure, statement)
    return vectors.in_logarithms(statement) if reason == RATIOS else vectors.in_squares(statement)


class Chase:
    """It takes in facts as it is asked, so a problem that needs no chase pays for none."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.tables = {reason: Table() for reason in CHASES}
        self._facts: list[Statement] = []
        self._squared = 0  # how many facts the table of squares has taken in
        self._ratios_squared = 0
        self._rows = 0  # how many rows of the algebra have been looked at
        self._remembered: tuple[Any, ...] = ()

    def fork(self) -> Chase:
        twin = Chase.__new__(Chase)
        vars(twin).update(vars(self))
        twin.tables = {reason: table.fork() for reason, table in self.tables.items()}
        twin._facts = list(self._facts)
        return twin

    def __len__(self) -> int:
        return len(self._facts)

    def take_in(self, statement: Statement, *, is_news: bool = True) -> None:
        self._facts.append(statement)
        if is_news:
            self._add(ANGLES, statement)
            self._add(RATIOS, statement)

    def _add(self, reason: str, statement: Statement) -> None:
        clock.check()
        for vector in sums(reason, self.figure, statement):
            self.tables[reason].add(vector, statement)

    def take_from(self, algebra: Algebra) -> None:
        """What only sums or trigonometry show: AB = AM + MB and AM = MB give AB = 2·AM."""
        if len(algebra.rows) == self._rows:
            return
        self._rows = len(algebra.rows)
        first_like: dict[Hashable, tuple[Quantity, float]] = {}
        for quantity, (polynomial, _) in algebra.rows.items():
            number = poly.constant(polynomial)
            if quantity.kind == "angle" and number is not None:
                if self.tables[ANGLES].constant(vectors.angle_vector(self.figure, *quantity.names)) is None:
                    self._add(ANGLES, Equation(quantity, exactly(number)))
            elif not vectors.is_magnitude(quantity):
                continue
            elif number is not None:
                if not same(self.size(quantity)):
                    self._add(RATIOS, Equation(quantity, exactly(number)))
            else:
                term = poly.leading(polynomial)
                own = quantity, polynomial[term]
                if len(polynomial) == 1 and vectors.is_magnitude(term[0]):
                    other, factor = term[0], 1.0
                else:
                    other, factor = first_like.setdefault(poly.fingerprint(poly.monic(polynomial)), own)
                if not same(self.size(quantity), self.size(other)) and own[1] / factor > 0:
                    self._add(RATIOS, in_ratio(quantity, other, own[1] / factor))

    @property
    def squares(self) -> Table:
        """The dearest table, which few problems need."""
        for statement in self._facts[self._squared :]:
            self._add(SQUARES, statement)
        self._squared = len(self._facts)
        ratios = self.tables[RATIOS]
        if len(ratios.sources) > self._ratios_squared:
            self._ratios_squared = len(ratios.sources)
            lengths = [length(*pair) for pair in combinations(self.figure.at, 2)]
            for equation in self.proportions([*lengths, *(circle.radius for circle in self.figure.circles)]):
                self._add(SQUARES, equation)
        return self.tables[SQUARES]

    def proportions(self, magnitudes: Iterable[Quantity]) -> Iterator[Equation]:
        """The values of these, and enough of their fixed ratios to give the rest."""
        ratios = self.tables[RATIOS]
        first_like: dict[float, Quantity] = {}
        for quantity in magnitudes:
            first = first_like.setdefault(round(self.size(quantity), 8), quantity)
            if (logarithm := ratios.constant({quantity: 1})) is not None:
                yield Equation(quantity, exactly(math.exp(logarithm)))
            elif first is not quantity and (logarithm := ratios.constant({quantity: 1, first: -1})) is not None:
                yield in_ratio(quantity, first, math.exp(logarithm))

    def why(self, statement: Statement, reasons: Sequence[str] = CHASES) -> tuple[str, list[Statement]] | None:
        """Which chase gives a statement, and from what; None if none does."""
        for reason in reasons:
            if zeros := sums(reason, self.figure, statement):
                if reason == SQUARES and not any(len(vector) > 2 for vector in zeros) and len(reasons) > 1:
                    continue  # a plain ratio is not worth filling that table for
                table = self.squares if reason == SQUARES else self.tables[reason]
                found = [table.why(vector) for vector in zeros]
                if None not in found:
                    return reason, list(dict.fromkeys(source for sources in found for source in sources or ()))
        return None

    def remembered(self, function: Callable[..., Found], *arguments: Any) -> Found:
        """What several rules compute from the fingerprints, until those change."""
        version = (self.figure, *(len(table.sources) for table in self.tables.values()))
        if self._remembered[:2] != (function, version):
            self._remembered = function, version, function(*arguments)
        return self._remembered[2]

    def degrees(self, a: str, vertex: str, b: str) -> float | None:
        return self.tables[ANGLES].constant(vectors.angle_vector(self.figure, a, vertex, b))

    def ratio(self, first: Quantity, second: Quantity) -> float | None:
        vector: Vector = {first: 1, second: -1}
        logarithm = self.tables[RATIOS].constant(vector)
        return None if logarithm is None else math.exp(logarithm)

    # Fingerprints, by which a rule sees at little cost what may follow. Nothing is concluded from them alone.

    def direction(self, a: str, b: str) -> float:
        return self.tables[ANGLES].fingerprint(vectors.line_of(self.figure, a, b))

    def size(self, quantity: Quantity) -> float:
        return self.tables[RATIOS].fingerprint(quantity)

    def span(self, a: str, b: str) -> float:
        return self.tables[RATIOS].fingerprint(length(a, b))
