"""What each relation states about its subjects and objects.

Others are in `comparisons.py`, `contacts.py`, `placements.py` and `positions.py`.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, pairwise

from geokit.language import Node, Term
from geokit.parsing.english.meaning import angles, cevians, incidence, measures, shapes
from geokit.parsing.english.meaning.arrangement import Arrangement
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.incidence import as_line
from geokit.parsing.english.meaning.measures import as_shape, equate
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    corners,
    end_to_end,
    ends,
    expect,
    head,
    interior_angle,
    is_among,
    kind,
    letters,
    linked,
    name_of,
    only,
    paired,
    sides,
    term,
    whole_line,
    without,
)

RelationMeaning = Callable[[Discourse, Things, Things, Links], None]
RELATIONS: dict[str, tuple[RelationMeaning, list[str]]] = {}

_CROSSED = 82  # degrees; lines at more than this are the ones that "m ⊥ n" speaks of


def relation(*names: str, takes: str = "") -> Callable[[RelationMeaning], RelationMeaning]:
    """Register what a relation of the lexicon means, and the prepositions that it takes."""

    def register(meaning: RelationMeaning) -> RelationMeaning:
        RELATIONS.update(dict.fromkeys(names, (meaning, takes.split())))
        return meaning

    return register


def relate(discourse: Discourse, name: str, subjects: Things, objects: Things, links: Links) -> None:
    if name not in RELATIONS:
        raise MeaningError("")
    meaning, prepositions = RELATIONS[name]
    if without(links, *prepositions):
        raise MeaningError("")
    meaning(discourse, subjects, objects, links)


def pairs_of(subjects: Things, objects: Things) -> list[tuple[Node, Node]]:
    """Here "a and b are parallel" relates the subjects; "a is parallel to b" relates subject and object."""
    if not objects and len(subjects) < 2:
        raise MeaningError("it names only one of the two things")
    return paired(subjects, objects) if objects else list(pairwise(subjects))


def points_after(links: Links, *prepositions: str) -> list[str]:
    return [name_of(each) for each in linked(links, *prepositions)]


@relation("equal", "is")
def equal(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if len(objects) == 2 and tuple(subjects) in discourse.figure.stated("Similar"):
        measures.in_ratio(discourse, subjects, objects)  # the shapes stand for their "corresponding sides"
        return
    if objects and all(kind(each) == "point" for each in subjects + objects) and not discourse.has_figure:
        for pair in paired(subjects, objects):  # "its ends are (0, 1) and (2, 3)"
            spare, kept = sorted(map(name_of, pair), key=discourse.is_unnamed, reverse=True)
            if discourse.is_unnamed(spare):
                discourse.rename(spare, kept)
            else:
                equate(discourse, [pair[0]], [pair[1]])
        return
    if objects and all(kind(each) == "quantity" for each in objects):
        equate(discourse, subjects, objects)  # as a list, since it may be in any order
        return
    for a, b in pairs_of(subjects, objects):
        if kind(a) in ("polygon", "circle") and kind(a) == kind(b):
            discourse.state("Congruent", a, b)
        else:
            equate(discourse, [a], [b])


@relation("congruent")
def congruent(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for a, b in pairs_of(subjects, objects):
        if kind(a) in ("polygon", "circle", "region", "name") and kind(b) != "angle":
            discourse.state("Congruent", as_shape(discourse, a), as_shape(discourse, b))
        else:
            equate(discourse, [a], [b])


@relation("similar", takes="ratio")
def similar(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for pair in pairs_of(subjects, objects):
        a, b = (as_shape(discourse, each) for each in pair)
        discourse.state("Similar", a, b)
        for scale in linked(links, "ratio"):
            measures.in_ratio(discourse, [a, b], list(expect(scale, "quantity").args))


@relation("scaled", takes="by")
def scaled(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """Each side of the one is so many times the corresponding side of the other."""
    pair = [as_shape(discourse, only(each)) for each in (subjects, objects)]
    are_similar = any(all(is_among(each, stated) for each in pair) for stated in discourse.figure.stated("Similar"))
    if not are_similar:
        raise MeaningError("say that the shapes are similar")
    measures.in_ratio(discourse, [*pair], [only(links["by"]), Fraction(1)])


@relation("alternates", takes="by")
def alternates(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    polygon = only(subjects)
    edges: Things = list(sides(corners(polygon)))
    if len(edges) % 2 or links.get("by", [len(edges)]) != [len(edges)] or not discourse.is_blank(polygon):
        raise MeaningError("it is not clear which side has which length")
    equate(discourse, edges, objects * (len(edges) // 2))


@relation("corresponds to")
def corresponds(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """The order of the letters says it already, unless the two disagree."""
    partners = [dict(zip(letters(a), letters(b))) for a, b in discourse.figure.stated("Similar", "Congruent")]
    for a, b in paired(subjects, objects):
        if not any({partner.get(name) for name in letters(a)} == set(letters(b)) for partner in partners):
            raise MeaningError("name the shapes with their vertices in corresponding order")


@relation("parallel")
def parallel(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    subjects = [as_line(discourse, each) for each in subjects]
    objects = [as_line(discourse, each) for each in objects]
    lines = subjects + objects
    if len(lines) > 1 and any(len(letters(each)) < 2 for each in lines):
        shapes.state_parallel_lines(discourse, lines)
        return
    for a, b in pairs_of(subjects, objects):
        discourse.state("Parallel", a, b)


@relation("perpendicular", takes="at")
def perpendicular(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for at, pair in enumerate(pairs_of(subjects, objects)):
        a, b = (as_line(discourse, each) for each in pair)
        if len(letters(a) + letters(b)) < 4:
            a, b = _crossed_lines(discourse.figure)
        if feet := points_after(links, "at"):
            foot = feet[at % len(feet)]
            is_dropped = foot in letters(a) + letters(b)  # then it may fall beyond the other's ends
            incidence.meet(discourse, [whole_line(a), whole_line(b)] if is_dropped else [a, b], [foot])
        discourse.state("Perpendicular", a, b)


def _crossed_lines(figure: Arrangement) -> tuple[Term, Term]:
    crossed = [pair for pair in combinations(figure.placed_lines, 2) if figure.slant(*pair) > _CROSSED]
    a, b = only(crossed, "pair of lines")
    return end_to_end(a), end_to_end(b)


@relation("equidistant", takes="scale")
def equidistant(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """With a scale, the first distance is so many times the second."""
    first, *rest = (measures.gap(discourse, a, b) for a, b in paired(subjects, objects))
    for scale in linked(links, "scale"):
        rest = [term("Mul", scale, only(rest))]
    equal(discourse, [first, *rest], [], {})


@relation("away", takes="by")
def away(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [measures.gap(discourse, a, b) for a, b in pairs_of(subjects, objects)], links["by"])


@relation("centers apart", takes="by")
def centres_apart(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    equate(discourse, [measures.distance(discourse, a, b) for a, b in pairs_of(subjects, objects)], links["by"])


@relation("inclined", takes="by")
def inclined(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    for pair in pairs_of(subjects, objects):
        may_be_either = all(head(each) == "WholeLine" for each in pair) and discourse.are_unnamed(list(pair))
        corner = cevians.angle_at_crossing(discourse, *pair) if may_be_either else angles.angle_between(pair)
        equate(discourse, [corner], [only(links["by"])])


@relation("share")
def share(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """The names say it already."""
    if not all(is_among(only(objects), sides(corners(as_shape(discourse, each)))) for each in subjects):
        raise MeaningError("name the shapes by their vertices")


@relation("bent into")
def bent_into(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    around = measures.MEASURES["perimeter"].of
    discourse.state("Equals", around(discourse, only(subjects)), around(discourse, only(objects)))


def _angled_at(predicate: str) -> RelationMeaning:
    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        for shape, vertex in paired(subjects, objects):
            discourse.state(predicate, interior_angle(corners(as_shape(discourse, shape)), name_of(vertex)))

    return state


relation("right-angled at")(_angled_at("RightAngle"))
relation("obtuse-angled at")(_angled_at("Obtuse"))


@relation("drawn", "attached to", takes="on")
def shown(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """It says nothing that the figure or the names do not."""
    for shape, base in paired(subjects, links["on"]) if links else ():
        if kind(shape) != "polygon":
            raise MeaningError("")
        share(discourse, [shape], [base], {})
    if any(kind(each) == "quantity" for each in objects) or (objects and not discourse.has_figure):
        raise MeaningError("")


@relation("joined")
def joined(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if objects or any(kind(each) in ("polygon", "circle", "region") for each in subjects):
        raise MeaningError("it does not say how they are joined")
    for segment in subjects:
        if kind(segment) == "line" and len(letters(segment)) == 2 and not discourse.has_figure:
            discourse.state("Line", *ends(segment))  # so that "angle E" has its arms
