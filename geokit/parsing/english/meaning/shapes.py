"""Finding the shape that is meant by "the circle" or "a rhombus": in the text, else in the figure, else a new one."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations

from geokit.engine.statements import Polygon
from geokit.language import Node, Term
from geokit.language.predicates import PARALLELOGRAMS
from geokit.parsing.english.lexicon import SIDE_COUNTS, word_set
from geokit.parsing.english.meaning.arrangement import Arrangement
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.things import (
    MeaningError,
    Things,
    all_letters,
    corners,
    end_to_end,
    head,
    interior_angle,
    is_among,
    kind,
    letters,
    line,
    only,
    placeholders,
    plain_polygon,
    sides,
    spelled,
    term,
    vertex_of,
    without,
)

_TELLING_POLYGONS_APART = word_set("regular equilateral equiangular angle angles diagonals vertices number many")


def is_a(thing: Node, noun: str) -> bool:
    """Whether a noun covers a thing, as "quadrilateral" covers a square."""
    if noun in ("circle", "polygon", "line", "angle", "arc", "point"):
        return kind(thing) == noun
    if noun == "figure":
        return kind(thing) in ("polygon", "circle", "region")
    if noun == "quadrilateral":
        return SIDE_COUNTS.get(head(thing).lower()) == 4
    if noun == "parallelogram":
        return head(thing) in PARALLELOGRAMS
    return head(thing) == noun.title().replace(" ", "")


def mentioned(discourse: Discourse, noun: str) -> list[Term]:
    """The things mentioned that a noun covers, latest first."""
    return discourse.recall(lambda thing: is_a(thing, noun))


def the_shape(discourse: Discourse, noun: str, *, new: bool = False) -> Term:
    """One circle or polygon. `new` is for "a circle", which need not have been mentioned."""
    known = mentioned(discourse, noun)
    if known and not new:
        return discourse.mention(known[0])
    if discourse.has_figure or discourse.last_resort or (noun == "circle" and not new):
        drawn = drawn_shapes(discourse, noun)
        if noun == "circle" and len(drawn) > 1 and not new:
            raise MeaningError("the figure has several circles")
        if drawn and (discourse.has_figure or discourse.last_resort):
            return declare(discourse, drawn[0])
    if not new and (not discourse.last_resort or _is_about_other_shapes(discourse, noun)):
        raise MeaningError(f"no {noun} has been named")
    if not discourse.has_figure:
        return invent_shape(discourse, noun)
    return declare(discourse, term(noun.title(), "$"))  # the engine may yet see one, as when a side is not drawn


def _is_about_other_shapes(discourse: Discourse, noun: str) -> bool:
    """Whether the text has a polygon of its own, so that inventing one for "the height" would misread it."""
    if discourse.has_figure or noun in discourse.words:
        return False
    spoken_of = discourse.words.intersection(SIDE_COUNTS) - {"square"}
    return bool(spoken_of or discourse.mentioned("polygon"))


def the_shapes(discourse: Discourse, noun: str, count: int | None, *, new: bool) -> Things:
    known: Things = list(reversed(mentioned(discourse, noun)))
    counted = discourse.memory.candidates
    if len(counted) == count and set(counted) < set(known) and not new:  # "the two circles", after a third
        return list(counted)
    if len(known) >= (count or 2) and not new:
        return known[-count:] if count else known
    if not discourse.has_figure:
        if noun in ("polygon", "figure"):
            if discourse.words.intersection(_TELLING_POLYGONS_APART):
                raise MeaningError("say how many sides each has")
            noun = "quadrilateral"  # "two similar polygons": any will do for ratios
        return [invent_shape(discourse, noun) for _ in range(count or 2)]
    drawn = drawn_shapes(discourse, noun)
    if noun == "circle" or (len(drawn) == count and noun in SIDE_COUNTS):
        return [declare(discourse, shape) for shape in drawn]
    return [discourse.mention(shape) for shape in placeholders("Shape", count or 2)]


def is_measured(discourse: Discourse, shape: Node) -> bool:
    """Whether an equation of the text is about this shape or a part of it."""
    return not all_letters(*(fact for fact in discourse.facts if fact.head == "Equals")).isdisjoint(letters(shape))


def declare(discourse: Discourse, shape: Term) -> Term:
    names = list(map(str, shape.args))
    if shape.head == "Circle":
        return discourse.circle(names[0])
    return discourse.polygon(shape.head, names)


def invent_shape(discourse: Discourse, noun: str) -> Term:
    if noun == "circle":
        return discourse.circle(discourse.invent(first="O")[0])
    if noun not in SIDE_COUNTS:
        return discourse.mention(term("Polygon", "$"))
    return discourse.polygon(noun.title(), discourse.invent(SIDE_COUNTS[noun]))


def drawn_shapes(discourse: Discourse, noun: str) -> list[Term]:
    """The figure's shapes that the noun could mean, likeliest first."""
    figure = discourse.figure
    if noun == "circle":
        return [term("Circle", centre) for centre in figure.circles]
    if noun not in SIDE_COUNTS:
        return [plain_polygon(figure.outline)] if figure.outline else []
    found = figure.polygons(SIDE_COUNTS[noun])
    if noun.title() in (*PARALLELOGRAMS, "Trapezoid"):
        pairs = 1 if noun == "trapezoid" else 2
        found = [shape for shape in found if parallel_pairs(figure, shape) == pairs] or found
    if noun not in ("square", "rectangle"):
        found = sorted(found, key=lambda shape: _has_outside_height(figure, shape, found))
    shading = term("AreaOf", term("Shaded", term("Shape", "$")))
    filled = [all_letters(area) for left, area in figure.stated("Equals") if left == shading]
    found = sorted(found, key=lambda shape: set(shape) not in filled)  # the rest may be only dashed lines
    return [Term(noun.title(), shape) for shape in found]


