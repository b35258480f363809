"""What each relation states about its subjects and objects."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from geokit.language import Node, Term
from geokit.parsing.english.meaning import cevians, circles, incidence, measures, parts, shapes
from geokit.parsing.english.meaning.incidence import as_line
from geokit.parsing.english.meaning.measures import as_shape, equate, quantity
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    corners,
    ends,
    expect,
    interior_angle,
    kind,
    letters,
    line,
    name_of,
    only,
    paired,
    point,
    term,
    total,
    without,
)

Relation = Callable[[Scene, list[Node], list[Node], Links], None]
RELATIONS: dict[str, tuple[Relation, list[str]]] = {}


def relation(*names: str, takes: str = "") -> Callable[[Relation], Relation]:
    """Register what a relation of the lexicon means, and the prepositions that it takes."""

    def register(meaning: Relation) -> Relation:
        RELATIONS.update(dict.fromkeys(names, (meaning, takes.split())))
        return meaning

    return register


def relate(scene: Scene, name: str, subjects: list[Node], objects: list[Node], links: Links) -> None:
    if name not in RELATIONS or not set(links) <= set(RELATIONS[name][1]):
        raise MeaningError("")
    RELATIONS[name][0](scene, subjects, objects, links)


def _pairs(subjects: list[Node], objects: list[Node]) -> list[tuple[Node, Node]]:
    """Here "a and b are parallel" relates the subjects; "a is parallel to b" relates subject and object."""
    if not objects and len(subjects) < 2:
        raise MeaningError("it names only one of the two things")
    return paired(subjects, objects) if objects else list(pairwise(subjects))


def _at(links: Links, word: str = "at") -> list[str]:
    return [name_of(each) for each in links.get(word, [])]


def _as_angle(thing: Node) -> Node:
    return Term("Angle", letters(thing)) if kind(thing) in ("point", "name") else thing


@relation("equal")
def equal(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for a, b in _pairs(subjects, objects):
        if kind(a) in ("polygon", "circle") and kind(a) == kind(b):
            scene.state("Congruent", a, b)
        else:
            equate(scene, [a], [b])


@relation("congruent")
def congruent(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for a, b in _pairs(subjects, objects):
        if kind(a) in ("polygon", "circle", "region", "name") and kind(b) != "angle":
            scene.state("Congruent", as_shape(scene, a), as_shape(scene, b))
        else:
            equate(scene, [a], [b])


@relation("similar", takes="ratio")
def similar(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for pair in _pairs(subjects, objects):
        a, b = (as_shape(scene, each) for each in pair)
        scene.state("Similar", a, b)
        for scale in links.get("ratio", []):
            measures.in_ratio(scene, [a, b], list(expect(scale, "quantity").args))


@relation("corresponds to")
def corresponds(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    """The order of the letters says it already, unless the two disagree."""
    partners = [dict(zip(letters(a), letters(b))) for a, b in scene.layout.stated("Similar", "Congruent")]
    for a, b in paired(subjects, objects):
        if not any({partner.get(name) for name in letters(a)} == set(letters(b)) for partner in partners):
            raise MeaningError("name the shapes with their vertices in corresponding order")


@relation("parallel")
def parallel(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    lines = [as_line(scene, each) for each in subjects + objects]
    if len(lines) > 1 and any(len(letters(each)) < 2 for each in lines):
        shapes.state_parallel_lines(scene, list(lines))
        return
    for a, b in _pairs(list(lines[: len(subjects)]), list(lines[len(subjects) :])):
        scene.state("Parallel", a, b)


@relation("perpendicular", takes="at")
def perpendicular(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    pairs = _pairs(subjects, objects)
    for at, pair in enumerate(pairs):
        a, b = (as_line(scene, each) for each in pair)
        if len(letters(a) + letters(b)) < 4:
            a, b = _crossed_lines(scene)
        if feet := _at(links):
            incidence.meet(scene, [a, b], [feet[at % len(feet)]])
        scene.state("Perpendicular", a, b)


def _crossed_lines(scene: Scene) -> tuple[Term, Term]:
    layout = scene.layout
    placed = [names for names in layout.lines if layout.placed(*names)]
    a, b = only([(a, b) for a in placed for b in placed if a < b and layout.tilt(a, b) > 82], "pair of lines")
    return line(a[0], a[-1]), line(b[0], b[-1])


@relation("tangent", takes="at from")
def tangent(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    if not objects and kind(subjects[0]) != "circle":
        objects = [_touched_circle(scene, each) for each in subjects]
    pairs, contacts = _pairs(subjects, objects), _at(links)
    for thing, name in zip(subjects, contacts):  # unnamed tangents learn where they touch
        if (
            kind(thing) == "line"
            and scene.is_unnamed(end := "".join(letters(thing)[-1:]))
            and any(args[0] == end for args in scene.layout.stated("PointLiesOnCircle"))
        ):
            scene.memory.aliases[end] = name
    pairs = [(scene.renamed(a) if isinstance(a, Term) else a, b) for a, b in pairs]
    if contacts and len(contacts) != len(pairs):
        raise MeaningError("the two lists do not match")
    for at, pair in enumerate(pairs):
        a, b = (
            as_shape(scene, each) if kind(each) in ("point", "circle", "polygon") else as_line(scene, each)
            for each in pair
        )
        contact = contacts[at] if contacts else None
        for start in _at(links, "from") if not contacts else ():
            contact = only(without(ends(a), start))
        incidence.touch(scene, a, b, contact)


def _touched_circle(scene: Scene, tangent: Node) -> Term:
    along = scene.layout.through(*ends(tangent)) if len(letters(tangent)) == 2 else []
    centres = [centre for far, contact, centre in scene.layout.touching() if {far, contact} <= set(along)]
    return scene.circle(centres[0]) if centres else shapes.the_shape(scene, "circle")


def _circles_touch(head: str) -> Relation:
    def state(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
        for pair in _pairs(subjects, objects):
            a, b = (expect(as_shape(scene, each), "circle") for each in pair)
            apart: Node = term(head, term("RadiusOf", a), term("RadiusOf", b))
            if head == "Sub":
                apart = term("SqrtOf", term("Pow", apart, Fraction(2)))
            scene.state("Equals", measures.distance(scene, a, b), apart)
            for name in _at(links):
                incidence.meet(scene, [a, b], [name])

    return state


relation("externally tangent", takes="at")(_circles_touch("Add"))
relation("internally tangent", takes="at")(_circles_touch("Sub"))


@relation("inscribed in")
def inscribed(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for inner, outer in paired(subjects, objects):
        if kind(inner) == "angle":
            for name in letters(inner):
                incidence.put_on(scene, name, circles.circle_of(as_shape(scene, outer)))
            continue
        a, b = as_shape(scene, inner), as_shape(scene, outer)
        if {kind(a), kind(b)} != {"circle", "polygon"} and not scene.has_figure:
            raise MeaningError("without a figure, it is not clear how the one lies in the other")
        scene.state(*(("CircumscribedTo", b, a) if kind(a) == "circle" else ("InscribedIn", a, b)))


@relation("circumscribed about")
def circumscribed(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    inscribed(scene, objects, subjects, links)


def _adding_to(degrees: int) -> Relation:
    def state(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
        for group in [subjects] if not objects and len(subjects) > 1 else _pairs(subjects, objects):
            equate(scene, [total([quantity(scene, _as_angle(each)) for each in group])], [Fraction(degrees)])

    return state


relation("complementary")(_adding_to(90))
relation("supplementary", "linear pair")(_adding_to(180))


@relation("sum to")
def sum_to(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    equate(scene, [total([quantity(scene, each) for each in subjects])], [only(objects)])


@relation("differ by")
def differ(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    equate(scene, [difference(scene, subjects)], [only(objects)])


def difference(scene: Scene, things: list[Node]) -> Node:
    if len(things) != 2:
        raise MeaningError("a difference is between two things")
    signed = Term("Sub", tuple(quantity(scene, each) for each in things))
    if scene.asking:  # whichever is the larger
        return term("SqrtOf", term("Pow", signed, Fraction(2)))
    if all(letters(each) in scene.names or ("", *letters(each)) in scene.names for each in things):
        scene.memory.notes.append("Of two things that differ, took the one named first to be the larger.")
    return signed


@relation("collinear")
def collinear(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    incidence.in_line(scene, [name_of(each) for each in subjects + objects])


@relation("opposite rays")
def opposite_rays(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    (origin, a), (other, b) = map(ends, only(_pairs(subjects, objects)))
    incidence.in_line(scene, [a, only(sorted({origin, other})), b])


@relation("equidistant")
def equidistant(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    equal(scene, [measures.distance(scene, a, b) for a, b in paired(subjects, objects)], [], {})


@relation("away", takes="by")
def away(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    equate(scene, [measures.distance(scene, a, b) for a, b in _pairs(subjects, objects)], links["by"])


@relation("bisects", takes="at")
def bisects(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for cutter, whole in paired(subjects, objects or subjects[::-1]):  # with no object: "each other"
        for name in _at(links):
            incidence.meet(scene, [cutter, whole], [name])
        cevians.bisect(scene, cutter, whole)


@relation("bisected by", takes="at")
def bisected(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    bisects(scene, objects, subjects, links)


@relation("perpendicularly bisects", takes="at")
def perpendicularly_bisects(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    perpendicular(scene, subjects, objects, links)
    bisects(scene, subjects, objects, links)


@relation("trisects")
def trisects(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    whole = only(objects)
    first, *_, last = names = letters(expect(whole, "line", "angle"))
    if len(subjects) != 2:
        raise MeaningError("it takes two to trisect")
    if kind(whole) == "line":
        stops = [first, *map(name_of, subjects), last]
        incidence.in_line(scene, stops)
        equal(scene, [line(a, b) for a, b in pairwise(stops)], [], {})
    else:
        stops = [first, *(only(without(ends(ray), names[1])) for ray in subjects), last]
        thirds: list[Node] = [term("Angle", a, names[1], b) for a, b in pairwise(stops)]
        equate(scene, thirds, [term("Div", quantity(scene, whole), Fraction(3))])


@relation("meets", takes="at in")
def meets(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    names = _at(links) + _at(links, "in")
    subjects = [as_line(scene, each) if isinstance(each, str) else each for each in subjects]
    objects = [as_line(scene, each) if isinstance(each, str) else each for each in objects]
    if not names:
        if any(kind(each) != "line" for each in subjects + objects):
            raise MeaningError("it does not say where they meet")
        if not scene.has_figure and len(subjects + objects) == 2:
            cevians.crossing(scene, *subjects, *objects)
    elif objects and len(pairs := paired(subjects, objects)) == len(names) > 1:
        for pair, name in zip(pairs, names):
            incidence.meet(scene, pair, [name])
    elif scene.has_figure and any(
        len(each.args) == 1 and ("centre", each) not in scene.memory.known
        for each in subjects
        if isinstance(each, Term) and each.head == "Line"
    ):
        return  # the figure shows where lines with one-letter names meet
    else:
        incidence.meet(scene, subjects + objects, names)


@relation("reach", takes="at")
def reach(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    meets(scene, [term("Extension", each) for each in subjects], objects, links)


@relation("extended", takes="to through")
def extended(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for segment, end in paired(subjects, links.get("to", [])):
        if ends(segment)[0] in _at(links, "through"):
            segment = line(*ends(segment)[::-1])
        incidence.extend(scene, segment, name_of(end))


@relation("on", takes="between")
def on(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for thing, place in paired(subjects, objects):
        incidence.put_on(scene, name_of(thing), as_line(scene, place) if isinstance(place, str) else place)


@relation("passes through")
def passes_through(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    on(scene, objects, subjects, links)


@relation("between", takes="on")
def between(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    if len(objects) != 2:
        raise MeaningError("it takes two points to lie between")
    on(scene, subjects, [line(*map(name_of, objects))], {})


@relation("joins", takes="to")
def joins(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    segment, names = only(subjects), [name_of(each) for each in objects + links.get("to", [])]
    for end, name in paired(ends(segment), names):
        if scene.is_unnamed(end):
            scene.memory.aliases[end] = name
        elif scene.is_unnamed(name):
            scene.memory.aliases[name] = end
        elif name not in ends(segment):
            raise MeaningError(f"{name} is no end of the segment")


@relation("divides", takes="ratio")
def divides(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    middle, (a, b) = name_of(only(subjects)), ends(only(objects))
    incidence.put_on(scene, middle, line(a, b))
    shares = expect(only(links.get("ratio", []), "ratio"), "quantity").args
    measures.in_ratio(scene, [line(a, middle), line(middle, b)], list(shares))


@relation("outside")
def placed(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    """Which side a point is on is arrangement, and only a ray inside an angle also gives an equation."""
    for thing, place in paired(subjects, objects):
        expect(thing, "point", "line")
        if kind(place) == "circle":
            scene.memory.known["off", *letters(thing)] = place


@relation("inside")
def inside(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    placed(scene, subjects, objects, links)
    for thing, place in paired(subjects, objects):
        if kind(place) == "angle" and len(names := letters(place)) == 3:
            ray = only(without(letters(thing), names[1]))
            halves = [term("MeasureOf", term("Angle", end, names[1], ray)) for end in names[0::2]]
            equate(scene, [total(halves)], [place])


@relation("subtends", takes="at")
def subtends(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    """Unnamed angles and arcs are made to match; named ones do already."""
    for pair in paired(subjects, objects):
        corner, span = sorted(pair, key=lambda each: kind(each) != "angle")
        if len(letters(expect(span, "arc", "line"))) < 2:
            raise MeaningError("it is not clear which arc is meant")
        if {letters(expect(corner, "angle"))[at] for at in (0, -1)} != {letters(span)[at] for at in (0, -1)}:
            raise MeaningError("the angle does not stand on that arc")


@relation("subtends at the center")
def subtends_at_the_center(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for span, size in paired(subjects, objects):
        equate(scene, [Term("Arc", letters(expect(span, "arc", "line")))], [size])


@relation("inclined", takes="by")
def inclined(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    equate(scene, [parts.angle_between(pair) for pair in paired(subjects, objects)], links["by"])


@relation("centered at")
def centered(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for circle, centre in paired(subjects, objects):
        if scene.is_unnamed(old := only(letters(circle))):
            scene.memory.aliases[old] = name_of(centre)
        scene.mention(point(name_of(centre)))


@relation("right-angled at")
def right_angled(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    for shape, vertex in paired(subjects, objects):
        scene.state("RightAngle", interior_angle(corners(as_shape(scene, shape)), name_of(vertex)))


@relation("drawn", "attached to")
def shown(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    """It says nothing that the figure or the names do not."""
    if any(kind(each) == "quantity" for each in objects) or (objects and not scene.has_figure):
        raise MeaningError("")


def _having_the_same(noun: str) -> Relation:
    def state(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
        equal(scene, [measures.MEASURES[noun][1](scene, each) for each in subjects + objects], [], {})

    return state


for _noun in ("length", "measure", "area", "perimeter", "circumference"):
    relation(f"same {_noun}")(_having_the_same(_noun))
