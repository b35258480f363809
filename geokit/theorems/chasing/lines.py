"""Points in line, and what a chase hands to the rest of the algebra."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from geokit.engine import Conclusions, Equation, State, Theorem, length, parallel
from geokit.engine.chasing import ANGLES, RATIOS, exactly, same
from geokit.engine.chasing.vectors import is_magnitude, line_of
from geokit.engine.criteria import wanted
from geokit.engine.figure import Triple
from geokit.engine.statements import Statement, collinear, rotations
from geokit.theorems.chasing.patterns import equidistant, in_line, is_in_line, is_open

angle_chasing = Theorem(
    "angle_chasing",
    "Angle chasing",
    "An angle is the difference of two lines' directions, so known angles add up to others with no numbers needed.",
    cost=4,
    chases=True,
)
ratio_chasing = Theorem(
    "ratio_chasing",
    "Ratio chasing",
    "Equal ratios and products multiply together to give others.",
    cost=4,
    chases=True,
)
collinear_points = Theorem(
    "collinear_points",
    "Collinear points",
    "Two lines of one direction through a point are one line. Parallels divide lines in equal ratios, and conversely.",
    cost=4,
    chases=True,
)


def chased(s: State, reason: str, statements: Iterable[Statement]) -> Conclusions:
    for statement in statements:
        if (s.checking or s.why(statement) is None) and (found := s.chase.why(statement, [reason])):
            yield statement, found[1]


@angle_chasing.rule(ANGLES)
def chase_angles(s: State) -> Conclusions:
    """What is to be proved; or, if a value is to be found, the value of each angle that has come up."""
    yield from chased(s, ANGLES, wanted(s))
    for angle in s.measured("angle") if s.claim is None else ():
        degrees = None if s.known(angle) or s.figure.is_flat(*angle.names) else s.chase.degrees(*angle.names)
        if degrees:
            yield from chased(s, ANGLES, [Equation(angle, exactly(degrees))])


@ratio_chasing.rule(RATIOS)
def chase_ratios(s: State) -> Conclusions:
    """What is to be proved, and the fixed ratios of the lengths that have come up, which may then be added."""
    yield from chased(s, RATIOS, wanted(s))
    yield from chased(s, RATIOS, s.chase.proportions(filter(is_magnitude, s.mentioned)))


@collinear_points.rule("two lines of one direction through a point are one line")
def one_line(s: State) -> Conclusions:
    direction = s.chase.direction
    for triple in s.figure.coincidences.betweens:
        if is_in_line(s, *triple) and not s.checking:
            continue
        for a, vertex, b in rotations(triple):
            if same(direction(vertex, a), direction(vertex, b)):
                points = {*line_of(s.figure, vertex, a), *line_of(s.figure, vertex, b)}
                straight = Equation(s.angle(*triple), 180)
                yield (
                    collinear(*points),
                    [straight if vertex == triple[1] else parallel(s.figure, vertex, a, vertex, b)],
                )


@collinear_points.rule("a segment is the sum of its parts")
def parts_add_up(s: State) -> Conclusions:
    for a, b, c in s.figure.coincidences.betweens:
        if c not in s.figure.line(a, b) and is_in_line(s, a, b, c):
            a, c = sorted((a, c))
            yield Equation(length(a, c), length(a, b) + length(b, c)), in_line(s, a, b, c)


@collinear_points.rule("a way round that is no longer than the straight one is straight")
def no_detour(s: State) -> Conclusions:
    for a, b, c in s.figure.coincidences.betweens:
        if s.checking or not is_in_line(s, a, b, c):
            yield collinear(a, b, c), [Equation(length(a, c), length(a, b) + length(b, c))]


def midsegments(s: State) -> Iterator[tuple[str, str, str, str, list[Statement]]]:
    """(m, n, b, c, premises): M and N are known to be the midpoints of AB and AC."""
    span = s.chase.span
    halved: dict[str, list[tuple[str, str]]] = {}
    for a, m, b in s.figure.coincidences.betweens:
        if same(span(m, a), span(m, b)) and is_in_line(s, a, m, b):
            halved.setdefault(a, []).append((m, b))
            halved.setdefault(b, []).append((m, a))
    for a, sides in halved.items():
        for (m, b), (n, c) in combinations(sorted(sides), 2):
            if not s.figure.is_flat(b, a, c):
                halves = [equidistant(m, a, b), equidistant(n, a, c)]
                yield m, n, b, c, [*halves, *in_line(s, a, m, b), *in_line(s, a, n, c)]


@collinear_points.rule("the segment between the midpoints of two sides is parallel to the third and half as long")
def midsegment(s: State) -> Conclusions:
    """Similar triangles give this too, but in eight lines."""
    for m, n, b, c, premises in midsegments(s):
        if is_open(s, s.chase.direction(m, n) - s.chase.direction(b, c)):
            yield parallel(s.figure, m, n, b, c), premises
        if is_open(s, s.chase.span(m, n) - s.chase.span(b, c)):
            yield Equation(length(b, c), 2 * length(m, n)), premises


def divisions(s: State) -> Iterator[tuple[Triple, Triple, list[bool]]]:
    """Two segments that the model divides alike, and for each point, whether the ratio there is known to be alike."""
    span = s.chase.span

    @cache
    def ratios(triple: Triple) -> list[float]:
        return [span(a, b) - span(a, c) for a, b, c in rotations(triple)]

    for group in s.figure.coincidences.similar_divisions:
        for pair in combinations([triple for triple in group if is_in_line(s, *triple)], 2):
            first, second = min(sorted(pair), sorted(triple[::-1] for triple in pair))  # the same in every model
            if first != second[::-1]:
                yield first, second, list(map(same, ratios(first), ratios(second)))


def proportions(first: Triple, second: Triple) -> list[Equation]:
    pairs = zip(rotations(first), rotations(second))
    return [Equation(length(a, b) / length(a, c), length(d, e) / length(d, f)) for (a, b, c), (d, e, f) in pairs]


@collinear_points.rule("segments that are divided in the same ratio have all their parts in proportion")
def divided_alike(s: State) -> Conclusions:
    for first, second, known in divisions(s):
        if any(known) and (s.checking or not all(known)):
            equations = proportions(first, second)
            premises = [equations[known.index(True)], *in_line(s, *first), *in_line(s, *second)]
            yield from ((equation, premises) for equation in equations)


def ladders(s: State) -> Iterator[tuple[list[tuple[str, str]], list[Equation], list[Statement], bool]]:
    """(rungs, proportions, premises, whether they are known): two lines, with three segments from one to the other."""
    for first, second, known in divisions(s):
        if {*first}.isdisjoint(second):
            rungs = list(zip(first, second))
            if s.figure.seem_parallel(*rungs[0], *rungs[1]) and not s.figure.is_flat(*rungs[0], first[1]):
                yield rungs, proportions(first, second), [*in_line(s, *first), *in_line(s, *second)], known[1]


@collinear_points.rule("three parallels divide two lines in the same ratio")
def three_parallels(s: State) -> Conclusions:
    for (first, *others), equations, premises, known in ladders(s):
        if (s.checking or not known) and all(same(s.chase.direction(*first), s.chase.direction(*o)) for o in others):
            parallels = [parallel(s.figure, *first, *other) for other in others]
            yield from ((equation, [*parallels, *premises]) for equation in equations)


@collinear_points.rule("a line that divides two lines in the same ratio as two parallels do is parallel to them")
def third_parallel(s: State) -> Conclusions:
    direction = s.chase.direction
    for rungs, equations, premises, known in ladders(s):
        for first, second, third in rotations(tuple(rungs)):  # type: ignore[arg-type]
            if (
                known
                and same(direction(*first), direction(*second))
                and is_open(s, direction(*first) - direction(*third))
            ):
                given = [parallel(s.figure, *first, *second), equations[1], *premises]
                yield parallel(s.figure, *first, *third), given
