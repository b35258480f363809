"""Finding the shape that is meant by "the circle" or "a rhombus": in the text, else in the figure, else a new one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations

from geokit.language import Node, Term
from geokit.parsing.english.lexicon import SIDE_COUNTS
from geokit.parsing.english.meaning.layout import SLACK, Layout
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    PARALLELOGRAMS,
    MeaningError,
    corners,
    interior_angle,
    kind,
    letters,
    only,
    plain_polygon,
    sides,
    term,
    without,
)


def is_a(thing: Node, noun: str) -> bool:
    """Whether a noun covers a thing, as "quadrilateral" covers a square."""
    if noun in ("circle", "polygon", "line", "angle", "arc", "point"):
        return kind(thing) == noun
    if noun == "figure":
        return kind(thing) in ("polygon", "circle", "region")
    head = thing.head if isinstance(thing, Term) else ""
    if noun == "quadrilateral":
        return SIDE_COUNTS.get(head.lower()) == 4
    return head in PARALLELOGRAMS if noun == "parallelogram" else head == noun.title().replace(" ", "")


def the_shape(scene: Scene, noun: str, *, new: bool = False, test: Callable[[Term], bool] = bool) -> Term:
    """One circle or polygon. `new` is for "a circle", which need not have been mentioned."""
    known = scene.recall(lambda thing: is_a(thing, noun) and test(thing))
    if known and not new:
        return scene.mention(known[0])
    drawn = [shape for shape in drawn_shapes(scene, noun) if test(shape)]
    if noun == "circle" and len(drawn) > 1 and not new:
        raise MeaningError("the figure has several circles")
    if drawn and (scene.has_figure or scene.last_resort):
        return declare(scene, drawn[0])
    if not new and (not scene.last_resort or (not scene.has_figure and _is_about_other_shapes(scene, noun))):
        raise MeaningError(f"no {noun} has been named")
    if scene.has_figure:  # the engine may yet see one, as when a side is not drawn
        return scene.circle("$") if noun == "circle" else scene.polygon(noun.title(), ("$",))
    return invent_shape(scene, noun)


def _is_about_other_shapes(scene: Scene, noun: str) -> bool:
    """Whether the text has a polygon of its own, so that inventing one for "the height" would misread it."""
    spoken_of = scene.words & set(SIDE_COUNTS) - {"square"}
    return noun not in scene.words and bool(spoken_of or scene.recall(lambda thing: kind(thing) == "polygon"))


def the_shapes(scene: Scene, noun: str, count: int | None, *, new: bool) -> list[Term]:
    known = scene.recall(lambda thing: is_a(thing, noun))[::-1]
    if len(known) >= (count or 2) and not new:
        return known[-count:] if count else known
    if not scene.has_figure:
        if noun in ("polygon", "figure"):
            noun = "quadrilateral"  # "two similar polygons": any will do for ratios
        return [invent_shape(scene, noun) for _ in range(count or 2)]
    drawn = drawn_shapes(scene, noun)
    if noun == "circle" or (len(drawn) == count and noun in SIDE_COUNTS):
        return [declare(scene, shape) for shape in drawn]
    return [scene.mention(term("Shape", f"${n}")) for n in range(1, (count or 2) + 1)]


def declare(scene: Scene, shape: Term) -> Term:
    return scene.circle(letters(shape)[0]) if shape.head == "Circle" else scene.polygon(shape.head, letters(shape))


def invent_shape(scene: Scene, noun: str) -> Term:
    if noun == "circle":
        return scene.circle(scene.invent(first="O")[0])
    if noun not in SIDE_COUNTS:
        return scene.mention(term("Polygon", "$"))
    return scene.polygon(noun.title(), scene.invent(SIDE_COUNTS[noun]))


def drawn_shapes(scene: Scene, noun: str) -> list[Term]:
    """The figure's shapes that the noun could mean, likeliest first."""
    layout = scene.layout
    if noun == "circle":
        return [term("Circle", centre) for centre in layout.circles]
    if noun not in SIDE_COUNTS:
        return [plain_polygon(layout.outline)] if layout.outline else []
    found = layout.polygons(SIDE_COUNTS[noun])
    if noun.title() in (*PARALLELOGRAMS, "Trapezoid"):
        pairs = (1,) if noun == "trapezoid" else (2,)
        found = [shape for shape in found if len(_parallel_sides(layout, shape)) in pairs] or found
    if noun not in ("square", "rectangle"):
        found = sorted(found, key=lambda shape: _has_outside_height(layout, shape, found))
    return [Term(noun.title(), shape) for shape in found]


def _parallel_sides(layout: Layout, vertices: Sequence[str]) -> list[int]:
    edges = [letters(edge) for edge in sides(vertices)]
    return [at for at in (0, 1) if layout.placed(*vertices) and layout.tilt(edges[at], edges[at + 2]) < SLACK]


