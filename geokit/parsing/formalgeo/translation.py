"""From a problem's four CDL fields to literals and lines."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction
from itertools import chain, pairwise

from geokit import limits
from geokit.engine.model.families import families
from geokit.language import LanguageError, parse_expression, parse_literal
from geokit.language.terms import Term, show
from geokit.parsing.formalgeo.orientation import Orientation, Points, outline, whole_lines
from geokit.parsing.formalgeo.predicates import ARITHMETIC, QUANTITIES, STATEMENTS, Meaning
from geokit.parsing.formalgeo.syntax import Call, MalformedError, call, letters, statement
from geokit.problem import Problem, ProblemError

_LETTER = re.compile(r"Circle\(([op])\)|\b[A-Zop]\b")
_ONLY_DRAWN = re.compile(r"(Line|Triangle|Quadrilateral)\(")
_SHOWN = 80  # characters of a statement in a message
NAMES_SET_ASIDE = (
    "no figure was found in which every angle, polygon and pair of parallels goes round as it is named, "
    "so only the construction says how the points lie"
)


def translate(problem: Problem) -> tuple[Problem, list[str]]:
    """The problem with its CDL added as literals and lines, and warnings. Raises ProblemError."""
    translation = _Translation()
    givens = list(dict.fromkeys([*problem.text_cdl, *problem.image_cdl]))
    translation.read(problem.construction_cdl, translation.construct)
    translation.lines = whole_lines(translation.lines)
    translation.name_centres(givens)
    translation.find_reflex_angles(givens)
    translation.read(givens, translation.give)
    if problem.goal_cdl:
        try:
            translation.ask(statement(problem.goal_cdl))
        except (MalformedError, LanguageError) as error:
            raise ProblemError(f"the goal {problem.goal_cdl[:_SHOWN]} cannot be read: {error}") from None
    lines = tuple(dict.fromkeys([*problem.lines, *translation.edges]))

    def arranged(named: list[Points]) -> tuple[Problem, list[str]]:
        arrangement, doubts = translation.arrangement(named)
        literals = tuple(dict.fromkeys([*arrangement, *translation.literals, *problem.literals]))
        return replace(problem, literals=literals, lines=lines), [*translation.warnings, *doubts]

    as_named, warnings = arranged(translation.named)
    if problem.goal_cdl and _misfit(as_named):
        # Naming an angle or two parallels the wrong way round is a common slip, and changes no measure.
        as_constructed, doubts = arranged([])
        if _misfit(as_constructed) < _misfit(as_named):
            return as_constructed, [*doubts, NAMES_SET_ASIDE]
    return as_named, warnings


def _misfit(problem: Problem) -> int:
    """0 if a figure obeys every given, 1 if one obeys just the arrangement, else 2. Solving reuses the figures."""
    with suppress(ProblemError, LanguageError):  # solving reports these
        if found := families(problem):
            return int(found[0].fit == "approximate")
    return 2


def _are_distinct(points: Points) -> bool:
    return len(points) == len(set(points))


class _Translation:
    def __init__(self) -> None:
        self.literals: list[str] = []
        self.warnings: list[str] = []
        self.edges: list[str] = []
        self.lines: list[Points] = []
        self.circles: list[tuple[str, Points]] = []  # each by its name in the CDL, with points that go round it
        self.centres: dict[str, str] = {}
        self.faces: list[Points] = []
        self.corners: list[Points] = []  # of the faces that are open or curved
        self.named: list[Points] = []  # the polygons and angles that the givens and the goal name
        self.reflex: set[Points] = set()

    def read(self, texts: Iterable[str], reader: Callable[[Call], None]) -> None:
        for text in texts:
            named = len(self.named)
            try:
                reader(statement(text))
            except (MalformedError, LanguageError) as error:
                del self.named[named:]
                self.warnings.append(f"set aside {text[:_SHOWN]}: {error}")

    # The figure.

    def construct(self, construction: Call) -> None:
        match construction.name, [letters(argument) for argument in construction.arguments]:
            case "Shape", edges if all(len(edge) <= 3 for edge in edges):
                self._shape(edges)
            case "Collinear", parts if _are_distinct(points := tuple(chain(*parts))) and len(points) > 1:
                self.lines.append(points)
                self.edges.append(points[0] + points[-1])
            case "Cocircular", [(circle,), *parts] if _are_distinct(points := tuple(chain(*parts))):
                self.circles.append((circle, points))
            case _:
                raise MalformedError(
                    "a construction is written as Shape(AB,OBC,CA), Collinear(ABC) or Cocircular(O,BC)"
                )

    def _shape(self, edges: list[Points]) -> None:
        """An edge is a segment AB, or an arc OAB. The face is on the left of its segments."""
        segments = [edge for edge in edges if len(edge) == 2]
        self.edges += map("".join, segments)
        if len(edges) == len(segments) == 2 and edges[0][1] == edges[1][0]:  # an angle
            self.corners.append((*edges[0], edges[1][1]))
        elif len(edges) > 2 and all(len(edge) > 1 for edge in edges):
            # An arc keeps its anticlockwise name even where the face runs along it backward, outside the circle. The
            # chord in its place only adds to such a face. It could turn a face inside the circle over.
            path = [edge if len(edge) == 2 else (edge[2], edge[1]) for edge in edges]
            if all(one[1] == following[0] for one, following in pairwise([*path, path[0]])):
                kept = self.faces if edges == segments else self.corners
                kept.append(tuple(start for start, _ in path))

    def name_centres(self, givens: list[str]) -> None:
        """A circle's name is only a name: a point that shares it need not be the centre."""
        points = set("".join(self.edges)).union(*self.lines, *(points for _, points in self.circles))
        for circle, _ in self.circles:
            self.centres[circle] = circle + "'" if circle in points else circle
        for text in givens:
            with suppress(MalformedError):  # it is named when it is read as a given
                match statement(text):
                    case "IsCentreOfCircle", [centre, circle] if len(letters(centre)) == 1:
                        self.centres[circle] = centre

    def find_reflex_angles(self, givens: list[str]) -> None:
        """An angle turns one way: if AOB is given as 230°, then BOA is 130°."""
        for text in givens:
            with suppress(MalformedError, LanguageError):
                match statement(text):
                    case "Equal", [left, right]:
                        match call(left), parse_expression(right):
                            case ("MeasureOfAngle", parts), Fraction() as size if 180 < size < 360:
                                self.reflex.add(letters("".join(parts)))

    def _circle(self, name: str) -> str:
        """Circles about one centre are told apart by a label."""
        centre = self.centres.get(name, name)
        if list(self.centres.values()).count(centre) > 1:
            return f"Circle({centre},radius_{name})"
        return f"Circle({centre})"

    def arrangement(self, named: list[Points]) -> tuple[list[str], list[str]]:
        """Its literals, and warnings. `named` are further polygons that go round anticlockwise."""
        literals = []
        doubts = []
        for line in self.lines:
            literals += [f"PointLiesOnLine({b},Line({a},{c}))" for a, b, c in zip(line, line[1:], line[2:])]
        rounds = []
        for circle, points in self.circles:
            literals += [f"PointLiesOnCircle({point},{self._circle(circle)})" for point in points]
            literals.append(self._circle(circle))
            rounds += [(points[0], *pair) for pair in pairwise(points[1:])]
        orientation = Orientation(self.lines)
        # The surest go first. An angle may be a reflex one, which goes round the other way.
        for polygon in dict.fromkeys([*self.faces, *rounds, *named, *self.corners]):
            if polygon in self.reflex:
                polygon = polygon[::-1]
            if not orientation.add(polygon) and polygon not in self.corners:
                doubts.append(f"{''.join(polygon)} is named anticlockwise, but the figure has it clockwise")
        orientation.add(outline(self.faces, orientation))  # so that no face lies over another
        return literals + [f"Anticlockwise({','.join(polygon)})" for polygon in orientation.stated], doubts

    # The givens and the goal.

    def give(self, given: Call) -> None:
        for literal in list(map(parse_literal, self._said(given))):
            match literal:
                case Term("Equals", (left, right)) if left == right:
                    continue
            self.literals.append(show(literal))

    def ask(self, goal: Call) -> None:
        match goal:
            case "Value", [quantity]:
                literal = f"Find({self._quantity(quantity)})"
            case "Equal", _:
                literal = self._to_prove(goal)
            case "Relation", [relation]:
                literal = self._to_prove(statement(relation))
            case _:
                raise MalformedError("a goal is written as Value(x), Equal(x,y) or Relation(Square(ABCD))")
        self.literals.append(show(parse_literal(literal)))

    def _to_prove(self, claim: Call) -> str:
        """How it names its parts says nothing about the figure, or it would assume some of what it claims."""
        named = len(self.named)
        literals = self._said(claim)
        del self.named[named:]
        parts = [literal for literal in literals if not _ONLY_DRAWN.match(literal)] or literals
        if len(parts) == 1:
            return f"Prove({parts[0]})"
        return f"Prove(And({','.join(parts)}))"

    def _said(self, found: Call) -> list[str]:
        if found.name != "Equal":
            return self._meaning(found, STATEMENTS)
        if len(found.arguments) != 2:
            raise MalformedError("Equal takes 2 arguments")
        return ["Equals({},{})".format(*map(self._quantity, found.arguments))]

    def _quantity(self, text: str) -> str:
        found = call(text)
        if found is None:
            return show(parse_expression(text))
        if found.name in ARITHMETIC:
            return f"{ARITHMETIC[found.name]}({','.join(map(self._quantity, found.arguments))})"
        (quantity,) = self._meaning(found, QUANTITIES)
        if found.name == "MeasureOfAngle" and self.named[-1] in self.reflex:
            return f"Sub(360,{quantity})"
        return quantity

    def _meaning(self, found: Call, meanings: Mapping[str, Meaning]) -> list[str]:
        if found.name not in meanings:
            nearest = get_close_matches(found.name[: limits.NAME_LENGTH], meanings, n=1)
            hint = "".join(f" (did you mean {name}?)" for name in nearest)
            raise MalformedError(f"unknown predicate {found.name!r}{hint}")
        meaning = meanings[found.name]
        arguments = found.arguments
        if len(meaning.arguments) == 1:  # commas between its letters take no guess
            arguments = ["".join(arguments)]
        if list(map(len, arguments)) != list(map(len, meaning.arguments)):
            raise MalformedError(f"it is written as {found.name}({','.join(meaning.arguments).upper()})")
        given = dict(zip("".join(meaning.arguments), letters("".join(arguments))))
        self.named += [tuple(given[letter] for letter in polygon) for polygon in meaning.anticlockwise]

        def filled(match: re.Match[str]) -> str:
            if match[1]:
                return self._circle(given[match[1]])
            name = given[match[0]]
            return self.centres.get(name, name) if match[0].islower() else name

        return [_LETTER.sub(filled, literal) for literal in meaning.literals]
