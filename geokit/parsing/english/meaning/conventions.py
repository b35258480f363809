"""What textbooks leave unsaid, filled in once the whole text has been read."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from itertools import chain, combinations

from geokit.language import Node, Term, subterms
from geokit.language.predicates import PARALLELOGRAMS
from geokit.language.terms import conjuncts
from geokit.parsing.english.meaning import concentric, feet, incidence, regions
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.things import (
    MeaningError,
    all_letters,
    ends,
    facing,
    head,
    interior_angle,
    kind,
    letters,
    line,
    rewrite,
    same,
    spelled,
    term,
    variables,
    vertex_of,
    whole_line,
    without,
)

_CENTRE_OF = {"CircumscribedTo": "IsIncenterOf", "InscribedIn": "IsCircumcenterOf"}
_FOOT_OF = {"IsMedianOf": "IsMidpointOf", "IsAltitudeOf": "foot from {top}"}


def complete(discourse: Discourse) -> None:
    shaded = [span for fact, span in discourse.memory.facts if regions.SHADED in subterms(fact)]
    if shaded and discourse.has_figure and not regions.is_shading_known(discourse):
        discourse.span = shaded[0]
        with suppress(MeaningError), discourse.attempt():
            regions.shade_by_convention(discourse)
    _place_inner_and_outer_points(discourse)
    _match_similar_triangles(discourse)
    _name_points_once(discourse)
    memory = discourse.memory
    memory.facts = [(_with_full_angles(discourse, discourse.renamed(fact)), span) for fact, span in memory.facts]
    memory.mentioned = [discourse.renamed(thing) for thing in memory.mentioned]
    for fact, span in list(memory.facts):
        discourse.span = span
        if fact.head in ("Equals", "Find"):
            for side in fact.args:
                bind_letter(discourse, side)
        if not discourse.has_figure:
            _place_points(discourse, fact)
    concentric.share_centre(discourse)


def _name_points_once(discourse: Discourse) -> None:
    """A point may get a made-up name before the text gives it one. With two names it would be two points."""
    defined = [found for fact in discourse.facts if (found := _definition(discourse.renamed(fact)))]
    for (first, role, owner), (second, other_role, other_owner) in combinations(defined, 2):
        if role == other_role and same(owner, other_owner):
            names = [str(discourse.memory.aliases.get(name, name)) for name in (first, second)]
            kept, spare = sorted(names, key=discourse.is_unnamed)
            if kept != spare and discourse.is_unnamed(spare):
                discourse.rename(spare, kept)
    feet.name_feet(discourse)


def _definition(fact: Term) -> tuple[str, str, Node] | None:
    """The point that a fact defines, its role, and whose that is. The incentre is the centre of the incircle."""
    if fact.head in ("IsMidpointOf", *incidence.CENTRES):
        return spelled(fact.args[0]), fact.head, fact.args[1]
    if fact.head in _CENTRE_OF and kind(fact.args[1]) == "circle":
        return spelled(fact.args[1]), _CENTRE_OF[fact.head], fact.args[0]
    if fact.head in _FOOT_OF and head(fact.args[1]) == "Triangle":
        side = without(letters(fact.args[1]), *letters(fact.args[0]))
        if len(side) == 2:
            foot = ends(fact.args[0])[1]
            return foot, _FOOT_OF[fact.head].format(top=ends(fact.args[0])[0]), line(*side)
    return None


def _match_similar_triangles(discourse: Discourse) -> None:
    """Unnamed triangles have no order of letters to go by: the longest side of one matches that of the other."""
    lengths = {frozenset(letters(side)): size for side, size in discourse.figure.measured("LengthOf")}
    for at, (fact, span) in enumerate(discourse.memory.facts):
        if fact.head != "Similar" or not all(head(each) == "Triangle" for each in fact.args):
            continue
        if discourse.are_unnamed(list(fact.args)):
            orders = [_by_opposite_side(discourse, letters(each), lengths) for each in fact.args]
            if all(orders):
                discourse.memory.facts[at] = term("Similar", *(term("Triangle", *each) for each in orders)), span


def _by_opposite_side(
    discourse: Discourse, vertices: tuple[str, ...], lengths: dict[frozenset[str], Node]
) -> list[str]:
    """The vertices from the smallest angle to the largest, if the text settles that."""
    edges = [facing(vertices, vertex) for vertex in vertices]
    sizes = [lengths.get(frozenset(letters(edge))) for edge in edges]
    if all(isinstance(size, Fraction) for size in sizes):
        return [vertex for _, vertex in sorted(zip(sizes, vertices))]
    is_ranked = ("largest", *edges) in discourse.known  # and then the first side is the longest
    return list(reversed(vertices)) if is_ranked else []


def _place_inner_and_outer_points(discourse: Discourse) -> None:
    """An "external point" is outside the text's one circle, or with no circle, outside its one polygon."""
    shapes = discourse.mentioned("circle") or discourse.mentioned("polygon")
    for predicate, name in [key for key in discourse.known if key[0] in ("Inside", "Outside")]:
        if name in discourse.figure.subjects(str(predicate)):
            continue
        if len(shapes) == 1:
            discourse.state(str(predicate), name, shapes[0])
        else:
            discourse.memory.notes.append(f"It is not clear which shape {name} is {str(predicate).lower()}.")