def parallel_pairs(figure: Arrangement, vertices: Polygon) -> int:
    if not figure.placed(*vertices):
        return 0
    a, b, c, d = vertices
    return [figure.look_parallel((a, b), (c, d)), figure.look_parallel((b, c), (d, a))].count(True)


def _has_outside_height(figure: Arrangement, shape: Polygon, others: list[Polygon]) -> bool:
    """Whether a corner is only the foot of a height, drawn outside a smaller shape."""
    for foot in figure.right_vertices(shape):
        before, _, after = letters(interior_angle(shape, foot))
        along = without(figure.through(foot, before) + figure.through(foot, after), *shape)
        for other in others:
            differs_by_foot = any({*other} ^ {*shape} == {foot, name} for name in along)
            if differs_by_foot and figure.area(other) < figure.area(shape) and not figure.right_vertices(other):
                return True
    return False


# Which vertex or side is special. When nothing tells the vertices apart, the last is chosen, and that is stated.


def right_vertex(discourse: Discourse, triangle: Term) -> str:
    vertices = corners(triangle)
    figure = discourse.figure
    if stated := figure.right_vertices(vertices):
        return stated[0]
    if figure.placed(*vertices):
        vertex = max(vertices, key=lambda vertex: figure.opening(interior_angle(vertices, vertex)))
    elif discourse.is_blank(triangle):
        vertex = vertices[2]
    else:
        raise MeaningError(f"nothing says which angle of {spelled(triangle)} is right")
    discourse.state("RightAngle", interior_angle(vertices, vertex))
    return vertex


def apex(discourse: Discourse, triangle: Term) -> str:
    """The vertex between an isosceles triangle's equal sides."""
    vertices = corners(triangle)
    figure = discourse.figure
    if vertex := _stated_apex(figure, vertices):
        return vertex

    def lopsidedness(top: str) -> float:
        left, right, *_ = without(vertices, top)
        return abs(figure.distance(top, left) - figure.distance(top, right))

    if discourse.says("Right", triangle):
        vertex = right_vertex(discourse, triangle)
    elif discourse.is_blank(triangle):
        vertex = vertices[2]
    elif figure.placed(*vertices) and discourse.last_resort:
        vertex = min(vertices, key=lopsidedness)
    else:
        raise MeaningError(f"nothing says which sides of {spelled(triangle)} are equal")
    state_apex(discourse, triangle, vertex)
    return vertex


def _stated_apex(figure: Arrangement, vertices: Polygon) -> str | None:
    for pair in figure.stated("Equals", "Congruent"):
        first, second = map(unmeasured, pair)
        if kind(first) != kind(second) or not {*letters(first), *letters(second)} <= set(vertices):
            continue
        shared = set(letters(first)) & set(letters(second))
        if kind(first) == "line" and len(shared) == 1:
            return shared.pop()
        if kind(first) == "angle" and letters(first) and letters(second):
            return without(vertices, vertex_of(first), vertex_of(second))[0]
    given = [
        (set(letters(side)), size) for side, size in figure.measured("LengthOf") if is_among(side, sides(vertices))
    ]
    for (one, size), (other, other_size) in combinations(given, 2):
        if size == other_size and one != other and isinstance(size, Fraction):
            return (one & other).pop()
    return None


def unmeasured(node: Node) -> Node:
    """AB, from the length of AB."""
    return node.args[0] if isinstance(node, Term) and node.head.endswith("Of") else node


def state_apex(discourse: Discourse, triangle: Term, vertex: str) -> None:
    legs = [term("LengthOf", line(vertex, end)) for end in without(corners(triangle), vertex)]
    discourse.state("Equals", *legs)


def bases_and_legs(discourse: Discourse, trapezoid: Term) -> tuple[list[Term], list[Term]]:
    figure = discourse.figure
    vertices = figure.in_order(corners(trapezoid))
    edges = sides(vertices)
    if len(edges) != 4:
        raise MeaningError(f"{''.join(vertices)} is no trapezoid")
    pairs = [edges[0::2], edges[1::2]]
    parallel = [pair for pair in pairs if figure.is_parallel(*map(letters, pair))]
    if not parallel and figure.placed(*vertices):
        parallel = [min(pairs, key=lambda pair: figure.slant(*map(letters, pair)))]
    elif not parallel and discourse.is_blank(trapezoid):
        parallel = pairs[:1]
        if discourse.says("Right", trapezoid):
            discourse.state("RightAngle", interior_angle(vertices, vertices[0]))
    bases = only(parallel, f"pair of sides of {''.join(vertices)}")
    discourse.state("Parallel", *bases)
    return bases, [edge for edge in edges if edge not in bases]


def state_parallel_lines(discourse: Discourse, names: Things) -> None:
    """State "m ∥ n" of a figure whose lines have no names, if its arrangement leaves one reading."""
    figure = discourse.figure
    families = [family for family in figure.parallel_families() if not figure.is_parallel(*family[:2])]
    if not families and figure.stated("Parallel"):
        return  # the arrows in the figure say it already
    settled = [key for key in discourse.known if key[0] == "parallel"]
    promised = max(discourse.parallel_claims - len(settled), 1)
    if len(families) > promised:
        families = [family for family in families if len(family) == len(names)]
    if not families or len(families) > promised:
        raise MeaningError("the figure does not say which lines have these names")
    if len(families[0]) > len(names) + promised - 1:
        raise MeaningError("the figure has more lines side by side than are named")
    discourse.known["parallel", *names] = names[0]
    for first, second in combinations(families[0], 2):
        discourse.state("Parallel", end_to_end(first), end_to_end(second))
