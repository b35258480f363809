"""What a noun for a shape refers to, with a name ("arc AB") or without ("the figure", "two angles")."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.lexicon import SIDE_COUNTS
from geokit.parsing.english.meaning import circles, incidence, parts, regions, shapes
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    expect,
    kind,
    letters,
    line,
    name_of,
    only,
    point,
    term,
)
from geokit.parsing.english.syntax import Phrase

MAX_VERTICES = 12  # a polygon with more sides is described by their number alone


def bare(scene: Scene, names: tuple[str, ...]) -> Term:
    """What capital letters name on their own. Three may be a triangle or an angle: their use decides."""
    if len(set(names)) != len(names):
        raise MeaningError(f"{''.join(names)} repeats a point")
    if len(names) > 3:
        return scene.polygon("Polygon", names)
    return Term(("Point", "Line", "Name")[len(names) - 1], names)


def cast(scene: Scene, noun: str, thing: Node) -> Node:
    """The thing that a noun makes of a name or a label: "angle" of ABC, or of 1, or of x."""
    if isinstance(thing, Fraction):
        return scene.mention(term("Angle", str(thing)))
    if isinstance(thing, str):
        return _cast_letter(scene, noun, thing)
    names = letters(thing)
    if noun in SIDE_COUNTS or noun in ("polygon", "figure"):
        wanted = SIDE_COUNTS.get(noun, max(len(names), 3))
        if kind(thing) not in ("name", "polygon", "region") or (names and len(names) != wanted):
            raise MeaningError(f"{''.join(names)} cannot name a {noun}")
        return scene.polygon("Polygon" if noun == "figure" else noun.title(), names or ("$",))
    if noun in circles.SLICES and len(names) == 3:
        return circles.the_slice(scene, noun, names, None, new=True)
    if noun == "line" and kind(thing) in ("line", "name", "polygon"):
        if len(names) > 2:
            scene.memory.facts = [entry for entry in scene.memory.facts if entry[0] != thing]
            scene.memory.mentioned = [each for each in scene.memory.mentioned if each != thing]
            incidence.in_line(scene, names)
        return scene.mention(line(names[0], names[-1]) if len(names) > 1 else thing)
    if (
        noun == "arc"
        and len(names) == 3
        and not scene.layout.circles
        and not scene.recall(lambda x: kind(x) == "circle")
    ):
        noun = "angle"  # a hat over three letters is an angle in many countries
    if len(names) not in {"point": (1,), "circle": (1,), "angle": (1, 3), "arc": (2, 3)}.get(noun, ()):
        raise MeaningError(f"{''.join(names)} cannot name a {noun}")
    return scene.circle(names[0]) if noun == "circle" else scene.mention(Term(noun.title(), names))


def _cast_letter(scene: Scene, noun: str, letter: str) -> Node:
    if noun == "line":
        return incidence.as_line(scene, letter)
    is_point = letter.upper() in scene.drawn_points or any(letter.upper() in name for name in scene.names)
    if noun in ("point", "circle") or (noun == "angle" and is_point and letter not in scene.drawn_variables):
        return cast(scene, noun, point(letter.upper()))
    if noun not in ("angle", "arc"):
        raise MeaningError(f"{letter} cannot name a {noun}")
    return letter


def unnamed(scene: Scene, phrase: Phrase, owners: list[Node], links: Links) -> list[Node]:
    """The things that a noun without a name refers to."""
    noun, new = phrase.noun, phrase.determiner == "a" or (not phrase.determiner and phrase.number is not None)
    if noun in ("figure", "ring") and (
        links or owners or {"shaded", "unshaded"} & {*phrase.adjectives} or noun == "ring"
    ):
        return [
            regions.region(
                scene, phrase, owners + links.pop("between", []) + links.pop("inside", []), links.pop("outside", [])
            )
        ]
    if noun in circles.SLICES and "shaded" in phrase.adjectives and regions.is_shading_known(scene):
        return [scene.mention(regions.SHADED)]
    if noun in circles.SLICES:
        if "shaded" in phrase.adjectives and scene.has_figure:
            scene.memory.notes.append(
                f"The figure's literals do not give the shading: took the {noun} of the marked arc."
            )
        circle = only(owners) if owners else None
        return [circles.the_slice(scene, noun, (), circle if isinstance(circle, Term) else None, new=new)]
    if noun == "arc":
        return _arc(scene, owners + links.get("by", []), new)
    if noun in ("point", "line", "angle"):
        return _simple(scene, phrase, links, new)
    each_drawn = phrase.determiner == "each" and scene.has_figure and not (phrase.plural and noun not in SIDE_COUNTS)
    if phrase.determiner == "apparent" or (each_drawn and phrase.number is None):
        found = shapes.drawn_shapes(scene, noun)
        return [shapes.declare(scene, shape) for shape in found] or [shapes.the_shape(scene, noun, new=True)]
    if sided := next((word.removesuffix("-sided") for word in phrase.adjectives if word.endswith("-sided")), None):
        return [polygon_with(scene, Fraction(sided) if sided.isdigit() else sided)]
    if phrase.plural:
        scene.memory.candidates = list(shapes.the_shapes(scene, noun, phrase.number, new=new))
        return list(scene.memory.candidates)
    if {"largest", "smallest", "other", "first"} & {*phrase.adjectives}:
        return [_one_of_two(scene, phrase)]
    if noun == "figure":
        return [regions.whole_figure(scene)]
    return [shapes.the_shape(scene, noun, new=new)]


def polygon_with(scene: Scene, count: Node) -> Term:
    if isinstance(count, Fraction) and (count < 3 or count.denominator > 1):
        raise MeaningError("a polygon has at least three sides")
    if isinstance(count, Fraction) and count <= MAX_VERTICES:
        drawn = scene.layout.polygons(int(count)) if scene.has_figure else []
        return scene.polygon("Polygon", drawn[0] if drawn else scene.invent(int(count)))
    scene.memory.known["sides", term("Polygon", "$")] = count
    return scene.mention(term("Polygon", "$"))


def _one_of_two(scene: Scene, phrase: Phrase) -> Node:
    """As in "the smaller triangle", "the second circle"."""
    known: list[Node] = list(scene.recall(lambda thing: shapes.is_a(thing, phrase.noun)))
    if len(known) < 2 and scene.has_figure:
        known = list(shapes.the_shapes(scene, phrase.noun, 2, new=False))
    elif len(known) < 2 and "other" in phrase.adjectives and phrase.determiner != "the":
        return shapes.invent_shape(scene, phrase.noun)
    known.sort(key=str)
    if len(known) != 2:
        raise MeaningError(f"it is not clear which {phrase.noun} is meant")
    if "first" in phrase.adjectives or "other" in phrase.adjectives:
        return known["other" in phrase.adjectives]
    return regions.by_size(scene, known)["largest" in phrase.adjectives]


def _arc(scene: Scene, owners: list[Node], new: bool) -> list[Node]:
    if not owners or kind(owners[0]) == "circle":
        circle = owners[0] if owners and isinstance(owners[0], Term) else None
        return circles.the_arc(scene, new=new and not scene.recall(lambda x: kind(x) == "angle"), circle=circle)
    names = letters(expect(only(owners), "angle", "line", "region"))
    if len(names) < 2:
        raise MeaningError("it is not clear which arc is meant")
    return [term("Arc", names[1 if kind(owners[0]) == "region" else 0], names[-1])]


def _simple(scene: Scene, phrase: Phrase, links: Links, new: bool) -> list[Node]:
    """Points, lines and angles that belong to no shape."""
    noun, count = phrase.noun, phrase.number or (2 if phrase.plural else 1)
    if noun == "line" and "from" in links and "to" in links:
        return [line(name_of(only(links.pop("from"))), name_of(only(links.pop("to"))))]
    if noun == "angle" and "between" in links:
        return [parts.angle_between(links.pop("between"))]
    if noun == "angle" and "at" in links:
        return [cast(scene, "angle", each) for each in links.pop("at")]
    known: list[Node] = list(scene.recall(lambda thing: kind(thing) == noun)[::-1])
    if noun == "line" and scene.has_figure and not known:
        if phrase.plural and ("parallel" in phrase.adjectives or not scene.layout.circles):
            return [term("Line", f"${n}") for n in range(1, count + 1)]
        return [line(far, contact) for far, contact, _ in scene.layout.touching()] or [term("Line", "$")]
    picks = {"other", "first", "largest", "smallest"} & {*phrase.adjectives}
    if known and (picks or (not new and phrase.determiner) or (phrase.number == 1 and len(known) > 1)):
        if phrase.determiner == "the" and not picks:
            return known[-count:] if phrase.number or not phrase.plural else known
        free = all(name.isdigit() or scene.is_unnamed(name) for each in known for name in letters(each))
        return parts.pick(scene, phrase, sorted(known, key=str), alike=False, free=free and not scene.has_figure)
    if scene.has_figure or not (new or phrase.plural or scene.last_resort):
        raise MeaningError(f"it is not clear which {noun} is meant")
    scene.memory.candidates = [scene.mention(_invent(scene, noun)) for _ in range(min(count, MAX_VERTICES))]
    return list(scene.memory.candidates)


def _invent(scene: Scene, noun: str) -> Term:
    if noun == "angle":
        taken = {letters(thing)[0] for thing in scene.recall(lambda thing: kind(thing) == "angle")}
        return term("Angle", next(str(n) for n in range(1, len(taken) + 2) if str(n) not in taken))
    return point(scene.invent(first="P")[0]) if noun == "point" else line(*scene.invent(2, first="P"))
