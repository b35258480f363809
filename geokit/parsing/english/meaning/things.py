"""Terms for the things that a text talks about, and what kind of thing each is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import TypeVar

from geokit import geometry
from geokit.language import SHAPES, Node, Term, subterms
from geokit.language.predicates import POLYGON_NAMES, SIDE_COUNTS

Things = list[Node]
Links = dict[str, Things]  # preposition -> its objects
T = TypeVar("T")
U = TypeVar("U")

POLYGONS = frozenset([*SIDE_COUNTS, "Polygon"])
# What the text calls a line or a ray reaches past its named points. In a literal, both are written as Line.
REACHING = ("WholeLine", "Ray")
_REGIONS = ("Shape", "Sector", "CircularSegment", "Semicircle", "Shaded")


class MeaningError(Exception):
    """The words parse, but mean nothing in this figure. The message says why, for the user."""


def term(head: str, *args: Node) -> Term:
    return Term(head, args)


def point(name: str) -> Term:
    return term("Point", name)


def line(a: str, b: str) -> Term:
    return term("Line", a, b)


def whole_line(segment: Node) -> Term:
    return term("WholeLine", *ends(segment))


def angle(a: str, vertex: str, b: str) -> Term:
    return term("Angle", a, vertex, b)


def end_to_end(names: Sequence[str]) -> Term:
    return line(names[0], names[-1])


def placeholders(head: str, count: int) -> list[Term]:
    """Shapes that the text does not name, for the engine to find."""
    return [term(head, f"${number}") for number in range(1, count + 1)]


def plain_polygon(vertices: Sequence[str]) -> Term:
    return term(POLYGON_NAMES.get(len(vertices), "Polygon"), *vertices)


def head(node: Node) -> str:
    return node.head if isinstance(node, Term) else ""


def kind(node: Node) -> str:
    """One of point, line, angle, arc, circle, polygon, region, name (three bare letters) and quantity."""
    if not isinstance(node, Term):
        return "quantity"
    if node.head in ("Major", "RestOf"):  # the rest of an arc is the other arc with its ends
        return kind(node.args[0])
    if node.head in REACHING:
        return "line"
    if node.head in POLYGONS:
        return "polygon"
    if node.head in _REGIONS:
        return "region"
    if node.head in SHAPES or node.head == "Name":
        return node.head.lower()
    return "quantity"


def letters(node: Node) -> tuple[str, ...]:
    """The points that name a thing."""
    if not isinstance(node, Term) or kind(node) == "quantity":
        return ()
    if isinstance(node.args[0], Term):
        return letters(node.args[0])
    names = node.args[:1] if node.head == "Circle" else node.args
    return tuple(name for name in names if isinstance(name, str) and name[0] != "$")


def all_letters(*nodes: Node) -> set[str]:
    return {name for node in nodes for part in subterms(node) for name in letters(part)}


def variables(node: Node) -> set[str]:
    if isinstance(node, str):
        return {node}
    if not isinstance(node, Term) or node.head in (*SHAPES, *REACHING):
        return set()
    return set().union(*map(variables, node.args))


def expect(node: Node, *kinds: str) -> Term:
    if not isinstance(node, Term) or kind(node) not in kinds:
        raise MeaningError(f"{node} is no {kinds[0]}")
    return node


def spelled(thing: Node) -> str:
    return "".join(letters(thing))


def ends(node: Node) -> tuple[str, str]:
    names = letters(expect(node, "line"))
    if len(names) != 2:
        name = names[0] if names else "meant"
        raise MeaningError(f"the figure does not say which line is {name}")
    return names


def corners(node: Node) -> tuple[str, ...]:
    names = letters(expect(node, "polygon"))
    if len(names) < 3:
        raise MeaningError("the figure has no such polygon")
    return names


def name_of(node: Node) -> str:
    """The name of a point. Text in lower case makes "m" of M."""
    if isinstance(node, str) and len(node) == 1:
        return node.upper()
    return letters(expect(node, "point"))[0]


def vertex_of(thing: Node) -> str:
    """The vertex of an angle, or the name of a point."""
    if kind(thing) != "angle":
        return name_of(thing)
    names = letters(thing)
    return names[len(names) // 2]


def centre_of(circle: Node) -> str:
    return only(letters(circle), "circle")


def as_angle(thing: Node) -> Term:
    return Term("Angle", letters(thing))


def as_arc(thing: Node) -> Term:
    return Term("Arc", letters(thing))


def unclear(what: str) -> MeaningError:
    return MeaningError(f"it is not clear which {what} is meant")


def linked(links: Links, *prepositions: str) -> Things:
    return [thing for word in prepositions for thing in links.get(word, [])]


def only(items: Sequence[T], what: str = "thing") -> T:
    if len(items) != 1:
        raise unclear(what)
    return items[0]


def paired(left: Sequence[T], right: Sequence[U]) -> list[tuple[T, U]]:
    """Pair two lists "respectively", or one thing with each of several."""
    if left and len(left) == len(right):
        return list(zip(left, right))
    if right and len(left) == 1:
        return [(left[0], each) for each in right]
    if left and len(right) == 1:
        return [(each, right[0]) for each in left]
    raise MeaningError("the two lists do not match")


def sides(vertices: Sequence[str]) -> list[Term]:
    return [line(a, b) for a, b in geometry.sides(vertices)]


def interior_angle(vertices: Sequence[str], vertex: str) -> Term:
    if vertex not in vertices:
        raise MeaningError(f"{vertex} is no vertex of {''.join(vertices)}")
    at = vertices.index(vertex)
    return angle(vertices[at - 1], vertex, vertices[(at + 1) % len(vertices)])


def facing(vertices: Sequence[str], vertex: str) -> Term:
    """The side of a triangle that is opposite a vertex."""
    if len(vertices) != 3 or vertex not in vertices:
        raise MeaningError(f"no side of {''.join(vertices)} is opposite {vertex}")
    return line(*without(vertices, vertex))


def without(names: Iterable[str], *excluded: str) -> list[str]:
    return [name for name in names if name not in excluded]


def same(a: Node, b: Node) -> bool:
    """Whether two terms name one thing, as AB and BA do."""
    if kind(a) != kind(b) or kind(a) == "quantity" or not letters(a):
        return a == b
    if kind(a) in ("polygon", "line"):
        return set(letters(a)) == set(letters(b))
    return letters(a) in (letters(b), letters(b)[::-1])


def is_among(thing: Node, others: Iterable[Node]) -> bool:
    return any(same(thing, other) for other in others)


def total(parts: Sequence[Node]) -> Node:
    return term("Add", *parts) if len(parts) > 1 else parts[0]


def product(parts: Sequence[Node]) -> Node:
    return reduce(lambda a, b: term("Mul", a, b), parts)


def absolute(value: Node) -> Term:
    return term("SqrtOf", term("Pow", value, Fraction(2)))


def rewrite(whole: Term, change: Callable[[Node], Node]) -> Term:
    """Apply a change to everything inside a term, innermost first."""
    parts = [rewrite(part, change) if isinstance(part, Term) else part for part in whole.args]
    return term(whole.head, *map(change, parts))
