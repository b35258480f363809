"""What textbooks leave unsaid, filled in once the whole text has been read."""

from __future__ import annotations

from contextlib import suppress

from geokit.language import Node, Term, subterms
from geokit.parsing.english.meaning import regions
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    MeaningError,
    all_letters,
    ends,
    interior_angle,
    kind,
    letters,
    line,
    rewrite,
    term,
    variables,
    without,
)


def complete(scene: Scene) -> None:
    shaded = [span for fact, span in scene.memory.facts if regions.SHADED in subterms(fact)]
    if shaded and scene.has_figure and not regions.is_shading_known(scene):
        scene.span = shaded[0]
        with suppress(MeaningError), scene.attempt():
            regions.shade_by_convention(scene)
    memory = scene.memory
    memory.facts = [(_with_full_angles(scene, scene.renamed(fact)), span) for fact, span in memory.facts]
    memory.mentioned = [scene.renamed(thing) for thing in memory.mentioned]
    for fact, scene.span in list(memory.facts):
        if fact.head in ("Equals", "Find"):
            for side in fact.args:
                _bind_letter(scene, side, fact)
        if not scene.has_figure:
            _place_points(scene, fact)


def _with_full_angles(scene: Scene, fact: Term) -> Term:
    """∠B is the angle of the polygon that has B for a vertex, however many lines meet there."""
    polygons = [letters(each) for each in scene.recall(lambda thing: kind(thing) == "polygon")]

    def spelled_out(node: Node) -> Node:
        if not isinstance(node, Term) or node.head != "Angle" or len(node.args) != 1:
            return node
        vertex = str(node.args[0])
        found = [interior_angle(_in_order(scene, vertices), vertex) for vertices in polygons if vertex in vertices]
        return found[0] if len({frozenset(each.args) for each in found}) == 1 else node

    return Term(fact.head, tuple(rewrite(part, spelled_out) for part in fact.args))


def _in_order(scene: Scene, vertices: tuple[str, ...]) -> tuple[str, ...]:
    return scene.layout.in_order(vertices) if len(vertices) == 4 else vertices  # the layout takes time to work out


def _bind_letter(scene: Scene, letter: Node, fact: Term) -> None:
    """In triangle ABC, a is the side opposite A. r is a circle's radius, and A = 5 cm² an area."""
    if not isinstance(letter, str) or letter in scene.drawn_variables:
        return
    if letter.islower() and letter.upper() in scene.drawn_variables:  # x and X look alike in a picture
        scene.state("Equals", letter, letter.upper())
        return
    equations = [each for each in scene.facts if each.head == "Equals" and letter in variables(each)]
    if any(all_letters(each) or "$" in str(each) for each in equations):
        return  # the text says itself what the letter is
    circles = list(scene.layout.circles)
    triangles = [each for each in _triangles(scene) if letter.upper() in each]
    shapes = scene.recall(lambda thing: kind(thing) in ("polygon", "circle", "region"))
    shape = shapes[0] if shapes else regions.FIGURE
    if letter.islower() and len(triangles) == 1:
        scene.state("Equals", term("LengthOf", line(*without(triangles[0], letter.upper()))), letter)
    elif letter in ("r", "d", "C") and len(circles) == 1:
        head = {"r": "RadiusOf", "d": "DiameterOf", "C": "CircumferenceOf"}[letter]
        scene.state("Equals", term(head, term("Circle", circles[0])), letter)
    elif letter in ("A", "P"):
        scene.state("Equals", term("AreaOf" if letter == "A" else "PerimeterOf", shape), letter)


def _triangles(scene: Scene) -> list[tuple[str, ...]]:
    named = [letters(each) for each in scene.recall(lambda thing: thing.head == "Triangle")]
    if named or scene.has_figure:
        return named or scene.layout.polygons(3)
    used = set().union(*(variables(fact) | all_letters(fact) for fact in scene.facts))
    if len(used) > 2 and used <= set("abcABC") and used & set("ABC"):  # "a = 5, b = 7 and C = 60°"
        scene.state("Triangle", "A", "B", "C")
        return [letters(scene.mention(term("Triangle", "A", "B", "C")))]
    return []


def _place_points(scene: Scene, fact: Term) -> None:
    """With no figure, "in triangle ABC, DE ∥ BC" has D on AB and E on AC, if the lengths given bear that out."""
    if fact.head == "Tangent" and kind(fact.args[0]) == "line":
        _place_contact(scene, fact)
    if fact.head not in ("Parallel", "Perpendicular", "BisectsAngle"):
        return
    segments = [
        set(part.args)
        for each in scene.facts
        if each.head in ("Equals", "Find")
        for part in subterms(each)
        if isinstance(part, Term) and part.head == "Line"
    ]
    of_shapes = set().union(*map(letters, scene.recall(lambda thing: kind(thing) in ("polygon", "circle"))))
    for triangle in (letters(each) for each in scene.recall(lambda thing: thing.head == "Triangle")):
        for name in without(sorted(all_letters(fact)), *triangle):
            if name in of_shapes or any(len(names) > 2 and name in names for names in scene.layout.lines):
                continue
            side = _side_for(fact, name, triangle, segments)
            if side:
                scene.state("PointLiesOnLine", name, line(*side))
                scene.memory.notes.append(f"Took {name} to lie on {''.join(side)}.")


def _side_for(fact: Term, name: str, triangle: tuple[str, ...], segments: list[set[Node]]) -> list[str]:
    own, other = sorted(map(letters, fact.args), key=lambda names: name not in names)
    if not set(other) <= set(triangle) or len(own) != 2:
        return []
    if fact.head == "Perpendicular":
        return list(other) if len(other) == 2 and set(own) - {name} == set(triangle) - set(other) else []
    if fact.head == "BisectsAngle":
        side = without(triangle, *own)
        return side if len(side) == 2 and any({name, end} in segments for end in side) else []
    if set(own) & set(triangle) or len(other) != 2:
        return []
    (top,) = without(triangle, *other)
    (partner,) = without(own, name)
    feet = [end for end in other if {name, end} in segments] or [
        e for e in other if {partner, without(other, e)[0]} in segments
    ]
    return [top, feet[0] if len(feet) == 1 else other[own.index(name)]]


def _place_contact(scene: Scene, tangent: Term) -> None:
    """Of two tangents PA and PB, P is the point outside."""
    segment, circle = tangent.args
    rim = scene.layout.circles.get("".join(letters(circle)), [])
    if len(letters(segment)) != 2 or set(scene.layout.through(*ends(segment))) & set(rim):
        return
    others = [letters(args[0]) for args in scene.layout.stated("Tangent", "Secant") if args[0] != segment]
    lines = [names for names in scene.layout.lines if len(set(names) & set(rim)) == 2]
    outside = [
        end
        for end in ends(segment)
        if ("off", end) in scene.memory.known or any(end in names for names in others + lines)
    ]
    if len(outside) == 1:
        scene.state("PointLiesOnCircle", without(ends(segment), *outside)[0], circle)