def _has_outside_height(layout: Layout, shape: tuple[str, ...], others: list[tuple[str, ...]]) -> bool:
    """Whether a corner is only the foot of a height, drawn outside a smaller shape."""
    for foot in shape:
        before, _, after = letters(interior_angle(shape, foot))
        if layout.is_right(before, foot, after):
            along = without(layout.through(foot, before) + layout.through(foot, after), *shape)
            smaller = [other for other in others if any({*other} ^ {*shape} == {foot, name} for name in along)]
            if any(
                layout.area(other) < layout.area(shape) and not _has_right_angle(layout, other) for other in smaller
            ):
                return True
    return False


def _has_right_angle(layout: Layout, shape: tuple[str, ...]) -> bool:
    return any(layout.is_right(*letters(interior_angle(shape, vertex))) for vertex in shape)


# Which vertex or side is special. When nothing tells the vertices apart, the last is chosen, and that is stated.


def right_vertex(scene: Scene, triangle: Term) -> str:
    vertices, layout = corners(triangle), scene.layout
    for vertex in vertices:
        if layout.is_right(*letters(interior_angle(vertices, vertex))):
            return vertex
    if layout.placed(*vertices):
        vertex = max(vertices, key=lambda vertex: layout.opening(*letters(interior_angle(vertices, vertex))))
    elif scene.is_anonymous(triangle):
        vertex = vertices[2]
    else:
        raise MeaningError(f"nothing says which angle of {''.join(vertices)} is right")
    scene.state("RightAngle", interior_angle(vertices, vertex))
    return vertex


def apex(scene: Scene, triangle: Term) -> str:
    """The vertex between an isosceles triangle's equal sides."""
    vertices, layout = corners(triangle), scene.layout
    for pair in layout.stated("Equals", "Congruent"):
        parts = [part.args[0] if isinstance(part, Term) and part.head.endswith("Of") else part for part in pair]
        first, second = map(letters, parts)
        if {*first, *second} <= set(vertices) and kind(parts[0]) == kind(parts[1]):
            if kind(parts[0]) == "line" and len(shared := set(first) & set(second)) == 1:
                return shared.pop()
            if kind(parts[0]) == "angle" and first and second:
                return without(vertices, first[len(first) // 2], second[len(second) // 2])[0]
    if scene.says("Right", triangle):
        vertex = right_vertex(scene, triangle)
    elif scene.is_anonymous(triangle) and not any(set(letters(part)) & set(vertices) for part in scene.memory.used):
        vertex = vertices[2]
    elif layout.placed(*vertices) and scene.last_resort:
        vertex = min(
            vertices, key=lambda v: abs(sum(layout.distance(v, w) * s for w, s in zip(without(vertices, v), (1, -1))))
        )
    else:
        raise MeaningError(f"nothing says which sides of {''.join(vertices)} are equal")
    state_apex(scene, triangle, vertex)
    return vertex


def state_apex(scene: Scene, triangle: Term, vertex: str) -> None:
    scene.state("Equals", *(term("LengthOf", term("Line", vertex, end)) for end in without(corners(triangle), vertex)))


def bases_and_legs(scene: Scene, trapezoid: Term) -> tuple[list[Term], list[Term]]:
    vertices, layout = scene.layout.in_order(corners(trapezoid)), scene.layout
    edges = sides(vertices)
    if len(edges) != 4:
        raise MeaningError(f"{''.join(vertices)} is no trapezoid")
    pairs = [edges[0::2], edges[1::2]]
    chosen = [at for at in (0, 1) if layout.is_parallel(*map(letters, pairs[at]))]
    if not chosen and layout.placed(*vertices):
        chosen = [min((0, 1), key=lambda at: layout.tilt(*map(letters, pairs[at])))]
    elif not chosen and scene.is_anonymous(trapezoid):
        chosen = [0]
    at = only(chosen, f"pair of sides of {''.join(vertices)}")
    scene.state("Parallel", *pairs[at])
    return pairs[at], pairs[1 - at]


def state_parallel_lines(scene: Scene, names: list[Node]) -> None:
    """State "m ∥ n" of a figure whose lines have no names, if its arrangement leaves one reading."""
    layout = scene.layout
    families = [family for family in layout.parallel_families() if not layout.is_parallel(*family[:2])]
    if not families and layout.stated("Parallel"):
        return  # the arrows in the figure say it already
    promised = scene.parallel_claims - sum(key[0] == "parallel" for key in scene.memory.known)
    if len(families) > max(promised, 1):
        families = [family for family in families if len(family) == len(names)]
    if not families or len(families) > max(promised, 1):
        raise MeaningError("the figure does not say which lines have these names")
    if len(families[0]) > len(names) + max(promised, 1) - 1:
        raise MeaningError("the figure has more lines side by side than are named")
    scene.memory.known["parallel", *names] = names[0]
    for first, second in combinations(families[0], 2):
        scene.state("Parallel", term("Line", first[0], first[-1]), term("Line", second[0], second[-1]))
