"""The sides, angles and diagonals of polygons, and how "one leg", "the other" and "the largest" pick among them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning import shapes
from geokit.parsing.english.meaning.measures import angle_sum, foot_of_perpendicular, quantity, side_count
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    PARALLELOGRAMS,
    Links,
    MeaningError,
    angle,
    corners,
    ends,
    expect,
    facing,
    interior_angle,
    kind,
    letters,
    line,
    name_of,
    only,
    point,
    same,
    sides,
    term,
    without,
)
from geokit.parsing.english.syntax import Phrase


@dataclass(frozen=True)
class Request:
    """A role to fill: "the longer leg of triangle ABC"."""

    scene: Scene
    phrase: Phrase
    owner: Term
    links: Links

    def says(self, *adjectives: str) -> bool:
        return any(adjective in self.phrase.adjectives for adjective in adjectives)

    def linked(self, *prepositions: str) -> list[Node]:
        return [thing for word in prepositions for thing in self.links.get(word, [])]

    def owner_is(self, *wrappers: str) -> bool:
        return self.owner.head in wrappers or any(self.scene.says(wrapper, self.owner) for wrapper in wrappers)

    def pick(self, candidates: Sequence[Node], *, alike: bool = False) -> list[Node]:
        free = self.scene.is_anonymous(self.owner) and self._is_symmetric(candidates)
        return pick(self.scene, self.phrase, candidates, alike=alike, free=free)

    def _is_symmetric(self, candidates: Sequence[Node]) -> bool:
        """Whether parts of another kind, already given, leave these candidates interchangeable."""
        others = [part for part in self.scene.memory.used if set(letters(part)) <= set(letters(self.owner))]
        others = [part for part in others if letters(part) and not any(same(part, each) for each in candidates)]
        if self.owner.head in PARALLELOGRAMS:  # its sides say nothing of which angle or diagonal is which
            edges = sides(corners(self.owner))
            return all(any(same(part, edge) for edge in edges) for part in others) or candidates[0] in edges
        if self.owner_is("Right") and others:
            return all(same(part, _hypotenuse(self)) for part in others)
        return not others


def pick(scene: Scene, phrase: Phrase, candidates: Sequence[Node], *, alike: bool, free: bool) -> list[Node]:
    """Those that the determiner and adjectives ask for. `alike`: all are equal. `free`: any may be the first."""
    memory = scene.memory
    if "of two" in phrase.adjectives and len(candidates) > 2 and all(each in candidates for each in memory.plural):
        candidates = memory.plural if len(memory.plural) == 2 else candidates
    memory.candidates = list(candidates)
    unused = [each for each in candidates if not any(same(each, part) for part in memory.used)]
    wanted = phrase.number or (None if phrase.plural or phrase.determiner == "each" else 1)
    extreme = next((word for word in phrase.adjectives if word in ("largest", "smallest")), None)
    if extreme and not alike and len(candidates) > 1 and wanted == 1:
        return [_extreme(scene, extreme, candidates, free and len(unused) == len(candidates))]
    pool = unused if "other" in phrase.adjectives or (unused and wanted and wanted <= len(unused)) else candidates
    if not pool and "other" in phrase.adjectives and len(candidates) == 2:
        pool = candidates[1:]  # "one is twice the other; find the other"
    definite = (
        phrase.determiner in ("the", "its", "their") and wanted == 1 and not {"other", "first"} & {*phrase.adjectives}
    )
    spoken_of = [each for each in candidates if each not in unused]
    if definite and not alike and len(spoken_of) == 1 and kind(spoken_of[0]) == "angle":
        return spoken_of  # "that angle"
    if "first" in phrase.adjectives or (definite and alike):
        pool = candidates
    free = free and not (scene.asking and spoken_of)
    settled = len(candidates if definite else pool) == wanted or alike or (free and not definite)
    if not pool or (wanted and (len(pool) < wanted or not settled)) or (extreme and wanted != 1):
        raise MeaningError(f"it is not clear which {phrase.noun or 'one'} is meant")
    memory.used += pool[:wanted]
    return list(pool[:wanted])


def _extreme(scene: Scene, word: str, candidates: Sequence[Node], free: bool) -> Node:
    known = scene.memory.known
    if free and not scene.asking:
        known.setdefault(("largest", *candidates), candidates[0])
        known.setdefault(("smallest", *candidates), candidates[-1])
    stated = {left: right for left, right in scene.layout.stated("Equals") if isinstance(right, Fraction)}
    sizes = {stated.get(quantity(scene, each), Fraction(-1)): each for each in candidates}
    if len(sizes) == len(candidates) and min(sizes) > 0:
        return sizes[max(sizes) if word == "largest" else min(sizes)]
    if (word, *candidates) not in known:
        return Term("MaxOf" if word == "largest" else "MinOf", tuple(quantity(scene, each) for each in candidates))
    scene.memory.used.append(known[word, *candidates])
    return known[word, *candidates]


def _hypotenuse(ask: Request) -> Term:
    return facing(corners(ask.owner), shapes.right_vertex(ask.scene, ask.owner))


def vertex_of(thing: Node) -> str:
    names = letters(thing)
    return names[len(names) // 2] if kind(thing) == "angle" else name_of(thing)


def hypotenuse(ask: Request) -> list[Node]:
    if not letters(ask.owner):
        return [term("HypotenuseOf", ask.owner)]
    ask.scene.state("Right", ask.owner)
    return ask.pick([_hypotenuse(ask)])


def side(ask: Request) -> list[Node]:
    if not letters(ask.owner):
        if ask.phrase.number and ask.phrase.size is None and ask.owner.head == "Polygon":  # "it has 7 sides"
            ask.scene.memory.known["sides", ask.owner] = Fraction(ask.phrase.number)
        return [term("SideOf", ask.owner)]
    vertices = corners(ask.owner)
    if across := ask.linked("opposite"):
        return [facing(vertices, vertex_of(each)) for each in across]
    if beside := ask.linked("adjacent"):
        return [line(vertex_of(each), shapes.right_vertex(ask.scene, ask.owner)) for each in beside]
    if ask.says("parallel"):
        return base(ask)
    if ask.says("equal", "congruent", "nonparallel", "perpendicular"):
        return leg(ask)
    if ask.owner_is("Right") and len(vertices) == 3 and ask.says("smallest") and ask.phrase.plural:
        return leg(replace(ask, phrase=Phrase("leg", plural=True)))
    if ask.owner_is("Right") and len(vertices) == 3 and ask.says("largest") and not ask.says("of two"):
        return hypotenuse(ask)
    if ask.says("adjacent") and not ask.phrase.plural:
        ask = replace(ask, phrase=ask.phrase._replace(adjectives=("other",)))
    if ask.owner_is("Regular", "Equilateral", "Square", "Rhombus"):
        return ask.pick(sides(vertices), alike=True)
    if ask.owner.head in PARALLELOGRAMS and (ask.phrase.number == 2 or not ask.phrase.plural or ask.says("adjacent")):
        return ask.pick(sides(vertices)[0:3:2] if ask.says("opposite") else sides(vertices)[:2])
    if len(vertices) == 3:  # the side opposite the last vertex comes last, as a hypotenuse or a base does
        return ask.pick([facing(vertices, vertex) for vertex in vertices])
    return ask.pick(sides(vertices))


def leg(ask: Request) -> list[Node]:
    if ask.linked("opposite", "adjacent"):
        return side(ask)
    if len(corners(ask.owner)) == 4:
        return ask.pick(shapes.bases_and_legs(ask.scene, ask.owner)[1], alike=ask.owner_is("Isosceles"))
    isosceles = ask.owner_is("Isosceles") or ask.says("equal", "congruent")
    vertex = (shapes.apex if isosceles else shapes.right_vertex)(ask.scene, ask.owner)
    return ask.pick([line(vertex, end) for end in without(corners(ask.owner), vertex)[::-1]], alike=isosceles)


def base(ask: Request) -> list[Node]:
    if ask.owner.head == "Trapezoid":
        return ask.pick(shapes.bases_and_legs(ask.scene, ask.owner)[0])
    if ask.owner_is("Isosceles"):
        return ask.pick([facing(corners(ask.owner), shapes.apex(ask.scene, ask.owner))])
    if not ask.scene.is_anonymous(ask.owner):
        return [ask.scene.memory.known.get(("base", ask.owner), term("BaseOf", ask.owner))]
    return ask.pick([leg_as_base(ask) if ask.owner_is("Right") else sides(corners(ask.owner))[0]])


def leg_as_base(ask: Request) -> Term:
    vertex = shapes.right_vertex(ask.scene, ask.owner)
    return line(vertex, without(corners(ask.owner), vertex)[1])


def height(ask: Request) -> list[Node]:
    """The height to the base, where no vertex or side is named."""
    scene, owner = ask.scene, ask.owner
    if owner.head in ("Rectangle", "Square") and letters(owner):
        return width(ask)
    if not scene.is_anonymous(owner) and ("base", owner) not in scene.memory.known and not ask.owner_is("Isosceles"):
        return [term("HeightOf", owner)]
    if len(corners(owner)) > 3:
        return [term("HeightOf", owner)]
    plain = Request(scene, Phrase("base", determiner="the"), owner, {})
    floor = only(base(plain))
    top = without(corners(owner), *ends(floor))[0]
    return [line(top, foot_of_perpendicular(scene, top, floor))]


def _length_and_width(ask: Request) -> list[Term]:
    if ask.owner.head not in PARALLELOGRAMS:
        raise MeaningError("only a rectangle has a length and a width")
    edges, layout = sides(corners(ask.owner))[:2], ask.scene.layout
    if layout.placed(*corners(ask.owner)):
        return sorted(edges, key=lambda edge: -layout.distance(*ends(edge)))
    if not ask.scene.is_anonymous(ask.owner) and ask.owner.head != "Square":
        raise MeaningError("nothing says which side is the length")
    return edges


def length(ask: Request) -> list[Node]:
    return ask.pick(_length_and_width(ask)[:1])


def width(ask: Request) -> list[Node]:
    return ask.pick(_length_and_width(ask)[1:])


def dimensions(ask: Request) -> list[Node]:
    return ask.pick(_length_and_width(ask))


def diagonal(ask: Request) -> list[Node]:
    vertices = corners(ask.owner)
    if len(vertices) != 4:
        raise MeaningError("it is not clear which diagonal is meant")
    alike = ask.owner_is("Rectangle", "Square", "Isosceles")
    return ask.pick([line(*vertices[0::2]), line(*vertices[1::2])], alike=alike)


def vertex(ask: Request) -> list[Node]:
    return ask.pick([point(name) for name in corners(ask.owner)], alike=ask.owner_is("Regular", "Square"))


def inner_angle(ask: Request) -> list[Node]:
    scene = ask.scene
    if not letters(ask.owner):
        if not ask.owner_is("Regular", "Equiangular") and not ask.phrase.determiner == "each":
            raise MeaningError("the polygon is not said to be regular")
        if scene.has_figure and ("sides", ask.owner) not in scene.memory.known:
            return [term("InteriorAngleOf", ask.owner)]
        return [term("Div", angle_sum(scene, ask.owner), side_count(scene, ask.owner))]
    vertices = corners(ask.owner)
    angles = [interior_angle(vertices, name) for name in vertices]
    if across := ask.linked("opposite"):
        return [interior_angle(vertices, only(without(vertices, *ends(each)))) for each in across]
    if ask.says("included"):
        given = [edge for edge in sides(vertices) if any(same(edge, part) for part in scene.memory.used)]
        return [angle_between(given)]
    if ask.says("right") and len(vertices) == 3 and ask.phrase.determiner == "the":
        return [interior_angle(vertices, shapes.right_vertex(scene, ask.owner))]
    if ask.says("equal", "congruent") and len(vertices) == 3 and not ask.says("other"):
        return base_angle(ask)
    if ask.owner_is("Right") and len(vertices) == 3 and (ask.says("acute", "other") or ask.phrase.number != 3):
        right = shapes.right_vertex(scene, ask.owner)
        if not ask.says("largest") or ask.says("acute"):
            return ask.pick([each for each in angles if vertex_of(each) != right], alike=ask.owner_is("Isosceles"))
    if ask.says("opposite") and len(vertices) == 4:
        return ask.pick(angles[0::2])
    if ask.owner.head in PARALLELOGRAMS and (ask.phrase.number == 2 or not ask.phrase.plural or ask.says("adjacent")):
        return ask.pick(angles[:2], alike=ask.owner_is("Rectangle", "Square"))
    regular = ask.owner_is("Regular", "Equiangular") or (len(vertices) == 3 and ask.owner_is("Equilateral"))
    return ask.pick(angles, alike=regular)


def angle_between(arms: Sequence[Node]) -> Term:
    first, second = (ends(arm) for arm in arms) if len(arms) == 2 else (("", ""), ("", ""))
    corner = only([name for name in first if name in second], "angle")
    return angle(without(first, corner)[0], corner, without(second, corner)[0])


def base_angle(ask: Request) -> list[Node]:
    vertices = corners(ask.owner)
    if len(vertices) == 4:
        feet = list(ends(shapes.bases_and_legs(ask.scene, ask.owner)[0][0]))
        return ask.pick([interior_angle(vertices, name) for name in feet], alike=ask.scene.is_anonymous(ask.owner))
    feet = without(vertices, shapes.apex(ask.scene, ask.owner))
    return ask.pick([interior_angle(vertices, name) for name in feet], alike=True)


def vertex_angle(ask: Request) -> list[Node]:
    return ask.pick([interior_angle(corners(ask.owner), shapes.apex(ask.scene, ask.owner))])


def exterior_angle(ask: Request) -> list[Node]:
    if not letters(ask.owner) and not ask.scene.has_figure and ask.owner_is("Regular"):
        return [term("Div", Fraction(360), side_count(ask.scene, ask.owner))]
    if ask.owner_is("Regular") and not ask.phrase.plural:
        return [term("ExteriorAngleOf", ask.owner)]
    at = [interior_angle(corners(ask.owner), vertex_of(each)) for each in ask.linked("at")]
    if not at and not ask.phrase.plural and ("exterior", ask.owner) in ask.scene.memory.known:
        at = [expect(ask.scene.memory.known["exterior", ask.owner], "angle")] if ask.phrase.determiner == "the" else []
    inner = at or inner_angle(ask)
    ask.scene.memory.known["exterior", ask.owner] = inner[0]
    return [term("Sub", Fraction(180), quantity(ask.scene, each)) for each in inner]


def remote_angle(ask: Request) -> list[Node]:
    """The angles of a triangle that are not next to its exterior angle."""
    near = ask.scene.memory.known.get(("exterior", ask.owner))
    if near is None:
        raise MeaningError("no exterior angle has been mentioned")
    vertices = corners(ask.owner)
    far = [interior_angle(vertices, name) for name in without(vertices, vertex_of(near))]
    return pick(ask.scene, ask.phrase, far, alike=False, free=ask.scene.is_anonymous(ask.owner))


def measured(head: str) -> Callable[[Request], list[Node]]:
    return lambda ask: [term(head, ask.owner)]


# What it says to give a part a name: "hypotenuse AB".


def _edge(ask: Request, thing: Node) -> tuple[str, str]:
    if not any(same(thing, edge) for edge in sides(corners(ask.owner))):
        raise MeaningError(f"{''.join(letters(thing))} is no side of {''.join(letters(ask.owner))}")
    ask.scene.memory.used.append(thing)
    return ends(thing)


def name_hypotenuse(ask: Request, thing: Node) -> None:
    ask.scene.state("Right", ask.owner)
    ask.scene.state(
        "RightAngle", interior_angle(corners(ask.owner), without(corners(ask.owner), *_edge(ask, thing))[0])
    )


def name_base(ask: Request, thing: Node) -> None:
    rest = without(corners(ask.owner), *_edge(ask, thing))
    ask.scene.memory.known["base", ask.owner] = thing
    if ask.owner.head == "Trapezoid":
        if not ask.scene.layout.is_parallel(ends(thing), rest):
            ask.scene.state("Parallel", thing, line(*rest))
    elif ask.owner_is("Isosceles"):
        shapes.state_apex(ask.scene, ask.owner, rest[0])


def name_leg(ask: Request, thing: Node) -> None:
    _edge(ask, thing)
    vertices = corners(ask.owner)
    if len(vertices) == 4:
        ask.scene.state("Parallel", *(edge for edge in sides(vertices) if len({*ends(edge)} & {*ends(thing)}) == 1))
        return
    other = ask.scene.memory.known.setdefault(("leg", ask.owner), thing)
    if not same(other, thing):
        corner = angle_between([other, thing])
        if ask.owner_is("Isosceles"):
            shapes.state_apex(ask.scene, ask.owner, vertex_of(corner))
        if ask.owner_is("Right") or not ask.owner_is("Isosceles"):
            ask.scene.state("RightAngle", corner)


def name_vertex_angle(ask: Request, thing: Node) -> None:
    shapes.state_apex(ask.scene, ask.owner, vertex_of(thing))


def name_base_angle(ask: Request, thing: Node) -> None:
    other = ask.scene.memory.known.setdefault(("base angle", ask.owner), expect(thing, "angle"))
    if other != thing:
        ask.scene.state("Equals", quantity(ask.scene, other), quantity(ask.scene, thing))


def name_exterior_angle(ask: Request, thing: Node) -> None:
    names, vertices = letters(expect(thing, "angle")), corners(ask.owner)
    if len(names) == 3 and not ask.scene.layout.placed(*names):
        outside = only(without(names, *vertices), "side")
        behind = only(without(letters(interior_angle(vertices, names[1])), *names), "side")
        ask.scene.state("PointLiesOnLine", names[1], line(behind, outside))
    elif not ask.scene.has_figure:
        raise MeaningError("without a figure, an exterior angle needs three letters")