_CIRCLE_LETTERS = {"r": "RadiusOf", "d": "DiameterOf", "C": "CircumferenceOf"}
_SHAPE_LETTERS = {"A": "AreaOf", "P": "PerimeterOf"}


def _with_full_angles(discourse: Discourse, fact: Term) -> Term:
    """∠B is the angle of the polygon that has B for a vertex, however many lines meet there.

    An angle with three letters is at most 180°, so one that may be reflex is named by its vertex alone.
    """

    def spelled_out(node: Node) -> Node:
        if head(node) != "Angle" or len(letters(node)) not in (1, 3):
            return node
        vertex = vertex_of(node)
        polygons = [each for each in discourse.mentioned("polygon") if vertex in letters(each)]
        if not polygons and len(letters(node)) == 1:
            return _without_added_line(discourse, vertex) or node
        found = [interior_angle(discourse.figure.in_order(letters(each)), vertex) for each in polygons]
        if len({frozenset(each.args) for each in found}) != 1 or (len(letters(node)) == 3 and not same(node, found[0])):
            return node
        is_written = any(("", *names) in discourse.names for names in (found[0].args, found[0].args[::-1]))
        if fact.head in ("Equals", "Find") and not is_written and _may_be_concave(discourse, polygons):
            return term("Angle", vertex)
        return found[0] if len(letters(node)) == 1 else node

    return rewrite(fact, spelled_out)


def _without_added_line(discourse: Discourse, vertex: str) -> Term | None:
    """A figure may have a line that its solver drew inside ∠C, to a point that the text never names."""
    figure = discourse.figure
    arms = figure.neighbours(vertex) if vertex in discourse.diagram.points else []
    named = [arm for arm in arms if any(arm in name for name in discourse.names)]
    if len(arms) != 3 or len(named) != 2 or not figure.placed(vertex, *arms):
        return None
    (added,) = without(arms, *named)
    whole = term("Angle", named[0], vertex, named[1])
    pieces = sum(figure.opening(term("Angle", arm, vertex, added)) for arm in named)
    if pieces > figure.opening(whole) + 1 or vertex in figure.through(*named):
        return None
    return whole


def _may_be_concave(discourse: Discourse, polygons: list[Term]) -> bool:
    polygon, *others = polygons
    if others or discourse.has_figure or polygon.head in ("Triangle", "Trapezoid", *PARALLELOGRAMS):
        return False
    return not any(discourse.says(quality, polygon) for quality in ("Regular", "Equiangular", "Convex", "InscribedIn"))


def bind_letter(discourse: Discourse, letter: Node) -> None:
    """In triangle ABC, a is the side opposite A. r is a circle's radius, and A = 5 cm² an area."""
    if not isinstance(letter, str) or letter in discourse.drawn_variables:
        return
    capital = letter.upper()
    if letter.islower() and capital in discourse.drawn_variables:  # x and X look alike in a picture
        discourse.state("Equals", letter, capital)
        return
    equations = [each for each in discourse.facts if each.head == "Equals" and letter in variables(each)]
    if any(all_letters(each) or "$" in str(each) for each in equations):
        return  # the text says itself what the letter is
    circles = [term("Circle", centre) for centre in discourse.figure.circles]
    triangles = [each for each in _triangles(discourse) if capital in each]
    is_label = discourse.has_figure and letter in "xyz"  # of a part of the figure, though it was not read there
    if letter.islower() and len(triangles) == 1 and not is_label:
        discourse.state("Equals", term("LengthOf", facing(triangles[0], capital)), letter)
    elif letter in _CIRCLE_LETTERS and len(circles) == 1:
        discourse.state("Equals", term(_CIRCLE_LETTERS[letter], *circles), letter)
    elif letter in _SHAPE_LETTERS:
        shapes = discourse.mentioned("polygon", "circle", "region") or [regions.FIGURE]
        discourse.state("Equals", term(_SHAPE_LETTERS[letter], shapes[0]), letter)


def _triangles(discourse: Discourse) -> list[tuple[str, ...]]:
    named = [letters(each) for each in discourse.mentioned("Triangle")]
    if named or discourse.has_figure:
        return named or discourse.figure.polygons(3)
    used = all_letters(*discourse.facts).union(*map(variables, discourse.facts))
    if len(used) > 2 and used <= set("abcABC") and used & set("ABC"):  # "a = 5, b = 7 and C = 60°"
        return [letters(discourse.polygon("Triangle", "ABC"))]
    return []


