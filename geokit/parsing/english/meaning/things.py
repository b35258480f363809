"""Terms for the things that a text talks about, and what kind of thing each is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import TypeVar

from geokit.language import SHAPES, Node, Term, subterms
from geokit.parsing.english.lexicon import SIDE_COUNTS

Links = dict[str, list[Node]]  # preposition -> its objects
T = TypeVar("T")

POLYGONS = frozenset([*(noun.title() for noun in SIDE_COUNTS), "Polygon"])
PARALLELOGRAMS = ("Parallelogram", "Rectangle", "Rhombus", "Square")
_PLAIN_POLYGONS = {n: noun.title() for noun, n in reversed(SIDE_COUNTS.items())}
_REGIONS = ("Shape", "Sector", "CircularSegment", "Semicircle", "Shaded")


class MeaningError(Exception):
    """The words parse, but mean nothing in this figure. The message says why, for the user."""


def term(head: str, *args: Node) -> Term:
    return Term(head, args)


def point(name: str) -> Term:
    return term("Point", name)


def line(a: str, b: str) -> Term:
    return term("Line", a, b)


def angle(a: str, vertex: str, b: str) -> Term:
    return term("Angle", a, vertex, b)


def plain_polygon(vertices: Sequence[str]) -> Term:
    return Term(_PLAIN_POLYGONS.get(len(vertices), "Polygon"), tuple(vertices))


def kind(node: Node) -> str:
    """One of point, line, angle, arc, circle, polygon, region, name (three bare letters) and quantity."""
    if not isinstance(node, Term):
        return "quantity"
    if node.head in ("Major", "Minor"):
        return kind(node.args[0])
    if node.head in POLYGONS or node.head in _REGIONS:
        return "polygon" if node.head in POLYGONS else "region"
    return node.head.lower() if node.head in SHAPES or node.head == "Name" else "quantity"


def letters(node: Node) -> tuple[str, ...]:
    """The points that name a thing."""
    if not isinstance(node, Term) or kind(node) == "quantity":
        return ()
    if isinstance(node.args[0], Term):
        return letters(node.args[0])
    names = node.args[:1] if node.head == "Circle" else node.args
    return tuple(name for name in names if isinstance(name, str) and name[0] != "$")


def all_letters(node: Node) -> set[str]:
    return {name for part in subterms(node) for name in letters(part)}


def variables(node: Node) -> set[str]:
    if isinstance(node, str):
        return {node}
    if not isinstance(node, Term) or node.head in SHAPES:
        return set()
    return set().union(*map(variables, node.args))


def expect(node: Node, *kinds: str) -> Term:
    if not isinstance(node, Term) or kind(node) not in kinds:
        raise MeaningError(f"{node} is no {kinds[0]}")
    return node


def ends(node: Node) -> tuple[str, str]:
    names = letters(expect(node, "line"))
    if len(names) != 2:
        raise MeaningError(f"the figure does not say which line is {names[0] if names else 'meant'}")
    return names[0], names[1]


def corners(node: Node) -> tuple[str, ...]:
    names = letters(expect(node, "polygon"))
    if len(names) < 3:
        raise MeaningError("the figure has no such polygon")
    return names


def name_of(node: Node) -> str:
    """The name of a point. Text in lower case makes "m" of M."""
    return node.upper() if isinstance(node, str) and len(node) == 1 else letters(expect(node, "point"))[0]


def only(items: Sequence[T], what: str = "thing") -> T:
    if len(items) != 1:
        raise MeaningError(f"it is not clear which {what} is meant")
    return items[0]


def paired(left: Sequence[T], right: Sequence[T]) -> list[tuple[T, T]]:
    """Pair two lists "respectively", or one thing with each of several."""
    if not left or not right or (len(left) != len(right) and 1 not in (len(left), len(right))):
        raise MeaningError("the two lists do not match")
    return [(left[i % len(left)], right[i % len(right)]) for i in range(max(len(left), len(right)))]


def sides(vertices: Sequence[str]) -> list[Term]:
    return [line(a, b) for a, b in zip(vertices, [*vertices[1:], vertices[0]])]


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


def total(parts: Sequence[Node]) -> Node:
    return Term("Add", tuple(parts)) if len(parts) > 1 else parts[0]


def product(parts: Sequence[Node]) -> Node:
    return reduce(lambda a, b: term("Mul", a, b), parts)


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """Apply a change to every part of a term, innermost first."""
    if isinstance(node, Term):
        node = Term(node.head, tuple(rewrite(argument, change) for argument in node.args))
    return change(node)