def _place_points(discourse: Discourse, fact: Term) -> None:
    """With no figure, "in triangle ABC, DE ∥ BC" has D on AB and E on AC, if the lengths given bear that out."""
    if fact.head == "Tangent" and kind(fact.args[0]) == "line":
        _place_contact(discourse, fact)
    if fact.head == "BisectsAngle":
        _place_end_of_bisector(discourse, fact)
    if fact.head not in ("Parallel", "Perpendicular", "BisectsAngle"):
        return
    measuring = [each for each in discourse.facts if each.head in ("Equals", "Find")]
    claimed = [part for each in discourse.facts if each.head == "Prove" for part in conjuncts(each.args[0])]
    measuring += [each for each in claimed if isinstance(each, Term) and each.head == "Equals"]
    segments = [set(letters(part)) for each in measuring for part in subterms(each) if head(part) == "Line"]
    of_shapes = all_letters(*discourse.mentioned("polygon", "circle"))
    for triangle in map(letters, discourse.mentioned("Triangle")):
        for name in without(sorted(all_letters(fact)), *triangle, *of_shapes):
            if incidence.is_placed(discourse, name) or name in discourse.figure.subjects("Inside", "Outside"):
                continue
            if sum(name in letters(ray) for ray in discourse.figure.subjects("BisectsAngle")) > 1:
                continue  # it is where two bisectors meet
            if side := _side_for(fact, name, triangle, segments):
                is_foot = fact.head == "Perpendicular"  # which may fall beyond the side's ends
                incidence.put_on(discourse, name, whole_line(line(*side)) if is_foot else line(*side))
                discourse.memory.notes.append(f"Took {name} to lie on {''.join(side)}.")


def _place_end_of_bisector(discourse: Discourse, fact: Term) -> None:
    """ "AD is a bisector of the triangle" ends on the opposite side, unless something else is said of D."""
    ray = fact.args[0]
    for triangle in map(letters, discourse.mentioned("Triangle")):
        side, loose = without(triangle, *letters(ray)), without(letters(ray), *triangle)
        if len(side) != 2 or len(loose) != 1 or "bisector" not in discourse.words:
            continue
        if discourse.is_unnamed(loose[0]) and term("LengthOf", ray) not in subterms(*discourse.facts):
            continue
        givens = [each for each in discourse.facts if each.head not in ("Find", "Prove")]
        uses = [part for part in subterms(*givens) if loose[0] in letters(part)]
        is_free = all(same(use, ray) for use in uses) and all(loose[0] not in each.args for each in givens)
        if is_free and sum(head(each) == "BisectsAngle" and loose[0] in all_letters(each) for each in givens) == 1:
            incidence.put_on(discourse, loose[0], line(*side))
            discourse.memory.notes.append(f"Took {loose[0]} to lie on {''.join(side)}.")


def _side_for(fact: Term, name: str, triangle: tuple[str, ...], segments: list[set[str]]) -> list[str]:
    """The side of the triangle that a point of this fact lies on, or nothing."""
    own, other = sorted(map(letters, fact.args), key=lambda names: name not in names)
    if not set(other) <= set(triangle) or len(own) != 2:
        return []
    if fact.head == "BisectsAngle":
        side = without(triangle, *own)
        is_measured = any({name, end} in segments for end in side)
        return side if len(side) == 2 and is_measured else []
    if len(other) != 2:
        return []
    (top,) = without(triangle, *other)
    if fact.head == "Perpendicular":
        return list(other) if set(own) - {name} == {top} else []
    if set(own) & set(triangle):
        return []
    (partner,) = without(own, name)
    feet = [end for end in other if {name, end} in segments]
    if not feet:
        feet = [end for end, far in (other, other[::-1]) if {partner, far} in segments]
    if len(feet) == 1:
        return [top, *feet]
    return [top, other[own.index(name)]]


def _place_contact(discourse: Discourse, tangent: Term) -> None:
    """Of two tangents PA and PB, P is the point outside. But a circle that touches AB may do so anywhere."""
    segment, circle = tangent.args
    figure = discourse.figure
    rim = set(figure.circles.get(spelled(circle), []))
    if len(letters(segment)) != 2 or rim.intersection(figure.along(segment)):
        return
    if ("touched", *ends(segment)) in discourse.known or figure.rims_through(ends(segment)):
        with suppress(MeaningError):
            contact = feet.evident_foot(figure, spelled(circle), segment) or discourse.invent(first="T")[0]
            incidence.meet(discourse, [discourse.known.get(("touched", *ends(segment)), segment), circle], [contact])
        return
    others = [letters(each) for each in figure.subjects("Tangent", "Secant") if each != segment]
    secants = [names for names in figure.lines if len(rim.intersection(names)) == 2]
    on_others = set(chain(*others, *secants))
    outside = [end for end in ends(segment) if end in figure.subjects("Outside") or end in on_others]
    if len(outside) == 1:
        discourse.state("PointLiesOnCircle", without(ends(segment), *outside)[0], circle)
